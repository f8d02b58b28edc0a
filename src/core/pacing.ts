import type { Input, Pace } from './bot.ts';

const RETRY_DELAYS_MS = [1000, 2000, 4000];
const BUSY_CPU_PERCENT = 80;
/** Well under the busy mark, so that the rate does not flap around it. */
const CALM_CPU_PERCENT = 65;
const SLOWDOWN_STEP = 0.5;
const MOST_SLOWDOWN = 4;

export interface Pacing {
  /** When the last capture ended, well or badly. */
  lastMs: number | null;
  failuresInARow: number;
  /** What the bot's interval is multiplied by while the machine is busy. */
  slowdown: number;
}

export const FIRST_PACING: Pacing = { lastMs: null, failuresInARow: 0, slowdown: 1 };

export function updatePacing(pacing: Pacing, input: Input): Pacing {
  switch (input.kind) {
    case 'frame':
      return { ...pacing, lastMs: input.ms, failuresInARow: 0 };
    case 'captureFailed':
      return { ...pacing, lastMs: input.ms, failuresInARow: pacing.failuresInARow + 1 };
    case 'page':
      return input.event === 'ready' ? { ...pacing, failuresInARow: 0 } : pacing;
    case 'cpu':
      return { ...pacing, slowdown: slowdownAfter(pacing.slowdown, input.hostPercent) };
    default:
      return pacing;
  }
}

function slowdownAfter(slowdown: number, hostPercent: number): number {
  if (hostPercent > BUSY_CPU_PERCENT) return Math.min(MOST_SLOWDOWN, slowdown + SLOWDOWN_STEP);
  return hostPercent < CALM_CPU_PERCENT ? Math.max(1, slowdown - SLOWDOWN_STEP) : slowdown;
}

export function nextCaptureMs({ lastMs, failuresInARow, slowdown }: Pacing, pace: Pace): number {
  if (lastMs === null) return 0;
  if (failuresInARow > 0) return lastMs + RETRY_DELAYS_MS[Math.min(failuresInARow, RETRY_DELAYS_MS.length) - 1];
  if (pace.restsUntilMs !== undefined) return pace.restsUntilMs;
  const intervalMs = Math.round(Math.max(pace.intervalMs, Math.min(pace.slowestMs, pace.intervalMs * slowdown)));
  // Captures sit on a grid, so the time that each one takes does not add up to a slower rate.
  return (Math.floor(lastMs / intervalMs) + 1) * intervalMs;
}

/** True once the first try and every retry have failed, when the page should be opened afresh. */
export function retriesSpent(pacing: Pacing): boolean {
  return pacing.failuresInARow > RETRY_DELAYS_MS.length;
}
