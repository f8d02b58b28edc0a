import { centreOf, type Point, type Reading, type Rect } from '../../../api/index.ts';
import { roiAround } from './regions.ts';
import { type FishingSettings, smoothingFrames } from './settings.ts';
import { hundredths, type Track } from './state.ts';

/** The region moves in steps, so that most frames can be compared with the one before. */
const RECENTRE_PX = 5;
const CLARITY_RATE = 0.05;
const FIRST_SWELL_PX = 1;
const FEWEST_SAMPLES = 4;
/** A bobber that rides a swell or a current never lies still, so what counts as rest widens by as much in this time. */
const REST_WIDENING_MS = 1500;
const SIDEWAYS_REST_FACTOR = 3;
const SAME_PLACE_PX = 3;

export function startTrack(
  { region, score }: Reading,
  { landmarks, byColours }: { landmarks: Rect[]; byColours?: true },
  ms: number,
  settings: FishingSettings,
): Track {
  const { x, y, width, height } = region;
  return {
    size: { width, height },
    corner: { x, y },
    roi: roiAround(region, settings),
    landmarks,
    view: { x: 0, y: 0 },
    clarity: score,
    byColours: byColours ?? false,
    showing: { usual: 0, noise: 0, frames: 0 },
    sinceMs: ms,
    missingSinceMs: null,
    lookedMs: ms,
    settled: false,
    samples: [{ ms, canvasY: y, x, y }],
    swellPx: FIRST_SWELL_PX,
    restedMs: 0,
    motion: [],
    wave: [],
    dip: null,
    wasNibbled: false,
  };
}

function apartPx(a: Point, b: Point): number {
  return Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
}

/** A resting bobber that is only fitted at a better size need not settle again, which would hide a bite meanwhile. */
export function keepRest(track: Track, old: Track | null): Track {
  if (!old?.settled || old.missingSinceMs !== null) return track;
  const [now, before] = [track, old].map(({ corner, size }) => centreOf({ ...corner, ...size }));
  if (apartPx(now, before) > SAME_PLACE_PX) return track;
  return { ...track, settled: true, swellPx: old.swellPx, restedMs: old.restedMs };
}

/** The least fall that is a bite in calm water. Games dip a larger bobber further, but not in proportion. */
export function leastFallPx({ size }: Track, { minFallPixels }: FishingSettings): number {
  return minFallPixels ?? 3.5 + 0.03 * size.height;
}

function isAtRest(track: Track, ms: number, settings: FishingSettings): boolean {
  const seenMs = ms - track.sinceMs;
  if (seenMs < settings.settleMs) return false;
  const recent = track.samples.slice(
    Math.max(
      0,
      track.samples.findLastIndex((old) => ms - old.ms >= settings.settleMs),
    ),
  );
  const range = (values: number[]): number => Math.max(...values) - Math.min(...values);
  const allowedPx = leastFallPx(track, settings) * (0.5 + seenMs / REST_WIDENING_MS);
  return (
    range(recent.map(({ y }) => y)) <= allowedPx && range(recent.map(({ x }) => x)) <= allowedPx * SIDEWAYS_REST_FACTOR
  );
}

function recentre(track: Track, settings: FishingSettings): void {
  const wanted = roiAround({ ...track.corner, ...track.size }, settings);
  if (apartPx(wanted, track.roi) >= RECENTRE_PX) track.roi = wanted;
}

export function noteSighting(
  track: Track,
  { corner, viewMove, score }: { corner: Point; viewMove: Point; score: number },
  ms: number,
  settings: FishingSettings,
): void {
  // What comes back after a long absence may be a new cast, falling through the old place.
  if (track.missingSinceMs !== null && ms - track.missingSinceMs > settings.fallWindowMs) {
    Object.assign(track, { sinceMs: ms, settled: false, samples: [], wave: [], dip: null });
  }
  const view = { x: hundredths(track.view.x + viewMove.x), y: hundredths(track.view.y + viewMove.y) };
  const clarity = Math.round((track.clarity + (score - track.clarity) * CLARITY_RATE) * 1000) / 1000;
  Object.assign(track, { corner, view, clarity, missingSinceMs: null });
  track.samples.push({ ms, canvasY: corner.y, x: hundredths(corner.x - view.x), y: hundredths(corner.y - view.y) });
  const keptMs = track.settled ? 2 * settings.fallWindowMs : 2 * settings.settleMs;
  const fewest = Math.max(FEWEST_SAMPLES, smoothingFrames(settings) + 1);
  while (track.samples.length > fewest && ms - track.samples[0].ms > keptMs) track.samples.shift();

  if (!track.settled && isAtRest(track, ms, settings)) {
    track.settled = true;
    // The landing is no part of the resting place.
    track.samples = track.samples.filter((sample) => ms - sample.ms <= settings.settleMs);
  }
  if (settings.biteRule === 'tracking' || !track.settled) recentre(track, settings);
}
