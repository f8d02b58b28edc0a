import { join } from 'node:path';
import type { Bot } from '../../core/bot.ts';
import type { Step } from '../../core/loop.ts';
import { writeJsonDurably } from '../../files/durable.ts';

const METRICS_VERSION = 1;
const METRICS_FILE = 'metrics.json';

/** Keeps a bot's running totals in the session folder. They are written as they change, so a crash loses none. */
export class MetricsFile {
  readonly #path: string;
  readonly #name: string;
  readonly #bot: Bot;
  #written = '';

  constructor(dir: string, name: string, bot: Bot) {
    this.#path = join(dir, METRICS_FILE);
    this.#name = name;
    this.#bot = bot;
  }

  onStep({ state, input }: Step): void {
    const metrics = this.#bot.metrics?.(state);
    if (!metrics || JSON.stringify(metrics) === this.#written) return;
    this.#written = JSON.stringify(metrics);
    writeJsonDurably(this.#path, { version: METRICS_VERSION, bot: this.#name, updated_ms: input.ms, metrics });
  }
}
