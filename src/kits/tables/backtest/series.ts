import type { Winner } from '../bot/patterns.ts';

export interface PastRound {
  table: number;
  /** Null when the result is not known. */
  winner: Winner | null;
  /** True if the three-round learning started again before this round. */
  afterRestart: boolean;
  /** The same in every source that holds this round. */
  id?: string;
}

/** The rounds of one sitting in the order that they ended. Learning starts afresh with each series. */
export type Series = PastRound[];

/** A live run's rounds are known by when it began, in its history and in every recording and clip of it. */
export function roundId(startEpochMs: number, table: number, round: number): string {
  return `${Math.trunc(startEpochMs)} ${table} ${round}`;
}

/** Leaves each round in the longest series that has it, since a cut of a run has less before it to learn from. */
export function withoutRepeats(all: Series[]): Series[] {
  const owners = new Map<string | undefined, Series>();
  for (const series of all.toSorted((a, b) => b.length - a.length))
    for (const { id } of series) if (id !== undefined && !owners.has(id)) owners.set(id, series);
  return all.map((series) => {
    const broken = new Set<number>();
    return series.flatMap((round) => {
      if ((owners.get(round.id) ?? series) === series)
        return broken.delete(round.table) ? { ...round, afterRestart: true } : round;
      broken.add(round.table);
      return [];
    });
  });
}

export function inTimeOrder(rounds: (PastRound & { ms: number })[]): Series {
  return rounds.toSorted((a, b) => a.ms - b.ms);
}
