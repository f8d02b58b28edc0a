import type { Value } from '../core/bot.ts';

/** A value, and when it began. It is plain JSON, so it can be kept in a state. */
export interface Held<T extends Value = Value> {
  value: T | null;
  sinceMs: number;
}

export const NOTHING_HELD: Held<never> = { value: null, sinceMs: 0 };

/** Follows a reading from frame to frame. The time starts again whenever the value changes. */
export function hold<T extends Value>(before: Held<T>, value: T | null, ms: number): Held<T> {
  return value === before.value ? before : { value, sinceMs: ms };
}

/** The value once it has stood for `forMs`, and null until then. One misread frame therefore never gets through. */
export function heldFor<T extends Value>({ value, sinceMs }: Held<T>, forMs: number, ms: number): T | null {
  return ms - sinceMs >= forMs ? value : null;
}

/** Whether `limitMs` have passed since `sinceMs`. A wait that has not begun, which is null, never times out. */
export function timedOut(sinceMs: number | null, limitMs: number, ms: number): boolean {
  return sinceMs !== null && ms - sinceMs >= limitMs;
}
