// The one way to run work on another process or thread, for the gate, the UI and the text reader.
import { fork } from 'node:child_process';
import { parentPort, Worker as Thread } from 'node:worker_threads';
import { type BirpcReturn, createBirpc } from 'birpc';
import { type PackedError, packError, unpackError } from '../core/errors.ts';

export type OnProgress = (share: number) => void;
type Task = (input: never, onProgress: OnProgress) => unknown;

interface Served {
  run(name: string, input: unknown): Promise<unknown>;
}

interface Listening {
  progress: OnProgress;
}

interface Channel {
  post(message: object): void;
  on(listener: (message: unknown) => void): void;
}

/** Copying an error to the other side would keep neither its class nor its keys. */
const OPTIONS = {
  timeout: -1,
  serialize: (message: { e?: unknown }) => (message.e ? { ...message, e: packError(message.e) } : message),
  deserialize: (message: { e?: PackedError }) => (message.e ? { ...message, e: unpackError(message.e) } : message),
};

/** A worker ended, or was ended, with a task in hand. */
export class WorkerEndedError extends Error {}

/** Runs the tasks that its file gives to `serve`, any number at once. */
export class Worker<Tasks extends Record<keyof Tasks, Task>> {
  /** Hears each new percent of a task that reports its progress. */
  onProgress: OnProgress | undefined;
  readonly #rpc: BirpcReturn<Served, Listening>;
  readonly #stop: () => unknown;

  private constructor(channel: Channel, stop: () => unknown) {
    this.#rpc = createBirpc<Served, Listening>(
      { progress: (share) => this.onProgress?.(share) },
      { ...OPTIONS, ...channel },
    );
    this.#stop = stop;
  }

  /** For work that runs a bot, since an endless loop can be ended only on a main thread. */
  static process<Tasks extends Record<keyof Tasks, Task>>(
    file: URL,
    { args = [], stdout = 'inherit' }: { args?: string[]; stdout?: 'inherit' | 'ignore' } = {},
  ): Worker<Tasks> {
    const child = fork(file, args, {
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', stdout, 'inherit', 'ipc'],
    });
    const worker = new Worker<Tasks>(
      { post: (message) => child.send(message), on: (listener) => void child.on('message', listener) },
      () => child.kill(),
    );
    child.on('exit', (code, signal) => worker.end(`it exited with ${signal ?? `code ${code}`}`));
    child.on('error', ({ message }) => worker.end(message));
    return worker;
  }

  static thread<Tasks extends Record<keyof Tasks, Task>>(file: URL): Worker<Tasks> {
    const thread = new Thread(file, { execArgv: [] });
    const worker = new Worker<Tasks>(
      { post: (message) => thread.postMessage(message), on: (listener) => void thread.on('message', listener) },
      () => thread.terminate(),
    );
    thread.on('exit', (code) => worker.end(`it exited with code ${code}`));
    thread.on('error', (error: Error) => worker.end(error.message));
    return worker;
  }

  get alive(): boolean {
    return !this.#rpc.$closed;
  }

  async run<Name extends keyof Tasks & string>(
    name: Name,
    input: Parameters<Tasks[Name]>[0],
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    if (!this.alive) throw new WorkerEndedError('The worker has ended.');
    return (await this.#rpc.run(name, input)) as Awaited<ReturnType<Tasks[Name]>>;
  }

  /** Work in hand is dropped, and its callers get an error. */
  async end(why = 'it was no longer needed'): Promise<void> {
    const error = new WorkerEndedError(`A worker ended before its task did: ${why}.`);
    this.#rpc.$close(error);
    await this.#stop();
  }
}

/** Called once by a worker's own file. A process ends with the one that started it. */
export function serve(tasks: Record<string, Task>): void {
  const port = parentPort;
  const channel: Channel = port
    ? { post: (message) => port.postMessage(message), on: (listener) => void port.on('message', listener) }
    : {
        post: (message) => process.connected && process.send?.(message),
        on: (listener) => void process.on('message', listener).on('disconnect', () => process.exit()),
      };
  const run: Served['run'] = async (name, input) => {
    let sentPercent = -1;
    return tasks[name](input as never, (share) => {
      const percent = Math.floor(Math.max(0, Math.min(1, share || 0)) * 100);
      if (percent !== sentPercent) void rpc.progress(percent / 100);
      sentPercent = percent;
    });
  };
  // An answer that cannot be copied then comes back as an error.
  const onGeneralError = (): boolean => true;
  const rpc = createBirpc<Listening, Served>(
    { run },
    { ...OPTIONS, ...channel, eventNames: ['progress'], onGeneralError },
  );
}
