// Trials owe nothing to each other, so each core runs its own.
import { availableParallelism } from 'node:os';
import { packageFile } from '../../core/package-file.ts';
import { Worker } from '../../files/worker.ts';
import { type Changes, type Outcome, openTrials, type Trials, tryChanges } from './trials.ts';

/** With fewer frames than this, a trial is over sooner than a worker starts. */
const FRAMES_WORTH_WORKERS = 500;
/** Each holds a bot, with any text reader that it needs. */
const MOST_WORKERS = 4;

let opened: Promise<Trials> | undefined;

/** What a worker process does. It serves one run of `bot tune`. */
export const TUNE_TASKS = {
  async trial({ paths, profile, changes }: { paths: string[]; profile: string; changes: Changes }): Promise<Outcome> {
    opened ??= openTrials(paths, profile);
    return tryChanges(await opened, changes);
  },
};

type Runner = (changes: Changes) => Promise<Outcome>;

export class TrialPool {
  readonly #workers: Worker<typeof TUNE_TASKS>[];
  readonly #idle: Runner[];
  readonly #waiting: ((runner: Runner) => void)[] = [];

  constructor(paths: string[], trials: Trials) {
    const frames = trials.splits.reduce((sum, { recording }) => sum + recording.frameCount, 0);
    const count = Math.min(MOST_WORKERS, frames < FRAMES_WORTH_WORKERS ? 1 : availableParallelism());
    const [file, profile] = [packageFile('dist/workers/gate.js'), trials.profile.file.dir];
    this.#workers = Array.from({ length: count > 1 ? count : 0 }, () => Worker.process<typeof TUNE_TASKS>(file));
    this.#idle = this.#workers.map((worker) => (changes) => worker.run('trial', { paths, profile, changes }));
    if (count === 1) this.#idle.push((changes) => tryChanges(trials, changes));
  }

  async run(changes: Changes): Promise<Outcome> {
    const runner = this.#idle.pop() ?? (await new Promise<Runner>((resolve) => this.#waiting.push(resolve)));
    const outcome = await runner(changes);
    // After a failure the runner is not handed on, so the trials that wait are dropped.
    const next = this.#waiting.shift();
    if (next) next(runner);
    else this.#idle.push(runner);
    return outcome;
  }

  async close(): Promise<void> {
    await Promise.all(this.#workers.map((worker) => worker.end()));
  }
}
