import { randomUUID } from 'node:crypto';
import { packageFile } from '../core/package-file.ts';
import { Worker } from '../files/worker.ts';
import { HttpError } from './http.ts';
import type { Tasks } from './tasks/index.ts';

export type TaskName = keyof Tasks;
export type TaskInput<Name extends TaskName> = Parameters<Tasks[Name]>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<Tasks[Name]>>;
type WorkerProcess = Worker<Tasks>;

const KEPT_ANALYSES = 3;

/** Tasks run in child processes, so that neither their time nor their crashes reach a live run. */
function startProcess(priority: 'normal' | 'low'): WorkerProcess {
  return Worker.process(packageFile('dist/workers/ui.js'), { args: [priority], stdout: 'ignore' });
}

/** Decides which process does a task: one for quick answers, one for each long job, and one for each analysis. */
export class Workers {
  #quick: WorkerProcess | undefined;
  /** Started ahead, since a process takes longer to start than a first result takes to make. */
  #spare: WorkerProcess | undefined;
  readonly #jobs = new Set<WorkerProcess>();
  readonly #progress = new Map<WorkerProcess, [name: TaskName, share: number]>();
  /** Oldest first. Each holds its replay, to answer for any frame of it. */
  readonly #analyses = new Map<string, WorkerProcess>();

  /** For when a page is about to ask. */
  warmUp(): void {
    if (!this.#quick?.alive) this.#quick = startProcess('normal');
    if (!this.#spare?.alive) this.#spare = startProcess('low');
  }

  quick<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>> {
    if (!this.#quick?.alive) this.#quick = startProcess('normal');
    return this.#quick.run(name, input);
  }

  /** A job that writes files is given no `signal`, so that closing the page cannot stop it halfway. */
  async job<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    signal?: AbortSignal,
  ): Promise<TaskOutput<Name>> {
    const worker = this.#start(signal);
    worker.onProgress = (share) => worker.alive && this.#progress.set(worker, [name, share]);
    return worker.run(name, input).finally(() => {
      this.#progress.delete(worker);
      return worker.end();
    });
  }

  async beginAnalysis(input: TaskInput<'beginAnalysis'>, signal: AbortSignal): Promise<{ id: string }> {
    const worker = this.#start(signal);
    await worker.run('beginAnalysis', input).catch((error) => {
      worker.end();
      throw error;
    });
    const id = randomUUID();
    this.#analyses.set(id, worker);
    for (const [oldId, old] of [...this.#analyses].slice(0, -KEPT_ANALYSES)) {
      old.end();
      this.#analyses.delete(oldId);
    }
    return { id };
  }

  analysis(id: string): WorkerProcess {
    const worker = this.#analyses.get(id);
    if (!worker?.alive) throw new HttpError(410, 'This replay is no longer in memory.\nReload the page.');
    return worker;
  }

  progress(): Record<string, number> {
    return Object.fromEntries(this.#progress.values());
  }

  close(): void {
    for (const worker of [this.#quick, this.#spare, ...this.#jobs]) worker?.end();
  }

  #start(signal?: AbortSignal): WorkerProcess {
    for (const job of this.#jobs) if (!job.alive) this.#jobs.delete(job);
    const worker = this.#spare?.alive ? this.#spare : startProcess('low');
    this.#spare = undefined;
    this.#jobs.add(worker);
    signal?.addEventListener('abort', () => worker.end());
    return worker;
  }
}
