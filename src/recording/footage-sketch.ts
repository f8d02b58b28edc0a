// Knows footage again by how it looks, which outlasts another encoding, size or rate.
import { firstWhere } from '../core/lists.ts';
import type { Manifest } from './manifest.ts';
import type { Recording } from './recording.ts';
import { CELLS, GRID, type Thumbnail, thumbnailsOf } from './thumbnails.ts';

export const MOST_MOMENTS = 600;
const SKETCH = { leastStepMs: 100, mostSteps: 1200, leastMoments: 60, msPerMoment: 250 };
/** Any fifth of a long recording holds one of its stretches whole. */
const STRETCHES = { count: 7, ms: 30_000, stepMs: 30 };
const LEAST_SHARE_OF_FOOTAGE = 0.2;
/** The end of one session can look like the start of another for a moment. */
const LEAST_OVERLAP_MS = 5000;
const OFFSET_STEP_MS = 20;
/** Between two frames that are further apart than `ms`, a copy says nothing of what is not `near` one of them. */
const GAP = { ms: 140, nearMs: 25 };
/** A change of rate moves a picture by up to this, besides one frame of the copy. */
const SLACK_MS = 60;
/** In levels of brightness. An encoder moves a cell by less, and a new digit or sprite by more. */
const NOISE_LEVELS = 7;
/** Scaling and padding blur a little of a cell's neighbours into it. */
const EDGE_SHARE = 0.1;
const LEAST_AGREEMENT = 0.9;
const LEAST_SHARED = { moments: 8, pictures: 3 };
const BRIGHTNESS = [0.299, 0.587, 0.114];
/** The same brightness in a copy whose colours were written as BT.709 and read as BT.601, or the other way round. */
const BRIGHTNESS_OF_COPIES = [BRIGHTNESS, [0.38, 0.471, 0.149], [0.2126, 0.7152, 0.0722]];

/** One frame, as the brightness of each cell. */
export interface Moment {
  ms: number;
  levels: Uint8Array;
}

/** The frames just before and after changes of picture, which show both what happened and at what pace. */
export interface Sketch {
  durationMs: number;
  moments: Moment[];
}

/** The darkest and the brightest that each cell is around a time. */
interface Range {
  ms: number;
  low: Uint8Array;
  high: Uint8Array;
}

/** Two captures are two sessions, however alike they look. Only an import can repeat other footage. */
export const mayBeCopies = (...sources: Manifest['source'][]): boolean => sources.includes('import');

function momentOf({ ms, colours }: Thumbnail, [red, green, blue]: number[]): Moment {
  const levels = new Uint8Array(CELLS);
  for (let cell = 0, at = 0; cell < CELLS; cell++, at += 3)
    levels[cell] = 0.5 + red * colours[at] + green * colours[at + 1] + blue * colours[at + 2];
  return { ms, levels };
}

const differ = (a: Moment, b: Moment | undefined): boolean =>
  b !== undefined && a.levels.some((level, cell) => Math.abs(level - b.levels[cell]) > NOISE_LEVELS);

export async function sketchOf(recording: Recording): Promise<Sketch> {
  const { durationMs } = recording;
  const stepMs = Math.max(SKETCH.leastStepMs, durationMs / SKETCH.mostSteps);
  const thumbnails = await thumbnailsOf(recording, { fromMs: 0, toMs: durationMs, stepMs });
  const all = thumbnails.map((thumbnail) => momentOf(thumbnail, BRIGHTNESS));
  const atChanges = new Set<Moment>();
  let settled = all[0];
  for (const [at, moment] of all.entries()) {
    if (!differ(moment, settled)) continue;
    atChanges.add(all[at - 1]).add(moment);
    settled = moment;
  }
  const most = Math.min(MOST_MOMENTS, Math.max(SKETCH.leastMoments, durationMs / SKETCH.msPerMoment));
  const share = Math.min(1, most / atChanges.size);
  return {
    durationMs,
    moments: [...atChanges].filter((_, at) => Math.floor(at * share) > Math.floor((at - 1) * share)),
  };
}

/** All of a short recording, and stretches spread over a long one, so that an hour takes no longer than a few minutes. */
export async function stretchesOf(recording: Recording): Promise<Thumbnail[][]> {
  const { durationMs } = recording;
  const { count, ms, stepMs } = STRETCHES;
  if (durationMs <= count * ms) return [await thumbnailsOf(recording, { fromMs: 0, toMs: durationMs, stepMs })];
  const stretches: Thumbnail[][] = [];
  for (let at = 0; at < count; at++) {
    const fromMs = (at * (durationMs - ms)) / (count - 1);
    stretches.push(await thumbnailsOf(recording, { fromMs, toMs: fromMs + ms, stepMs }));
  }
  return stretches.filter((stretch) => stretch.length > 0);
}

/** A moment that lies between two frames of a copy may look like either, or like something between them. */
function rangesOf(moments: Moment[]): Range[] {
  return moments.map(({ ms, levels }, at) => {
    const [low, high] = [levels.slice(), levels.slice()];
    const untilMs = (moments[at + 1]?.ms ?? ms) + SLACK_MS;
    for (let near = firstWhere(moments, (one) => one.ms >= ms - SLACK_MS); moments[near]?.ms <= untilMs; near++) {
      const other = moments[near].levels;
      for (let cell = 0; cell < CELLS; cell++) {
        if (other[cell] < low[cell]) low[cell] = other[cell];
        if (other[cell] > high[cell]) high[cell] = other[cell];
      }
    }
    return { ms, low, high };
  });
}

function rangeAt(ranges: Range[], ms: number): Range | undefined {
  const next = firstWhere(ranges, (range) => range.ms > ms);
  const [before, after] = [ranges[next - 1], ranges[next]];
  if (!after || after.ms - before.ms <= GAP.ms || ms - before.ms <= GAP.nearMs) return before;
  return after.ms - ms <= GAP.nearMs ? after : undefined;
}

function toleranceOf({ levels }: Moment): Uint8Array {
  const tolerance = new Uint8Array(CELLS);
  const stepTo = (cell: number, other: number): number =>
    other < 0 || other >= CELLS ? 0 : Math.abs(levels[other] - levels[cell]);
  for (let cell = 0; cell < CELLS; cell++) {
    const column = cell % GRID.width;
    const steepest = Math.max(
      stepTo(cell, cell - GRID.width),
      stepTo(cell, cell + GRID.width),
      column > 0 ? stepTo(cell, cell - 1) : 0,
      column + 1 < GRID.width ? stepTo(cell, cell + 1) : 0,
    );
    tolerance[cell] = NOISE_LEVELS + EDGE_SHARE * steepest;
  }
  return tolerance;
}

/** Tells whether a moment fits a range. Each pair is worked out once, as many offsets bring the same two together. */
function fitting(moment: Moment): (range: Range) => boolean {
  const [{ levels }, tolerance, known] = [moment, toleranceOf(moment), new Map<Range, boolean>()];
  // The cell that differed last time is the likeliest to differ again.
  let cell = 0;
  const fits = ({ low, high }: Range): boolean => {
    for (let tried = 0; tried < CELLS; tried++, cell = (cell + 1) % CELLS)
      if (levels[cell] + tolerance[cell] < low[cell] || levels[cell] - tolerance[cell] > high[cell]) return false;
    return true;
  };
  return (range) => {
    if (!known.has(range)) known.set(range, fits(range));
    return known.get(range) as boolean;
  };
}

function countPictures(moments: Moment[]): number {
  const pictures: Moment[] = [];
  for (const moment of moments)
    if (pictures.length < LEAST_SHARED.pictures && pictures.every((seen) => differ(moment, seen)))
      pictures.push(moment);
  return pictures.length;
}

function linesUp({ durationMs, moments }: Sketch, stretches: Range[][]): boolean {
  const fits = moments.map(fitting);
  const ownMs = stretches.at(-1)?.at(-1)?.ms ?? 0;
  const leastMs = Math.max(LEAST_SHARE_OF_FOOTAGE * ownMs, Math.min(LEAST_OVERLAP_MS, 0.8 * ownMs, 0.8 * durationMs));
  const agreesAt = (offsetMs: number): boolean => {
    const spans = stretches.map((ranges) => ({
      ranges,
      from: firstWhere(moments, ({ ms }) => ms - offsetMs >= ranges[0].ms),
      to: firstWhere(moments, ({ ms }) => ms - offsetMs > ranges[ranges.length - 1].ms),
    }));
    const mostMisses = (1 - LEAST_AGREEMENT) * spans.reduce((sum, { from, to }) => sum + to - from, 0);
    const shared: Moment[] = [];
    let misses = 0;
    for (const { ranges, from, to } of spans) {
      for (let at = from; at < to; at++) {
        const range = rangeAt(ranges, moments[at].ms - offsetMs);
        if (!range) continue;
        if (fits[at](range)) shared.push(moments[at]);
        else if (++misses > mostMisses) return false;
      }
    }
    return (
      shared.length >= Math.max(LEAST_SHARED.moments, LEAST_AGREEMENT * (shared.length + misses)) &&
      countPictures(shared) >= LEAST_SHARED.pictures
    );
  };
  if (durationMs < leastMs) return false;
  for (let offsetMs = leastMs - ownMs; offsetMs <= durationMs - leastMs; offsetMs += OFFSET_STEP_MS)
    if (agreesAt(offsetMs)) return true;
  return false;
}

/** Footage that is far longer than what was sketched is no copy of it, and need not be decoded. */
export const mayFill = ({ durationMs }: Recording, sketch: Sketch): boolean =>
  sketch.durationMs >= LEAST_SHARE_OF_FOOTAGE * (durationMs - STRETCHES.ms);

/** Whether a fair part of a recording, given as its `stretchesOf`, shows what was sketched, at the same pace. */
export function showsSketch(stretches: Thumbnail[][], sketch: Sketch): boolean {
  return BRIGHTNESS_OF_COPIES.some((weights) =>
    linesUp(
      sketch,
      stretches.map((stretch) => rangesOf(stretch.map((thumbnail) => momentOf(thumbnail, weights)))),
    ),
  );
}
