import { availableParallelism } from 'node:os';
import { packageFile } from '../core/package-file.ts';
import { type OnProgress, Worker } from '../files/worker.ts';
import { loadBot } from '../host/load-bot.ts';
import type { LoadedBot } from '../host/profile.ts';
import { openRecording } from '../recording/recording.ts';
import { type GateOptions, type Job, prepareJob, type RecordingReport, runJob } from './job.ts';

/** A worker takes about as long to start as this many frames take to replay. */
const FRAMES_WORTH_A_WORKER = 1500;

interface WorkerJob {
  recording: string;
  profile: string;
  options: Omit<GateOptions, 'onProgress'>;
}

const bots = new Map<string, LoadedBot>();

/** What a worker process does. */
export const WORKER_TASKS = {
  async replay({ recording, profile, options }: WorkerJob, onProgress: OnProgress): Promise<RecordingReport> {
    const loaded = bots.get(profile) ?? (await loadBot(profile));
    bots.set(profile, loaded);
    const job = prepareJob(openRecording(recording), loaded, options);
    return runJob(job, { ...options, onProgress: (_, share) => onProgress(share) }, null);
  },
};

export function workerCountFor(jobs: Job[], { workers, trace, coverage, assertLatency }: GateOptions): number {
  // A trace is one file in order, coverage is counted in one process, and latency must be timed with nothing else running.
  if (trace !== undefined || coverage || assertLatency !== undefined) return 1;
  const frames = jobs.reduce((sum, { recording }) => sum + recording.frameCount, 0);
  return Math.min(jobs.length, workers ?? Math.min(availableParallelism(), Math.floor(frames / FRAMES_WORTH_A_WORKER)));
}

/** Gives the same reports, in the same order, as replaying one recording after another. */
export async function runJobsInParallel(
  jobs: Job[],
  { onProgress, ...options }: GateOptions,
  workerCount: number,
): Promise<RecordingReport[]> {
  const file = packageFile('dist/workers/gate.js');
  const workers = Array.from({ length: workerCount }, () => Worker.process<typeof WORKER_TASKS>(file));
  // The longest go first, so that no worker is left with one at the end.
  const waiting = jobs.toSorted((a, b) => b.recording.frameCount - a.recording.frameCount);
  const reports: RecordingReport[] = [];
  const keepBusy = async (worker: (typeof workers)[number]): Promise<void> => {
    for (let job = waiting.shift(); job; job = waiting.shift()) {
      const [recording, profile] = [job.recording.dir, job.loaded.file.dir];
      worker.onProgress = (share) => onProgress?.(recording, share);
      reports[jobs.indexOf(job)] = await worker.run('replay', { recording, profile, options });
    }
  };
  try {
    await Promise.all(workers.map(keepBusy));
    return reports;
  } finally {
    await Promise.all(workers.map((worker) => worker.end()));
  }
}
