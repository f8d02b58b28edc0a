import { randomUUID } from 'node:crypto';
import { packageFile } from '../core/package-file.ts';
import { Worker } from '../files/worker.ts';
import { HttpError } from './http.ts';
import type { Tasks } from './tasks/index.ts';
import { dataFolder } from './workspace.ts';

export type TaskName = keyof Tasks;
export type TaskInput<Name extends TaskName> = Parameters<Tasks[Name]>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<Tasks[Name]>>;
type WorkerProcess = Worker<Tasks>;

const KEPT_ANALYSES = 3;

/** Decides which process does a task: one for quick answers, one for locators, one for each long job, and one for each analysis. */
export class Workers {
  #quick: WorkerProcess | undefined;
  #locators: WorkerProcess | undefined;
  /** Started ahead, since a process takes longer to start than a first result takes to make. */
  #spare: WorkerProcess | undefined;
  readonly #jobs = new Set<WorkerProcess>();
  readonly #progress = new Map<WorkerProcess, [name: TaskName, share: number]>();
  /** The one that was last asked comes last. Each holds its replay, to answer for any frame of it. */
  readonly #analyses = new Map<string, Promise<WorkerProcess>>();
  /** Of every analysis, so that one which has made way for another tab's can be made again. */
  readonly #subjects = new Map<string, TaskInput<'beginAnalysis'>>();
  readonly #writing = new Set<Promise<unknown>>();
  #isClosed = false;

  /** For when a page is about to ask. */
  warmUp(): void {
    if (!this.#quick?.alive) this.#quick = this.#startProcess('normal');
    if (!this.#spare?.alive) this.#spare = this.#startProcess('low');
  }

  quick<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>> {
    if (!this.#quick?.alive) this.#quick = this.#startProcess('normal');
    return this.#quick.run(name, input);
  }

  /** These read text, which must not hold up a frame. */
  onLocators<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>> {
    if (!this.#locators?.alive) this.#locators = this.#start();
    return this.#locators.run(name, input);
  }

  /** A job that writes files is given no `signal`, so that closing the page cannot stop it halfway. */
  async job<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    signal?: AbortSignal,
  ): Promise<TaskOutput<Name>> {
    const worker = this.#start(signal);
    worker.onProgress = (share) => worker.alive && this.#progress.set(worker, [name, share]);
    const work = worker.run(name, input);
    if (!signal) this.#writing.add(work);
    return work.finally(() => {
      this.#writing.delete(work);
      this.#progress.delete(worker);
      return worker.end();
    });
  }

  async beginAnalysis(input: TaskInput<'beginAnalysis'>, signal: AbortSignal): Promise<{ id: string }> {
    const id = randomUUID();
    const worker = await this.#analyse(input, signal);
    this.#subjects.set(id, input);
    this.#hold(id, Promise.resolve(worker));
    return { id };
  }

  async analysis(id: string): Promise<WorkerProcess> {
    const subject = this.#subjects.get(id);
    if (!subject) throw new HttpError(410, 'This replay was made by an earlier server.\nReload the page.');
    const again = (): Promise<WorkerProcess> => this.#analyse({ ...subject, untilWhole: true });
    const worker = this.#analyses.get(id)?.then((held) => (held.alive ? held : again()), again) ?? again();
    this.#hold(id, worker);
    return worker;
  }

  progress(): Record<string, number> {
    return Object.fromEntries(this.#progress.values());
  }

  /** A job that writes files is left to finish. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.allSettled(this.#writing);
    for (const worker of [this.#quick, this.#spare, ...this.#jobs]) worker?.end();
  }

  async #analyse(input: TaskInput<'beginAnalysis'>, signal?: AbortSignal): Promise<WorkerProcess> {
    const worker = this.#start(signal);
    await worker.run('beginAnalysis', input).catch((error) => {
      worker.end();
      throw error;
    });
    return worker;
  }

  #hold(id: string, worker: Promise<WorkerProcess>): void {
    this.#analyses.delete(id);
    this.#analyses.set(id, worker);
    for (const [oldId, old] of [...this.#analyses].slice(0, -KEPT_ANALYSES)) {
      old.then((held) => held.end()).catch(() => {});
      this.#analyses.delete(oldId);
    }
  }

  /** Tasks run in child processes, so that neither their time nor their crashes reach a live run. */
  #startProcess(priority: 'normal' | 'low'): WorkerProcess {
    if (this.#isClosed) throw new HttpError(503, 'The server is closing.');
    return Worker.process(packageFile('dist/workers/ui.js'), { args: [priority, dataFolder()], stdout: 'ignore' });
  }

  #start(signal?: AbortSignal): WorkerProcess {
    if (signal?.aborted || this.#isClosed) throw new HttpError(503, 'Nobody is waiting for the answer any more.');
    for (const job of this.#jobs) if (!job.alive) this.#jobs.delete(job);
    const worker = this.#spare?.alive ? this.#spare : this.#startProcess('low');
    this.#spare = undefined;
    this.#jobs.add(worker);
    signal?.addEventListener('abort', () => worker.end());
    return worker;
  }
}
