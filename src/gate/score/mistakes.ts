import type { Value } from '../../core/bot.ts';
import type { Point, Rect } from '../../core/geometry.ts';

export const MOST_MISTAKES = 10;

/** The first wrong frame of the first few spans; every wrong frame; or every run of frames that are wrong alike. */
export type Listing = 'first' | 'every' | 'runs';

export interface Mistake {
  ms: number;
  /** Where runs are listed, the time of a reading's last wrong frame. */
  lastMs?: number;
  /** The frame on show then, counted from 1. The gate adds it. */
  frame?: number;
  field: string;
  /** Null where there should be no value or no event. */
  expected: Value | null;
  seen: Value | null;
  reason?: string;
  /** Where a reading looked, or the box that an action should be in, in pixels of the profile's size. */
  region?: Rect;
  /** For a drag, the box that it should end in. */
  endRegion?: Rect;
  /** Where the bot acted. */
  points?: Point[];
}

export function sameValue(expected: Value | null, seen: Value | null): boolean {
  if (expected === seen) return true;
  return expected !== null && seen !== null && String(expected).toLowerCase() === String(seen).toLowerCase();
}
