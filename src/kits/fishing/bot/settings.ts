import { BAND_EDGES_HZ, keySchema, pointSchema, rectSchema, type Settings, signSchema, z } from '../../../api/index.ts';

const button = z.enum(['left', 'right']).default('left');
const seconds = z.number().positive().max(86_400);
const weight = z.number().min(0).max(10);
const hertz = z.number().min(0).max(24_000);

export const settingsKeys = {
  bobber: z.string().default('bobber.png'),
  /** Where the bobber may land. Without one, it is anywhere on the canvas. */
  selection: rectSchema.optional(),
  scales: z
    .strictObject({ from: z.number().min(0.1).max(10), to: z.number().min(0.1).max(10) })
    .default({ from: 0.5, to: 2 }),
  matchThreshold: z.number().min(0.1).max(1).default(0.5),

  /** Null for a game that keeps the line in the water. */
  cast: z.union([keySchema, z.strictObject({ click: pointSchema, button }), z.null()]).default('Space'),
  reel: z
    .union([keySchema, z.strictObject({ click: z.union([z.literal('bobber'), pointSchema]), button })])
    .default('Space'),
  keyHoldMs: z.int().min(1).max(10_000).default(80),
  cooldownSeconds: z.number().min(0).max(86_400).default(2),
  searchSeconds: seconds.default(8),
  maxWaitSeconds: seconds.default(60),
  settleMs: z.int().min(0).max(10_000).default(400),
  lostMs: z.int().min(1).max(60_000).default(1000),
  maxFailedCasts: z.int().min(1).default(5),
  maxBites: z.int().min(1).optional(),
  framesPerSecond: z.number().min(1).max(120).default(30),

  /** What shows a bite, in place of the bobber's fall. */
  biteSign: signSchema.optional(),
  biteRule: z.enum(['tracking', 'motion']).default('tracking'),
  roiSizePx: z.int().min(8).max(2048).default(80),
  diffThreshold: z.int().min(1).max(255).default(20),
  /** Without one, it follows from the bobber's size and the swell. */
  minFallPixels: z.number().positive().optional(),
  fallWindowMs: z.int().min(10).max(5000).default(300),
  minVelocityPxPerSec: z.number().positive().default(18),
  postTriggerSilenceMs: z.int().min(0).default(1000),
  /** A count of frames depends on their rate, so without one only the motion rule is smoothed. */
  smoothingFrameCount: z.int().min(0).max(100).optional(),
  vanishingIsBite: z.boolean().default(false),

  audioEnabled: z.boolean().default(true),
  audioBandLowHz: hertz.default(500),
  audioBandHighHz: hertz.default(8000),
  audioSpikeFactor: z.number().positive().default(3),
  audioWindowMs: z.int().min(1).max(5000).default(300),
  visualStandaloneFactor: z.number().min(1).max(10).default(1),
  scoreWeights: z
    .strictObject({ fall: weight.default(0.75), velocity: weight.default(0.25), audio: weight.default(0.17) })
    .prefault({}),
};

export const POLICY_KEYS = ['maxFailedCasts', 'maxBites'];

export type FishingSettings = Settings<typeof settingsKeys>;

export function smoothingFrames({ smoothingFrameCount, biteRule }: FishingSettings): number {
  return smoothingFrameCount ?? (biteRule === 'motion' ? 3 : 0);
}

/** The indexes of the journalled octaves that the profile's band overlaps. */
export function bandsHeard({ audioBandLowHz: low, audioBandHighHz: high }: FishingSettings): number[] {
  return [...BAND_EDGES_HZ.slice(1).keys()].filter(
    (band) => Math.min(high, BAND_EDGES_HZ[band + 1]) > Math.max(low, BAND_EDGES_HZ[band]),
  );
}
