import { randomUUID } from 'node:crypto';
import { HttpError } from './http.ts';
import { type TaskInput, type TaskName, type TaskOutput, WorkerProcess } from './worker-process.ts';

const KEPT_ANALYSES = 3;

/** Decides which process does a task: one for quick answers, one for each long job, and one for each analysis. */
export class Workers {
  #quick: WorkerProcess | undefined;
  /** Started ahead, since a process takes longer to start than a first result takes to make. */
  #spare: WorkerProcess | undefined;
  readonly #jobs = new Set<WorkerProcess>();
  /** Oldest first. Each holds its replay, to answer for any frame of it. */
  readonly #analyses = new Map<string, WorkerProcess>();

  /** For when a page is about to ask. */
  warmUp(): void {
    if (!this.#quick?.alive) this.#quick = new WorkerProcess('normal');
    if (!this.#spare?.alive) this.#spare = new WorkerProcess('low');
  }

  quick<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>> {
    if (!this.#quick?.alive) this.#quick = new WorkerProcess('normal');
    return this.#quick.run(name, input);
  }

  /** A job that writes files is given no `signal`, so that closing the page cannot stop it halfway. */
  async job<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    signal?: AbortSignal,
  ): Promise<TaskOutput<Name>> {
    const worker = this.#start(signal);
    return worker.run(name, input).finally(() => worker.end());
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
    const tasks = [...this.#jobs].flatMap(({ waiting }) => [...waiting.values()]);
    return Object.fromEntries(
      tasks.flatMap(({ name, progress }) => (progress === undefined ? [] : [[name, progress]])),
    );
  }

  close(): void {
    for (const worker of [this.#quick, this.#spare, ...this.#jobs]) worker?.end();
  }

  #start(signal?: AbortSignal): WorkerProcess {
    for (const job of this.#jobs) if (!job.alive) this.#jobs.delete(job);
    const worker = this.#spare?.alive ? this.#spare : new WorkerProcess('low');
    this.#spare = undefined;
    this.#jobs.add(worker);
    signal?.addEventListener('abort', () => worker.end());
    return worker;
  }
}
