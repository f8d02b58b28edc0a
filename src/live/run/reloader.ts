import type { Json } from '../../core/bot.ts';
import { describeError, InputError } from '../../core/errors.ts';
import { sameSize } from '../../core/geometry.ts';
import type { Reload } from '../../core/loop.ts';
import { loadBot } from '../../host/load-bot.ts';
import type { LoadedBot } from '../../host/profile.ts';
import { shareableSettings } from '../../profile/profile.ts';

/** Reads a live run's profile again, and closes each bot that it loaded once that has been replaced. */
export class Reloader {
  /** The one that is running. */
  loaded: LoadedBot;
  readonly #first: LoadedBot;
  readonly #whyRefused: (loaded: LoadedBot) => string | null;
  readonly #note: (message: string) => void;

  constructor(loaded: LoadedBot, whyRefused: (loaded: LoadedBot) => string | null, note: (message: string) => void) {
    this.loaded = loaded;
    this.#first = loaded;
    this.#whyRefused = whyRefused;
    this.#note = note;
  }

  async reload(state: unknown): Promise<Reload | null> {
    if (!this.#first.definition.reloadable) return null;
    const fresh = await this.#loadAgain();
    if (typeof fresh === 'string') {
      this.#note(`The profile was not reloaded, and the run goes on as it was: ${fresh}`);
      return null;
    }
    const { bot, profileHash, settings } = fresh;
    const changed = profileHash !== this.loaded.profileHash;
    await this.close();
    this.loaded = fresh;
    await fresh.warmUp();
    this.#note('Reloaded the profile.');
    const shared = shareableSettings(settings) as unknown as Json;
    return { bot, reloaded: { changed, profileHash, settings: shared, state: state as Json } };
  }

  async close(): Promise<void> {
    if (this.loaded !== this.#first) await this.loaded.close();
  }

  /** The bot as its profile now is, or why the run cannot go on with it. */
  async #loadAgain(): Promise<LoadedBot | string> {
    const fresh = await loadBot(this.#first.file.dir).catch((error) => {
      if (error instanceof InputError) return describeError(error);
      throw error;
    });
    if (typeof fresh === 'string') return fresh;
    const { name, stateVersion } = this.#first.definition;
    const isSameBot = fresh.definition.name === name && fresh.definition.stateVersion === stateVersion;
    const problem =
      isSameBot && sameSize(fresh.bot.size, this.#first.bot.size)
        ? this.#whyRefused(fresh)
        : 'its bot or its size has changed';
    if (!problem) return fresh;
    await fresh.close();
    return problem;
  }
}
