import { median, percentile } from '../src/core/statistics.ts';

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

/** Milliseconds for each of `runs` calls, after a tenth as many to warm up. */
export async function timeRuns(runs: number, work: (run: number) => unknown): Promise<number[]> {
  for (let run = 0; run < Math.ceil(runs / 10); run++) await work(run);
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const started = performance.now();
    await work(run);
    times.push(performance.now() - started);
  }
  return times;
}
