import { readFileSync } from 'node:fs';
import type { Frame, JSHandle } from 'playwright-core';
import { describeError } from '../../core/errors.ts';
import { packageFile } from '../../core/package-file.ts';
import { sleep, withinTime } from '../time-limit.ts';
import type { Held, Sampler } from './sampler.page.ts';

const SAMPLER_BUNDLE = packageFile('dist/live/truth/sampler.bundle.js');
const DRAIN_MS = 200;
const ANSWER_LIMIT_MS = 5000;

interface Load {
  sampler: JSHandle<Sampler>;
  held: Held[];
  current: Held[];
  /** From the page's clock to this process's, by the quickest round trip so far. */
  clock: { offsetMs: number; tripMs: number };
}

/** Keeps a sampler running in the game's frame, through reloads, and gathers what it saw. None of it is journalled. */
export class TruthFeed {
  /** The first thing that the user's function threw. */
  error: string | null = null;
  readonly #script: string;
  readonly #gameFrame: () => Promise<Frame | null>;
  readonly #loads: Load[] = [];
  readonly #following: Promise<void>;
  #load: Load | null = null;
  #stopped = false;

  /** `bundle` defines `truthModule`, the exports of the user's module. */
  constructor(bundle: string, gameFrame: () => Promise<Frame | null>) {
    this.#script = `(() => { ${readFileSync(SAMPLER_BUNDLE, 'utf8')}\n${bundle}\nreturn new pageScript.Sampler(truthModule.default); })()`;
    this.#gameFrame = gameFrame;
    this.#following = this.#follow();
  }

  /** All that was seen, on the `performance.now()` clock of this process. */
  async stop(): Promise<Held[]> {
    this.#stopped = true;
    await this.#following;
    return this.#loads.flatMap(({ held, current, clock: { offsetMs } }) =>
      [...held, ...current].map((one) => ({ ...one, fromMs: one.fromMs + offsetMs, toMs: one.toMs + offsetMs })),
    );
  }

  async #follow(): Promise<void> {
    for (let isLast = false; !isLast; ) {
      isLast = this.#stopped;
      await withinTime(ANSWER_LIMIT_MS, 'the page', this.#drain()).catch((error) => {
        if (this.#loads.length === 0) this.error ??= describeError(error);
        this.#load = null;
      });
      if (!isLast) await sleep(DRAIN_MS);
    }
  }

  async #drain(): Promise<void> {
    if (!this.#load) {
      const sampler = await (await this.#gameFrame())?.evaluateHandle<Sampler>(this.#script);
      if (!sampler) return;
      this.#load = { sampler, held: [], current: [], clock: { offsetMs: 0, tripMs: Number.POSITIVE_INFINITY } };
      this.#loads.push(this.#load);
    }
    const [load, askedMs] = [this.#load, performance.now()];
    const { nowMs, ended, current, error } = await load.sampler.evaluate((sampler) => sampler.drain());
    const tripMs = performance.now() - askedMs;
    if (tripMs < load.clock.tripMs) load.clock = { offsetMs: askedMs + tripMs / 2 - nowMs, tripMs };
    load.held.push(...ended);
    load.current = current;
    this.error ??= error;
  }
}
