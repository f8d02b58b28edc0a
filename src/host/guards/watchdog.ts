import { randomUUID } from 'node:crypto';
import { url as debuggerUrl } from 'node:inspector';
import { promiseHooks } from 'node:v8';
import { isMainThread, Worker } from 'node:worker_threads';
import { halt } from '../../core/halt.ts';
import { packageFile } from '../../core/package-file.ts';
import { type Blame, BotRuleError } from './rule-error.ts';
import { BUSY, LIMIT_MS, WAITING, type WatchdogData } from './watchdog-protocol.ts';

export const CALL_LIMIT_SECONDS = 10;
/** Waiting is given longer than running, since OCR can take seconds to start on a busy machine. */
const WAITING_LIMITS = 6;

interface Call {
  watchdog: Watchdog;
  during: string;
}

const slots = new Int32Array(new SharedArrayBuffer(12));
const calls: (Call | undefined)[] = [];
const timers = new Set<NodeJS.Timeout>();
let callCount = 0;
let started = false;

/**
 * Node aborts if an async context is still entered when its stack is thrown away. Handling an uncaught error leaves
 * them all, and an error in a promise hook is handled as one at once, in the midst of the running code.
 */
function leaveAsyncContexts(): void {
  if (process.hasUncaughtExceptionCaptureCallback()) return;
  process.setUncaughtExceptionCaptureCallback(() => {});
  const removeHook = promiseHooks.onInit(() => {
    removeHook();
    throw new Error('A bot is being stopped.');
  });
  void Promise.resolve();
  process.setUncaughtExceptionCaptureCallback(null);
}

/** The watchdog's thread has this run in the midst of a call that is over its limit. True ends the call. */
function onOverrun(slot: number, stack: string): boolean {
  const call = calls[slot];
  if (!call || (slot === WAITING && !call.watchdog.isOwnStack(stack))) return false;
  calls.length = 0;
  slots.fill(0);
  leaveAsyncContexts();
  setImmediate(() => call.watchdog.halt(call.during, 'was still running', 1, stack));
  return true;
}

function startThread(): void {
  started = true;
  // Only the main thread can be interrupted, and a debugger's pause is no hang.
  if (!isMainThread || debuggerUrl()) return;
  const hook = `reelbot ${randomUUID()}`;
  Reflect.set(globalThis, Symbol.for(hook), onOverrun);
  const workerData: WatchdogData = { slots, hook };
  new Worker(packageFile('dist/host/guards/watchdog-thread.js'), { workerData, execArgv: [] }).unref();
}

/** Ends a call to a bot that does not return. A call costs only a few writes to memory that another thread watches. */
export class Watchdog {
  readonly isOwnStack: (stack: string) => boolean;
  readonly #limitSeconds: number;
  readonly #blame: Blame;

  constructor(limitSeconds: number, blame: Blame, isOwnStack: (stack: string) => boolean) {
    this.#limitSeconds = limitSeconds;
    this.#blame = blame;
    this.isOwnStack = isOwnStack;
    if (!started) startThread();
  }

  call<Result>(during: string, work: () => Result): Result {
    this.#enter(BUSY, during);
    try {
      return work();
    } finally {
      slots[BUSY] = 0;
    }
  }

  async wait<Result>(during: string, promise: Promise<Result>): Promise<Result> {
    const number = this.#enter(WAITING, during);
    const limitMs = WAITING_LIMITS * this.#limitSeconds * 1000;
    const timer = setTimeout(() => this.halt(during, 'was still waiting', WAITING_LIMITS), limitMs);
    timers.add(timer);
    try {
      return await promise;
    } finally {
      clearTimeout(timer);
      timers.delete(timer);
      if (slots[WAITING] === number) slots[WAITING] = 0;
    }
  }

  halt(during: string, doing: string, limits: number, stack?: string): void {
    for (const timer of timers) clearTimeout(timer);
    const deed = `${doing} after ${limits * this.#limitSeconds} s`;
    const broken = new BotRuleError(
      deed,
      "Look for an overloaded machine, or for a loop that never ends. A bot's own definition may raise `limits.callSeconds`.",
    );
    halt(this.#blame(Object.assign(broken, { stack }), during));
  }

  #enter(slot: number, during: string): number {
    calls[slot] = { watchdog: this, during };
    slots[LIMIT_MS] = this.#limitSeconds * 1000;
    callCount = (callCount % 2 ** 30) + 1;
    slots[slot] = callCount;
    return callCount;
  }
}
