// A small bobber in a slow picture is seen afloat and then awash, with no fall between to measure.
import { hundredths, type Level, type Track } from './state.ts';

/** A plunge is at least this fast. */
const PLUNGE_PX_PER_MS = 0.07;
const FRAMES = { fewest: 3, remembered: 10 };
/** With less than this showing as a rule, the colours say too little. */
const LEAST_USUAL = 0.35;
/** It has ducked when it loses this share of what usually shows, and this many times the water's noise. */
const LOSS = { share: 0.15, overNoise: 3 };
/** A deeper dip, or a larger splash than this share of one that counts, must not pass for the water's noise. */
const NO_NOISE = { lossShare: 0.5, splashShare: 0.3 };
/** A splash changes this many more pixels than the water does: times its noise, and times the bobber's area. */
const SPLASH = { overNoise: 3, overArea: 0.75 };
/** When this share of the region changes at once, the scene has changed. */
const CUT_SHARE = 0.4;

export interface BobberVisibility {
  /** How much of the bobber's colours shows. */
  shown: number;
  /** The pixels of the region that changed since the last frame, if that is known. */
  changed: number | null;
  risePx: number;
  elapsedMs: number;
}

function learn(level: Level, value: number): void {
  level.frames = Math.min(FRAMES.remembered, level.frames + 1);
  const stray = level.frames === 1 ? 0 : Math.abs(value - level.usual);
  level.usual = hundredths(level.usual + (value - level.usual) / level.frames);
  level.noise = hundredths(level.noise + (stray - level.noise) / level.frames);
}

function splashCount(stirring: Level, { size }: Track): number {
  return Math.max(stirring.noise * SPLASH.overNoise, size.width * size.height * SPLASH.overArea);
}

export function noteGlimpse(track: Track, stirring: Level, { shown, changed }: BobberVisibility): void {
  const { showing } = track;
  if (shown >= showing.usual * (1 - NO_NOISE.lossShare)) learn(showing, shown);
  const most =
    stirring.frames < FRAMES.fewest
      ? Number.POSITIVE_INFINITY
      : stirring.usual + splashCount(stirring, track) * NO_NOISE.splashShare;
  if (changed !== null) learn(stirring, Math.min(changed, most));
}

/** Whether the bobber was pulled under between two frames: less of it shows, and the water is thrown up. */
export function hasDucked(
  track: Track,
  stirring: Level,
  { shown, changed, risePx, elapsedMs }: BobberVisibility,
): boolean {
  const { showing, size, roi } = track;
  if (changed === null || Math.min(showing.frames, stirring.frames) < FRAMES.fewest || showing.usual < LEAST_USUAL)
    return false;
  const fallWouldHide = elapsedMs * PLUNGE_PX_PER_MS >= size.height / 3;
  const staysPut = risePx < size.height / 4 && changed < roi.width * roi.height * CUT_SHARE;
  const isAwash = showing.usual - shown >= Math.max(showing.usual * LOSS.share, showing.noise * LOSS.overNoise);
  return fallWouldHide && staysPut && isAwash && changed - stirring.usual >= splashCount(stirring, track);
}
