import { sleep, withinTime } from '../time-limit.ts';
import type { InputDevice } from './device.ts';

/** How long a game has to acknowledge one thing that was sent. */
export const SEND_LIMIT_MS = 3000;
/** Longer than a frame of a game that polls its input 15 times a second, which must see both a press and its end. */
export const POLL_MS = 80;
export const MOUSE = 'mouse';
/** As most systems are set. */
const REPEAT = { afterMs: 500, everyMs: 33 };

/** Waits for `ms`, and for one of the game's frames if that takes longer. */
export async function forOneFrame(device: InputDevice, ms: number): Promise<void> {
  const frame = device.nextFrame && withinTime(SEND_LIMIT_MS, 'a frame', device.nextFrame()).catch(() => {});
  await Promise.all([sleep(ms), frame]);
}

/** The keys and the button that are down, by name, each with the way to let it go. */
export class HeldInput {
  readonly #down = new Map<string, { device: InputDevice; release(): Promise<void> }>();
  readonly #resting = new Map<string, Promise<void>>();
  #repeating: { name: string; stop: AbortController } | undefined;

  has(name: string): boolean {
    return this.#down.has(name);
  }

  /** Comes before the press is sent, since one that gets no answer may still land. */
  add(name: string, device: InputDevice, release: () => Promise<void>): void {
    this.#down.set(name, { device, release });
  }

  stopRepeating(): void {
    this.#repeating?.stop.abort();
  }

  /** Has this key repeat for `forMs` at most, so that a tap which a slow game draws out is still one tap. */
  repeat(name: string, forMs: number, send: () => Promise<void> | undefined): void {
    if (forMs <= REPEAT.afterMs) return;
    const [stop, endAt] = [new AbortController(), performance.now() + forMs];
    this.#repeating = { name, stop };
    const go = async (): Promise<void> => {
      await sleep(REPEAT.afterMs, stop.signal);
      while (!stop.signal.aborted && performance.now() < endAt)
        await Promise.all([send(), sleep(REPEAT.everyMs, stop.signal)]);
    };
    // A game that takes no more keys gets no more repeats.
    go().catch(() => {});
  }

  /** Resolves when the game has had time to see that this is up. */
  async rested(name: string): Promise<void> {
    await this.#resting.get(name);
    this.#resting.delete(name);
  }

  /** Without `rests`, it may be pressed again at once. */
  async release(name: string, rests = true): Promise<void> {
    const held = this.#down.get(name);
    if (!held) return;
    this.#down.delete(name);
    if (this.#repeating?.name === name) this.stopRepeating();
    await withinTime(SEND_LIMIT_MS, 'letting go', held.release());
    if (rests) this.#resting.set(name, forOneFrame(held.device, POLL_MS));
  }

  /** The last pressed goes first. A game that has gone cannot be told, and holds nothing. */
  async releaseAll(names: string[] = [...this.#down.keys()]): Promise<void> {
    await Promise.allSettled(names.toReversed().map((name) => this.release(name)));
  }
}
