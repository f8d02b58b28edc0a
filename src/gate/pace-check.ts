import { isAction } from '../core/actions.ts';
import type { Bot } from '../core/bot.ts';
import type { Observer, Step } from '../core/loop.ts';
import type { Recording } from '../recording/recording.ts';

/** A bot that looks this seldom can be later, live, than an approved window allows. */
const SLOW_MS = 500;

/** Replay gives a bot every recorded frame, however seldom it asks, so a slow pace would go unseen. */
export class PaceCheck implements Observer {
  warning: string | null = null;
  readonly #recording: Recording;
  readonly #bot: Bot;
  #stateBefore: unknown;

  constructor(recording: Recording, bot: Bot) {
    this.#recording = recording;
    this.#bot = bot;
  }

  onStep({ readings, effects, state }: Step): void {
    const before = this.#stateBefore;
    this.#stateBefore = state;
    if (this.warning || before === undefined || !readings || !effects.some(isAction)) return;
    const { dir, durationMs, frameCount } = this.#recording;
    const [{ intervalMs }, recordedMs] = [this.#bot.pace(before), Math.round(durationMs / frameCount)];
    if (intervalMs < SLOW_MS || intervalMs < 2 * recordedMs) return;
    this.warning = `The bot asks for a frame every ${intervalMs} ms, and ${dir} has one every ${recordedMs} ms. Live it will see fewer, and may act later or not at all.`;
  }
}
