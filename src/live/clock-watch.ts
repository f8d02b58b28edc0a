import type { WallClock } from '../core/bot.ts';

const MOST_DRIFT_MS = 1000;

/** Notices when the wall clock no longer follows from the run's own: it was set, its offset changed, or the machine slept. */
export class ClockWatch {
  #told: { aheadMs: number; utcOffsetMinutes: number } | undefined;

  /** The wall clock at `ms`, if that is news. */
  news(ms: number): WallClock | null {
    const epochMs = Date.now();
    const now = { aheadMs: epochMs - ms, utcOffsetMinutes: 0 - new Date(epochMs).getTimezoneOffset() };
    const told = this.#told;
    if (told?.utcOffsetMinutes === now.utcOffsetMinutes && Math.abs(told.aheadMs - now.aheadMs) < MOST_DRIFT_MS)
      return null;
    this.#told = now;
    return { epochMs, utcOffsetMinutes: now.utcOffsetMinutes };
  }
}
