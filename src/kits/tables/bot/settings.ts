import { pointSchema, rectSchema, type Settings, signSchema, z } from '../../../api/index.ts';
import { normalisePatterns, PatternError } from './patterns.ts';

const patterns = z.string().transform((text, context) => {
  try {
    return normalisePatterns(text);
  } catch (error) {
    if (!(error instanceof PatternError)) throw error;
    context.addIssue(`Patterns look like BBP-P;BPB-B: ${error.message}.`);
    return z.NEVER;
  }
});

const rect = rectSchema.optional();
const buttons = z.strictObject({ blue: rect, red: rect, confirm: rect, cancel: rect, chip: rect });
const winner = z.strictObject({ blue: signSchema, red: signSchema, tie: signSchema.optional() }).optional();
const layoutKeys = { timer: rect, blue: rect, red: rect, winner, scoreboard: rect, buttons: buttons.optional() };
const layout = z.strictObject(layoutKeys);
const seconds = z.number().positive();

export const settingsKeys = {
  /** A table overrides the shared layout under `layout`, or with the same keys directly. */
  tables: z
    .array(pointSchema.extend({ ...layoutKeys, layout: layout.optional(), patterns: patterns.optional() }))
    .max(64)
    .default([]),
  layout: layout.default({}),
  scoreboard: rect,
  /** No bet is made once the timer shows this or less. */
  betsCloseAt: z.int().min(0).max(600).default(6),
  /** Without it, it is told from how the boxes change. */
  scoring: z.enum(['wins', 'points']).optional(),
  /** An image of the confirm button. Without one, the button is known by the change in its rectangle. */
  confirmTemplate: z.string().optional(),
  ocrFallback: z.boolean().default(true),
  thresholds: z
    .strictObject({
      digitStrictness: z.number().min(0.1).max(100).default(1),
      confirmChange: z.number().min(1).max(255).default(10),
      confirmMatch: z.number().min(0).max(1).optional(),
    })
    .prefault({}),
  timing: z
    .strictObject({
      /** Allows for a picture that runs behind the game, and for the way from the mouse to the game. */
      safetyMarginMs: z.int().min(0).default(400),
      staleFrameMs: z.int().min(1).default(600),
      buttonWaitMs: z.int().min(1).default(1200),
      countingDeadlineSeconds: seconds.default(3),
      dealingDeadlineSeconds: seconds.default(20),
    })
    .prefault({}),
  patterns: patterns.default(''),
  targetScore: z.number().optional(),
  floorScore: z.number().optional(),
  maxBets: z.int().min(1).optional(),
  maxLosingStreak: z.int().min(1).optional(),
  maxMinutes: z.number().positive().optional(),
};

export const LIMIT_KEYS = ['targetScore', 'floorScore', 'maxBets', 'maxLosingStreak', 'maxMinutes'];
export const POLICY_KEYS = ['patterns', ...LIMIT_KEYS];

export type TablesSettings = Settings<typeof settingsKeys>;

export function hasScoreLimit({ targetScore, floorScore }: TablesSettings): boolean {
  return targetScore !== undefined || floorScore !== undefined;
}
