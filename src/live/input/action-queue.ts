import { type Action, type ActionResult, tapsOf } from '../../core/actions.ts';
import type { Size } from '../../core/geometry.ts';
import { Attempt, lateness } from './attempt.ts';
import type { InputDevice } from './device.ts';
import { HeldInput } from './held-input.ts';

/** Far more than any game takes before they expire. */
const MOST_WAITING = 1000;

export interface QueueOptions {
  /** The size that actions' points are for. */
  size: Size;
  /** Null while the game cannot be reached. */
  device(): InputDevice | null;
  nowMs(): number;
  onResult(result: ActionResult): void;
}

/** Sends actions one at a time and in order. Each gets exactly one result, and none is ever tried twice. */
export class ActionQueue {
  readonly #options: QueueOptions;
  readonly #held = new HeldInput();
  /** In order, so the first is under way. */
  readonly #open = new Set<{ action: Action; stop: AbortController }>();
  #last: Promise<void> = Promise.resolve();

  constructor(options: QueueOptions) {
    this.#options = options;
  }

  add(action: Action): void {
    const { onResult } = this.#options;
    if (this.#open.size >= MOST_WAITING) {
      onResult({ id: action.id, status: 'blocked', reason: `${MOST_WAITING} actions were waiting already` });
      return;
    }
    for (const earlier of this.#open) if (tapsOf(earlier.action)) earlier.stop.abort('another action came');
    const entry = { action, stop: new AbortController() };
    this.#open.add(entry);
    this.#then(async () => {
      const outcome = await this.#try(action, entry.stop.signal);
      this.#open.delete(entry);
      onResult({ id: action.id, ...outcome });
    });
  }

  /** Drops what waits, cuts short what is under way, and lets go of all that is held. Actions in `spared` go on. */
  abort(reason: string, spared: readonly Action[] = []): void {
    for (const { action, stop } of this.#open) if (!spared.includes(action)) stop.abort(reason);
    this.#then(() => this.#held.releaseAll());
  }

  /** Resolves when all that has been added so far has its result. */
  settled(): Promise<void> {
    return this.#last;
  }

  #then(work: () => Promise<void>): void {
    this.#last = this.#last.then(work);
  }

  async #try(action: Action, signal: AbortSignal): Promise<Omit<ActionResult, 'id'>> {
    const { size, nowMs } = this.#options;
    // Letting go late is better than never.
    const dropped = signal.aborted ? String(signal.reason) : action.kind !== 'keyUp' && lateness(action, nowMs());
    if (dropped) return { status: 'expired', reason: dropped };
    const device = this.#options.device();
    if (!device) return { status: 'blocked', reason: 'the game is being found again' };
    return new Attempt(action, { device, held: this.#held, size, nowMs, signal }).run();
  }
}
