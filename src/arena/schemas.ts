import { z } from 'zod';
import type { Control, Report } from './protocol.ts';

const point = { x: z.number(), y: z.number() };
const ms = z.int().nonnegative();

export const CONTROL: z.ZodType<Control> = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['freeze', 'thaw']), table: z.int() }),
  z.object({ type: z.literal('move'), ...point }),
  z.object({
    type: z.literal('dialog'),
    show: z.boolean(),
    over: z.object({ ...point, width: z.number(), height: z.number() }).optional(),
  }),
  z.object({ type: z.literal('reload') }),
]);

// Both sides of a reading go into a CSV unquoted.
const word = z.string().regex(/^-?[\w.]+$/);

export const REPORT: z.ZodType<Report> = z.object({
  page: z.string(),
  stint: z.int(),
  serial: z.int(),
  shownUntilMs: ms,
  changes: z.array(z.object({ ms, previousFrameMs: ms, readings: z.record(word, word) })),
  actions: z.array(
    z.union([
      z.object({ type: z.literal('click'), ms, ...point, heldMs: ms.optional() }),
      z.object({ type: z.enum(['press', 'pull', 'release']), ms, ...point }),
      z.object({ type: z.literal('arrive'), ms }),
      z.object({ type: z.literal('wheel'), ms, ...point, dy: z.number() }),
      z.object({ type: z.literal('typed'), ms, key: z.string().max(20) }),
      z.object({ type: z.enum(['keyDown', 'keyUp']), ms, key: word }),
    ]),
  ),
  pageClicks: z.array(z.object({ ms, on: z.enum(['dialog', 'page']), ...point })),
});
