import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { InputError } from '../core/errors.ts';
import { packageFile } from '../core/package-file.ts';
import type { GateOptions, Job, RecordingReport } from './job.ts';

const WORKER = fileURLToPath(packageFile('dist/workers/gate.js'));
/** A worker takes about as long to start as this many frames take to replay. */
const FRAMES_WORTH_A_WORKER = 1500;

export interface Order {
  recording: string;
  profile: string;
  options: Omit<GateOptions, 'onProgress'>;
}

export function workerCountFor(jobs: Job[], { workers, trace, assertLatency }: GateOptions): number {
  // A trace is one file in order, and latency must be timed with nothing else running.
  if (trace !== undefined || assertLatency !== undefined) return 1;
  const frames = jobs.reduce((sum, { recording }) => sum + recording.frameCount, 0);
  return Math.min(jobs.length, workers ?? Math.min(availableParallelism(), Math.floor(frames / FRAMES_WORTH_A_WORKER)));
}

/** Gives the same reports, in the same order, as replaying one recording after another. */
export async function runJobsInParallel(
  jobs: Job[],
  { onProgress, ...options }: GateOptions,
  maxWorkers: number,
): Promise<RecordingReport[]> {
  // Processes, since a bot's endless loop can be ended only on a main thread.
  const forkOpts = { execArgv: [], serialization: 'advanced' as const };
  const pool = (await import('workerpool')).default.pool(WORKER, { maxWorkers, workerType: 'process', forkOpts });
  const run = async ({ recording: { dir }, loaded }: Job): Promise<RecordingReport> => {
    const order: Order = { recording: dir, profile: loaded.file.dir, options };
    return pool.exec('replay', [order], { on: (share) => onProgress?.(dir, share) });
  };
  try {
    // The longest go first, so that no worker is left with one at the end.
    const longestFirst = jobs.toSorted((a, b) => b.recording.frameCount - a.recording.frameCount);
    const reports = await Promise.all(longestFirst.map(run));
    return jobs.map((job) => reports[longestFirst.indexOf(job)]);
  } catch (error) {
    throw error instanceof Error && error.name === 'InputError' ? InputError.restore(error.message) : error;
  } finally {
    await pool.terminate(true);
  }
}
