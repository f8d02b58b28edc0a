import type { Page } from 'playwright-core';
import { describeError, InputError } from '../../core/errors.ts';
import { withinTime } from '../time-limit.ts';

const LOAD_LIMIT_MS = 10_000;
const RUN_LIMIT_MS = 120_000;
/** A login that is refused loads the page again, and trying it without end would lock the account. */
const MOST_RUNS = { count: 6, withinMs: 120_000 };

/** A user's module that readies a page, such as by logging in. */
export interface SetupModule {
  /** Its file, with the line if an error names one. */
  placeOf(error?: unknown): string;
  run(page: Page): unknown;
}

/** Runs a profile's setup once for each document that a tab loads, and one run at a time in each tab. */
export class PageSetup {
  readonly #module: SetupModule;
  readonly #onAlert: (text: string) => void;
  readonly #work = new Map<Page, Promise<void>>();
  readonly #readied = new WeakMap<Page, number>();
  #runTimes: number[] = [];
  #failure: InputError | undefined;
  #gameSeen = false;

  constructor(module: SetupModule, onAlert: (text: string) => void) {
    this.#module = module;
    this.#onAlert = onAlert;
  }

  watch(page: Page): void {
    const queue = (): void => {
      const before = this.#work.get(page) ?? Promise.resolve();
      this.#work.set(
        page,
        before.then(() => this.#ready(page)),
      );
    };
    page.on('framenavigated', (frame) => frame.parentFrame() || queue()).on('close', () => this.#work.delete(page));
    queue();
  }

  /** Resolves when no run is under way. Until the game has been seen once, a failure ends the start. */
  async settled(): Promise<void> {
    for (let waited: unknown[] = []; [...this.#work.values()].some((work) => !waited.includes(work)); ) {
      waited = [...this.#work.values()];
      await Promise.all(waited);
    }
    if (this.#failure && !this.#gameSeen) throw this.#failure;
  }

  noteGameSeen(): void {
    this.#gameSeen = true;
    this.#runTimes = [];
  }

  async #ready(page: Page): Promise<void> {
    await page.waitForLoadState('load', { timeout: LOAD_LIMIT_MS }).catch(() => {});
    // A page that hangs in its own script never answers.
    const asking = page.evaluate(() => performance.timeOrigin);
    const document = await withinTime(RUN_LIMIT_MS, 'the page', asking).catch(() => null);
    if (document === null || document === this.#readied.get(page) || !/^(https?|file):/.test(page.url())) return;
    this.#readied.set(page, document);
    this.#runTimes = this.#runTimes.filter((at) => performance.now() - at < MOST_RUNS.withinMs);
    if (this.#runTimes.length >= MOST_RUNS.count) {
      const cause = `it has run ${MOST_RUNS.count} times without reaching the game`;
      return this.#fail(cause, 'Check what it logs in with, and that it leaves a page that is ready alone.');
    }
    this.#runTimes.push(performance.now());
    try {
      await withinTime(RUN_LIMIT_MS, 'it', (async () => this.#module.run(page))());
    } catch (error) {
      // A page that went away under it is no fault of the module's.
      if (page.isClosed() || /context was destroyed/.test(describeError(error))) return;
      this.#fail(
        `it failed (${describeError(error)})`,
        'It runs after every load, so have it look before it acts.',
        error,
      );
    }
  }

  #fail(cause: string, nextStep: string, error?: unknown): void {
    this.#failure = new InputError(this.#module.placeOf(error), cause, nextStep);
    if (this.#gameSeen) this.#onAlert(describeError(this.#failure));
  }
}
