import type { Value } from '../core/bot.ts';

export const MOST_MISTAKES = 10;

export interface Mistake {
  ms: number;
  field: string;
  /** Null where there should be no value or no event. */
  expected: Value | null;
  seen: Value | null;
  reason?: string;
}

export function sameValue(expected: Value | null, seen: Value | null): boolean {
  if (expected === seen) return true;
  return expected !== null && seen !== null && String(expected).toLowerCase() === String(seen).toLowerCase();
}
