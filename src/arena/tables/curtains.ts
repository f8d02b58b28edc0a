// What a site puts between the player and the tables, which go on behind it.
import type { Rect } from '../../core/geometry.ts';
import type { Settings } from './options.ts';

export type Curtain = 'lobby' | 'question';

export const CURTAIN_WORDS = {
  lobby: { title: 'Choose your room', button: 'Enter tables' },
  question: { title: 'Are you still there?', button: 'Continue' },
};
export const CURTAIN_TITLE: Rect = { x: 470, y: 280, width: 340, height: 56 };
export const CURTAIN_BUTTON: Rect = { x: 540, y: 370, width: 200, height: 56 };

/** `toMs` is infinite until its button is clicked. */
export interface Drawn {
  curtain: Curtain;
  fromMs: number;
  toMs: number;
}

export class Curtains {
  readonly #settings: Settings;
  readonly #drawn: Drawn[] = [];

  constructor(settings: Settings) {
    this.#settings = settings;
    this.arrive(0);
    if (!settings.lobby) this.#askAfter(0);
  }

  /** A page has been loaded. */
  arrive(ms: number): void {
    if (!this.#settings.lobby) return;
    const last = this.#drawn.at(-1);
    if (last && last.fromMs > ms) this.#drawn.pop();
    else if (last) last.toMs = Math.min(last.toMs, ms);
    this.#drawn.push({ curtain: 'lobby', fromMs: ms, toMs: Number.POSITIVE_INFINITY });
  }

  lift(ms: number): void {
    this.#drawn[this.#drawn.length - 1].toMs = ms;
    this.#askAfter(ms);
  }

  at(ms: number): Curtain | null {
    return this.#drawn.findLast(({ fromMs, toMs }) => fromMs <= ms && ms < toMs)?.curtain ?? null;
  }

  between(fromMs: number, toMs: number): Drawn[] {
    return this.#drawn.filter((drawn) => drawn.fromMs < toMs && drawn.toMs > fromMs);
  }

  #askAfter(ms: number): void {
    const waitMs = this.#settings.askEverySeconds * 1000;
    if (waitMs > 0) this.#drawn.push({ curtain: 'question', fromMs: ms + waitMs, toMs: Number.POSITIVE_INFINITY });
  }
}
