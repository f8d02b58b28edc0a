import { type ChildProcess, fork } from 'node:child_process';
import { packageFile } from '../core/package-file.ts';
import { HttpError } from './http.ts';
import type { Tasks } from './tasks/index.ts';

export type TaskName = keyof Tasks;
export type TaskInput<Name extends TaskName> = Parameters<Tasks[Name]>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<Tasks[Name]>>;

export type WorkerMessage =
  { id: number; progress: number } | { id: number; value: unknown } | { id: number; status: number; message: string };

interface Waiting {
  name: TaskName;
  progress?: number;
  resolve(value: never): void;
  reject(error: Error): void;
}

/** A child process that runs tasks, so that neither their time nor their crashes reach a live run. */
export class WorkerProcess {
  alive = true;
  readonly waiting = new Map<number, Waiting>();
  readonly #child: ChildProcess;
  #taskCount = 0;

  constructor(priority: 'normal' | 'low') {
    this.#child = fork(packageFile('dist/workers/ui.js'), [priority], {
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    this.#child.on('message', (message: WorkerMessage) => this.#receive(message));
    for (const event of ['exit', 'error']) this.#child.on(event, () => this.end());
  }

  run<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>> {
    const id = ++this.#taskCount;
    return new Promise((resolve, reject) => {
      this.waiting.set(id, { name, resolve, reject });
      this.#child.send({ id, name, input });
    });
  }

  end(): void {
    this.alive = false;
    this.#child.kill();
    for (const { reject } of this.waiting.values()) reject(new HttpError(503, 'The work was cut short.\nTry again.'));
    this.waiting.clear();
  }

  #receive(message: WorkerMessage): void {
    const task = this.waiting.get(message.id);
    if (!task) return;
    if ('progress' in message) {
      task.progress = message.progress;
      return;
    }
    this.waiting.delete(message.id);
    if ('status' in message) task.reject(new HttpError(message.status, message.message));
    else task.resolve(message.value as never);
  }
}
