import { centreOf, type Motion } from '../../../api/index.ts';
import { belowMean, type Fall } from './fall.ts';
import { type FishingSettings, smoothingFrames } from './settings.ts';
import { hundredths, type Track } from './state.ts';
import { leastFallPx } from './track.ts';

const LOST = { frames: 6, meanCount: 4 };
const FEWEST_MOTION_PIXELS = 8;

/** A frame without motion keeps the last centre, or at first the region's. */
export function noteMotion(track: Track, { count, centreY }: Motion, ms: number, settings: FishingSettings): void {
  const carried = track.motion.at(-1)?.centreY ?? centreOf(track.roi).y;
  track.motion.push({ ms, count, centreY: centreY === null ? carried : hundredths(track.roi.y + centreY) });
  if (track.motion.length > Math.max(LOST.frames, smoothingFrames(settings) + 1)) track.motion.shift();
}

/** How far the centre of the changed pixels fell between the last two frames, if both had enough of them. */
export function motionFall(track: Track, settings: FishingSettings): Fall | null {
  if (track.motion.length < 2) return null;
  const [before, now] = track.motion.slice(-2);
  const neededPx = leastFallPx(track, settings);
  const elapsedMs = now.ms - before.ms;
  const enoughMotion = Math.min(before.count, now.count) >= Math.max(FEWEST_MOTION_PIXELS, neededPx / 2);
  if (!enoughMotion || elapsedMs <= 0 || elapsedMs > settings.fallWindowMs) return null;
  const deltaY = now.centreY - before.centreY;
  const centres = track.motion.slice(0, -1).map(({ centreY }) => centreY);
  return {
    deltaY,
    velocity: (deltaY * 1000) / elapsedMs,
    neededPx,
    shaken: false,
    belowMeanPx: belowMean(now.centreY, centres, settings),
  };
}

export function motionHasCeased({ motion }: Track): boolean {
  const last = motion.slice(-LOST.frames);
  return last.length === LOST.frames && last.reduce((sum, { count }) => sum + count, 0) < LOST.meanCount * LOST.frames;
}
