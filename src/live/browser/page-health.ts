import type { CDPSession, Page } from 'playwright-core';
import { withinTime } from '../time-limit.ts';
import type { Dialogs } from './dialogs/dialogs.ts';
import type { Target } from './target.ts';

/** A page that the browser has put to rest gets a frame a second at best. */
const SLOW_FRAME_MS = 450;
const ANSWER_LIMIT_MS = 5000;
const SLOW_FOR_MS = 5000;

/**
 * Chromium slows a background tab or a minimised window to a frame a second, unless something is filming it. This
 * screencast is a few pixels large and is never acknowledged, so it costs nothing.
 */
export async function keepAwake(session: CDPSession): Promise<void> {
  await session.send('Page.startScreencast', { format: 'jpeg', maxWidth: 16, maxHeight: 16 });
}

/** A worker that never yields never answers, and its calls would pile up. */
const clearing = new WeakSet<object>();

/** While a debugger is attached, the browser keeps every object that a page logs, until the console is cleared. */
export function releaseLoggedObjects(page: Page): void {
  const places: { evaluate(script: string): Promise<unknown> }[] = [...page.frames(), ...page.workers()];
  for (const place of places.filter((one) => !clearing.has(one))) {
    clearing.add(place);
    const done = (): boolean => clearing.delete(place);
    place.evaluate('console.clear()').then(done, done);
  }
}

/** Raises an alert, once a spell, when a page stops drawing or answering, since its picture is then no longer fresh. */
export class Pulse {
  readonly #target: Target;
  readonly #dialogs: Dialogs;
  readonly #onAlert: (text: string) => void;
  #wellAt = performance.now();
  #alerted = false;

  constructor(target: Target, dialogs: Dialogs, onAlert: (text: string) => void) {
    this.#dialogs = dialogs;
    this.#target = target;
    this.#onAlert = onAlert;
  }

  /** Rejects only if the page has gone. */
  async feel(): Promise<void> {
    const frame = this.#target.nextFrame(SLOW_FRAME_MS);
    const answers = await withinTime(ANSWER_LIMIT_MS, 'the page', Promise.allSettled([frame])).catch(() => false);
    if (!answers) this.#alert(`The page has not answered for ${ANSWER_LIMIT_MS / 1000} s, so its picture is frozen`);
    if ((await frame) < SLOW_FRAME_MS) {
      this.#wellAt = performance.now();
      this.#alerted = false;
    } else if (performance.now() - this.#wellAt > SLOW_FOR_MS) {
      this.#alert('The page has all but stopped drawing, so its picture may be stale. Bring its tab to the front');
    }
  }

  /** For a beat that nobody feels, so that the gap is not taken for a slow spell. */
  skip(): void {
    this.#wellAt = performance.now();
  }

  #alert(text: string): void {
    // A page that waits for an answer is well.
    if (this.#dialogs.heldUp(this.#target.page, this.#wellAt)) {
      this.#wellAt = performance.now();
      return;
    }
    if (!this.#alerted) this.#onAlert(text);
    this.#alerted = true;
  }
}
