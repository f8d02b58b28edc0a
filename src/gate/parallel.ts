import { on } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { InputError } from '../core/errors.ts';
import { packageFile } from '../core/package-file.ts';
import type { GateOptions, Job, RecordingReport } from './job.ts';

const WORKER = packageFile('dist/gate/worker.js');
/** A worker takes about as long to start as this many frames take to replay. */
const FRAMES_WORTH_A_WORKER = 1500;

export interface Order {
  recording: string;
  profile: string;
  options: Omit<GateOptions, 'onProgress'>;
}

export type Answer = { share: number } | { report: RecordingReport } | { inputError: string };

export function workerCountFor(jobs: Job[], { workers, trace, assertLatency }: GateOptions): number {
  // A trace is one file in order, and latency must be timed with nothing else running.
  if (trace !== undefined || assertLatency !== undefined) return 1;
  const frames = jobs.reduce((sum, { recording }) => sum + recording.frameCount, 0);
  return Math.min(jobs.length, workers ?? Math.min(availableParallelism(), Math.floor(frames / FRAMES_WORTH_A_WORKER)));
}

async function runOn(
  worker: Worker,
  { recording, loaded }: Job,
  { onProgress, ...options }: GateOptions,
): Promise<RecordingReport> {
  worker.postMessage({ recording: recording.dir, profile: loaded.file.dir, options } satisfies Order);
  for await (const [answer] of on(worker, 'message') as AsyncIterable<[Answer]>) {
    if ('report' in answer) return answer.report;
    if ('inputError' in answer) throw InputError.restore(answer.inputError);
    onProgress?.(recording.dir, answer.share);
  }
  throw new Error('A replay worker ended without an answer.');
}

/** Gives the same reports, in the same order, as replaying one recording after another. */
export async function runJobsInParallel(
  jobs: Job[],
  options: GateOptions,
  workerCount: number,
): Promise<RecordingReport[]> {
  const reports: RecordingReport[] = [];
  // The longest go first, so that no worker is left with one at the end.
  const waiting = jobs.toSorted((a, b) => b.recording.frameCount - a.recording.frameCount);
  const workers = Array.from({ length: workerCount }, () => new Worker(WORKER));
  const work = async (worker: Worker): Promise<void> => {
    for (let job = waiting.shift(); job; job = waiting.shift())
      reports[jobs.indexOf(job)] = await runOn(worker, job, options);
  };
  try {
    await Promise.all(workers.map(work));
    return reports;
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
