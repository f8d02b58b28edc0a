import type { Winner } from '../bot/patterns.ts';

export interface PastRound {
  table: number;
  /** Null when the result is not known. */
  winner: Winner | null;
  /** True if the three-round learning started again before this round. */
  afterRestart: boolean;
}

/** The rounds of one sitting in the order that they ended. Learning starts afresh with each series. */
export type Series = PastRound[];

export function inTimeOrder(rounds: (PastRound & { ms: number })[]): Series {
  return rounds.toSorted((a, b) => a.ms - b.ms);
}
