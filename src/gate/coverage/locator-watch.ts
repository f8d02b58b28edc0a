import { isAction } from '../../core/actions.ts';
import type { Bot, Readings } from '../../core/bot.ts';

/** A little noise or another font can take this much off a score. */
const THIN_MARGIN = 0.1;

export interface WeakMatch {
  locator: string;
  recording: string;
  score: number;
  leastScore: number;
}

/** Notes which of a script's locators are ever found, and how well. */
export class LocatorWatch {
  readonly bot: Bot;
  readonly #leastScores: Record<string, number | null>;
  readonly #found = new Set<string>();
  /** Since the last action. A thing that fades in scores low at first, so only its best counts. */
  readonly #best = new Map<string, number>();
  readonly #weakest = new Map<string, WeakMatch>();
  #recording = '';

  constructor(bot: Bot) {
    this.#leastScores = bot.script?.leastScores ?? {};
    const step: Bot['step'] = (state, input) => {
      if (input.kind === 'frame') this.#note(input.readings);
      const next = bot.step(state, input);
      if (next.effects.some(isAction)) this.#settle();
      return next;
    };
    this.bot = { ...bot, step };
  }

  begin(recording: string): void {
    this.#settle();
    this.#recording = recording;
  }

  results(): { locators: number; unfoundLocators: string[]; weakMatches: WeakMatch[] } {
    this.#settle();
    const names = Object.keys(this.#leastScores);
    const unfoundLocators = names.filter((name) => !this.#found.has(name));
    return { locators: names.length, unfoundLocators, weakMatches: [...this.#weakest.values()] };
  }

  #note(readings: Readings): void {
    for (const [name, { value, score, source }] of Object.entries(readings)) {
      if (value === null) continue;
      this.#found.add(name);
      // Between searches, words are only followed, and were not scored.
      if (source !== 'ocr' || score < 1) this.#best.set(name, Math.max(score, this.#best.get(name) ?? 0));
    }
  }

  #settle(): void {
    for (const [locator, exact] of this.#best) {
      const [score, leastScore] = [Math.round(100 * exact) / 100, this.#leastScores[locator] ?? null];
      const limit = leastScore === null ? 0 : leastScore + Math.min(THIN_MARGIN, (1 - leastScore) / 2);
      if (leastScore !== null && score < (this.#weakest.get(locator)?.score ?? limit))
        this.#weakest.set(locator, { locator, recording: this.#recording, score, leastScore });
    }
    this.#best.clear();
  }
}
