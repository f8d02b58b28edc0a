import { formatTime } from '../model/format.ts';
import { frameAt, lastAtOrBefore } from '../model/search.ts';
import type { Mark, Tone } from './lanes.ts';

const TICK_STEPS_MS = [10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3, 1e4, 15e3, 3e4, 6e4, 12e4, 3e5, 6e5, 18e5, 36e5];
const LEAST_TICK_GAP = 80;
const CHARACTER_WIDTH = 6.6;

export interface TimeRange {
  fromMs: number;
  toMs: number;
}

export interface Surface extends TimeRange {
  context: CanvasRenderingContext2D;
  width: number;
  height: number;
  colour(name: string): string;
}

const xOf = ({ fromMs, toMs, width }: Surface, ms: number): number => ((ms - fromMs) / (toMs - fromMs)) * width;
const msOf = ({ fromMs, toMs, width }: Surface, x: number): number => fromMs + (x / width) * (toMs - fromMs);

function write({ context, height, colour }: Surface, text: string, x: number, room: number): void {
  if (text.length * CHARACTER_WIDTH > room) return;
  context.fillStyle = colour('text');
  context.fillText(text, x, height / 2 + 0.5);
}

function fill({ context, colour }: Surface, tone: Tone, alpha: number, ...box: [number, number, number, number]): void {
  context.fillStyle = colour(`lane-${tone}`);
  context.globalAlpha = alpha;
  context.fillRect(...box);
  context.globalAlpha = 1;
}

/** Draws at most one mark for each pixel, so that an hour costs no more than a minute. */
export function paintMarks(surface: Surface, marks: Mark[]): void {
  const { width, height } = surface;
  const indexAt = (x: number): number => lastAtOrBefore(marks, msOf(surface, x), (mark) => mark.fromMs);
  for (let at = Math.max(0, indexAt(0)); at < marks.length; ) {
    const { fromMs, toMs, text, tone } = marks[at];
    const left = Math.round(xOf(surface, fromMs));
    if (left > width) return;
    if (toMs === undefined) {
      fill(surface, tone, 1, left, 3, 2, height - 6);
      write(surface, text, left + 5, (marks[at + 1] ? xOf(surface, marks[at + 1].fromMs) : width) - left - 8);
    } else {
      const [start, end] = [Math.max(0, left), Math.min(width, Math.round(xOf(surface, toMs)))];
      if (tone === 'error') fill(surface, tone, 1, start, 2, end < 0 ? 0 : Math.max(2, end - start), height - 4);
      else if (end >= 0) fill(surface, tone, 0.26, start, 2, Math.max(1, end - start - 1), height - 4);
      write(surface, text, start + Math.min(4, (end - start - text.length * CHARACTER_WIDTH) / 2), end - start - 2);
    }
    at = Math.max(at + 1, indexAt(left + 1));
  }
}

export function paintRuler(surface: Surface): void {
  const { context, fromMs, toMs, height, colour } = surface;
  const stepMs = TICK_STEPS_MS.find((step) => xOf(surface, fromMs + step) >= LEAST_TICK_GAP) ?? (toMs - fromMs) / 8;
  for (let ms = Math.floor(fromMs / stepMs) * stepMs; ms <= toMs; ms += stepMs) {
    const x = Math.round(xOf(surface, ms));
    context.fillStyle = colour('line-strong');
    context.fillRect(x, 4, 1, height);
    context.fillStyle = colour('muted');
    context.fillText(formatTime(ms, stepMs < 100 ? 2 : stepMs < 1000 ? 1 : 0), x + 5, height / 2);
  }
}

/** Each pixel shows the lowest score under it, since the dips are what a person is looking for. */
export function paintScores(surface: Surface, times: number[], scores: Uint8Array, thresholds: Uint8Array): void {
  const { context, width, height, colour } = surface;
  const lowestAt = (x: number): number => {
    const last = frameAt(times, msOf(surface, x + 1));
    let lowest = frameAt(times, msOf(surface, x));
    for (let frame = lowest; frame <= last; frame++) if (scores[frame] < scores[lowest]) lowest = frame;
    return lowest;
  };
  const frames = Array.from({ length: Math.ceil(width) }, (_, x) => lowestAt(x));
  // Scores and thresholds crowd near 1, so the scale is stretched there.
  const yOf = (level: number): number => 3.5 + (height - 7) * Math.sqrt(1 - level / 255);
  const [scoreLine, thresholdLine] = [new Path2D(), new Path2D()];
  for (const [x, frame] of frames.entries()) {
    scoreLine.lineTo(x, yOf(scores[frame]));
    // A frame with no threshold leaves a gap.
    if (thresholds[frame] > 0)
      thresholdLine[thresholds[frames[x - 1]] > 0 ? 'lineTo' : 'moveTo'](x, yOf(thresholds[frame]));
  }
  context.lineJoin = 'round';
  context.strokeStyle = colour('lane-reading');
  context.stroke(scoreLine);
  scoreLine.lineTo(width, height);
  scoreLine.lineTo(0, height);
  context.fillStyle = colour('lane-reading');
  context.globalAlpha = 0.1;
  context.fill(scoreLine);
  context.globalAlpha = 1;
  context.setLineDash([4, 3]);
  context.strokeStyle = colour('lane-action');
  context.stroke(thresholdLine);
}
