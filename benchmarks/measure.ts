import { median, percentile } from '../src/core/statistics.ts';
import { sized } from '../test/support/size.ts';

export interface Measurement {
  name: string;
  unit: string;
  median: number;
  p95: number;
  /** What was checked of the answers, or what the figure compares with. */
  note?: string;
}

export function summarise(name: string, unit: string, values: number[], note?: string): Measurement {
  return { name, unit, median: median(values), p95: percentile(values, 0.95), note };
}

/** Milliseconds for each of `fullRuns` calls, after a tenth as many to warm up. */
export async function timeRuns(fullRuns: number, work: (run: number) => unknown): Promise<number[]> {
  const runs = sized(fullRuns, 1);
  for (let run = 0; run < sized(Math.ceil(runs / 10), 0); run++) await work(run);
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const started = performance.now();
    await work(run);
    times.push(performance.now() - started);
  }
  return times;
}

/** How one measurement's median stands to another's. */
export interface Comparison {
  name: string;
  ratio: number;
  /** Such as "faster" or "its time". */
  meaning: string;
  target?: { atLeast: number } | { atMost: number };
  met?: boolean;
}

export type Finding = Measurement | Comparison;

export function compare(name: string, ratio: number, meaning: string, target?: Comparison['target']): Comparison {
  const met = target && ('atLeast' in target ? ratio >= target.atLeast : ratio <= target.atMost);
  return { name, ratio, meaning, target, met };
}

/** Both measurements, and how many times less ours is than the baseline's. */
export function against(ours: Measurement, baseline: Measurement, meaning: string, atLeast?: number): Finding[] {
  const target = atLeast === undefined ? undefined : { atLeast };
  return [ours, baseline, compare(baseline.name, baseline.median / ours.median, meaning, target)];
}

/** Runs each kind of work once a round, so that a change in the machine's load falls on all alike. */
export async function inTurn<Result>(
  rounds: number,
  ...works: (() => Result | Promise<Result>)[]
): Promise<Result[][]> {
  const results = works.map((): Result[] => []);
  for (let round = 0; round < sized(rounds, 1); round++) {
    for (const [index, work] of works.entries()) results[index].push(await work());
  }
  return results;
}
