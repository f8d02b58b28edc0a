import { median } from '../../../api/index.ts';
import { type FishingSettings, smoothingFrames } from './settings.ts';
import { hundredths, type Sample, type Track } from './state.ts';
import { leastFallPx } from './track.ts';

const SWELL_MEMORY_MS = 1500;
const SWELL_PRIOR_MS = 400;
/** On rough water, a bite must clear a share of the calm threshold plus this many times the mean swell. */
const SWELL = { calmShare: 0.6, factor: 2.1 };
/** Two frames closer than this turn a fraction of a pixel into a great speed. */
const SHORTEST_SPAN_MS = 25;
/** A bobber that goes sideways this many times further than down is being pulled in, not under. */
const MOST_SIDEWAYS = 2;
const SHAKEN_PX = 0.5;

/** A downward movement, as either rule measures it. */
export interface Fall {
  deltaY: number;
  velocity: number;
  /** The fall that counts as a bite. */
  neededPx: number;
  /** How far the bobber is below the mean of the last few frames. */
  belowMeanPx: number;
  /** The view has moved meanwhile, which makes the measure coarser. */
  shaken: boolean;
}

export function belowMean(now: number, earlier: number[], settings: FishingSettings): number {
  const last = earlier.slice(Math.max(0, earlier.length - smoothingFrames(settings)));
  return last.length === 0 ? Number.POSITIVE_INFINITY : now - last.reduce((sum, y) => sum + y) / last.length;
}

function fastestPxPerSec(now: Sample, earlier: Sample[], { fallWindowMs }: FishingSettings): number {
  const speed = (old: Sample, spanMs: number): number => ((now.y - old.y) * 1000) / Math.max(SHORTEST_SPAN_MS, spanMs);
  const inWindow = earlier.filter((old) => now.ms - old.ms <= fallWindowMs).map((old) => speed(old, now.ms - old.ms));
  // A quick fall may hide in a long gap between two frames, so a stall must not make it look slow.
  const last = earlier[earlier.length - 1];
  return Math.max(speed(last, Math.min(now.ms - last.ms, fallWindowMs / 2)), ...inWindow);
}

/** The last sighting's fall from the resting place, which is the median of the sightings before it. */
export function trackedFall(track: Track, settings: FishingSettings): Fall | null {
  const [now, earlier] = [track.samples[track.samples.length - 1], track.samples.slice(0, -1)];
  if (!track.settled || earlier.length === 0) return null;
  const moved = (axis: 'x' | 'y' | 'canvasY'): number => now[axis] - median(earlier.map((old) => old[axis]));
  // Flowing water can pass for a moving view, so the bobber must have fallen on the canvas too.
  const deltaY = Math.min(moved('y'), moved('canvasY'));
  if (Math.abs(moved('x')) > MOST_SIDEWAYS * Math.max(deltaY, 1)) return null;
  const calmPx = leastFallPx(track, settings);
  const roughPx = settings.minFallPixels ?? calmPx * SWELL.calmShare + track.swellPx * SWELL.factor;
  return {
    deltaY,
    velocity: fastestPxPerSec(now, earlier, settings),
    neededPx: Math.max(calmPx, roughPx),
    shaken: Math.abs(moved('y') - moved('canvasY')) >= SHAKEN_PX,
    belowMeanPx: belowMean(
      now.y,
      earlier.map(({ y }) => y),
      settings,
    ),
  };
}

/** Learns how rough the water is from a movement that was no bite. */
export function noteSwell(track: Track, { deltaY }: Fall, elapsedMs: number): void {
  // It learns fastest at first, since a nibble on a wave may come at once.
  const rate = Math.min(1, elapsedMs / Math.min(SWELL_MEMORY_MS, SWELL_PRIOR_MS + track.restedMs));
  track.restedMs = Math.min(SWELL_MEMORY_MS, track.restedMs + elapsedMs);
  // The start of a bite must not raise its own threshold.
  const wavePx = Math.min(Math.abs(deltaY), 2 * track.swellPx + 1);
  track.swellPx = hundredths(track.swellPx + (wavePx - track.swellPx) * rate);
}
