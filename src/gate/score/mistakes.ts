import type { Value } from '../../core/bot.ts';
import type { Rect } from '../../core/geometry.ts';

export const MOST_MISTAKES = 10;

export interface Mistake {
  ms: number;
  field: string;
  /** Null where there should be no value or no event. */
  expected: Value | null;
  seen: Value | null;
  reason?: string;
  /** Where a reading looked, in pixels of the profile's size. An event has none. */
  region?: Rect;
}

export function sameValue(expected: Value | null, seen: Value | null): boolean {
  if (expected === seen) return true;
  return expected !== null && seen !== null && String(expected).toLowerCase() === String(seen).toLowerCase();
}
