import type { Json } from '../../../api/index.ts';
import type { Fall } from './fall.ts';
import { spikeAt } from './hearing.ts';
import { hundredths, type Track, type Turn } from './state.ts';

/** Whatever the weights and the sound, the picture must show this share of the fall and of the speed. */
const LEAST_VISUAL_SHARE = 0.5;
/** A bobber that vanishes after this share of the fall has gone under. */
const SINKING_SHARE = 0.7;

export type Evidence = { [key: string]: Json };

function describe({ state, settings }: Turn, { motion }: Track, fall: Fall): Evidence & { score: number } {
  const { scoreWeights: weights, minVelocityPxPerSec } = settings;
  const audio = spikeAt(state.hearing, state.nowMs);
  // Speed is capped, since a nibble is as quick as a bite.
  const speed = Math.min(1, fall.velocity / minVelocityPxPerSec);
  return {
    deltaY: hundredths(fall.deltaY),
    velocity: hundredths(fall.velocity),
    diffPrev: motion.at(-2)?.count ?? 0,
    diffCurr: motion.at(-1)?.count ?? 0,
    audio,
    score: hundredths((weights.fall * fall.deltaY) / fall.neededPx + weights.velocity * speed + weights.audio * audio),
  };
}

/** What makes this fall a bite, or null if it is none. */
export function judgeFall(turn: Turn, track: Track, fall: Fall): Evidence | null {
  const { minVelocityPxPerSec, visualStandaloneFactor } = turn.settings;
  const evidence = describe(turn, track, fall);
  const visual = Math.min(fall.deltaY / fall.neededPx, fall.velocity / minVelocityPxPerSec);
  const smoothed = fall.belowMeanPx / (fall.neededPx / 2);
  if (visual >= visualStandaloneFactor && smoothed >= 1) return evidence;
  // What shakes the view is usually loud too.
  const helped =
    evidence.audio !== 0 && !fall.shaken && Math.min(visual, smoothed) >= LEAST_VISUAL_SHARE && evidence.score >= 1;
  return helped ? { ...evidence, bySound: true } : null;
}

/** The same for a bobber that has just vanished, from the fall with which it was last seen. */
export function judgeVanishing(turn: Turn, track: Track, fall: Fall): Evidence | null {
  const { vanishingIsBite, minVelocityPxPerSec } = turn.settings;
  const sinking = fall.deltaY >= fall.neededPx * SINKING_SHARE && fall.velocity >= minVelocityPxPerSec;
  return sinking || vanishingIsBite ? { ...describe(turn, track, fall), vanished: true } : null;
}
