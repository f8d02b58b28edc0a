import type { Action } from '../../core/actions.ts';
import type { Bot, Input, Json, Stop } from '../../core/bot.ts';
import { describeError, InputError } from '../../core/errors.ts';
import { sameSize } from '../../core/geometry.ts';
import type { CaptureRequest, Observer, Step, World } from '../../core/loop.ts';
import { whyNotActing } from '../../gate/pass-rules.ts';
import { loadBot } from '../../host/load-bot.ts';
import type { LoadedBot } from '../../host/profile.ts';
import { shareableSettings } from '../../profile/profile.ts';

/**
 * On a `reload` command, reads the profile again between two steps. The bot's state carries over. It stands between
 * the world and the loop, so that the new profile is journalled with the command.
 */
export class Reloader implements World, Observer {
  readonly isRealTime: boolean = true;
  /** The bot to run. Its methods are replaced in place. */
  readonly bot: Bot;
  loaded: LoadedBot;
  readonly #first: LoadedBot;
  readonly #world: World;
  readonly #needsPass: boolean;
  readonly #note: (message: string) => void;
  #state: unknown;

  constructor(loaded: LoadedBot, world: World, needsPass: boolean, note: (message: string) => void) {
    this.bot = { ...loaded.bot };
    this.loaded = loaded;
    this.#first = loaded;
    this.#world = world;
    this.#needsPass = needsPass;
    this.#note = note;
  }

  async next(request: CaptureRequest): Promise<Input | null> {
    const input = await this.#world.next(request);
    if (input?.kind !== 'command' || input.command.name !== 'reload' || !this.#first.definition.reloadable)
      return input;
    const before = this.loaded;
    const problem = await this.#reload();
    this.#note(
      problem ? `The profile was not reloaded, and the run goes on as it was: ${problem}` : 'Reloaded the profile.',
    );
    if (problem) return input;
    const { profileHash, settings } = this.loaded;
    const reloaded = {
      changed: profileHash !== before.profileHash,
      profileHash,
      settings: shareableSettings(settings) as unknown as Json,
      state: (this.#state ?? this.bot.init()) as Json,
    };
    return { ...input, reloaded };
  }

  perform(effect: Action | Stop): void {
    this.#world.perform(effect);
  }

  onStep({ state }: Step): void {
    this.#state = state;
  }

  async close(): Promise<void> {
    if (this.loaded !== this.#first) await this.loaded.close();
  }

  /** Returns why it could not be done, if so. */
  async #reload(): Promise<string | null> {
    const fresh = await loadBot(this.#first.file.dir).catch((error) => {
      if (error instanceof InputError) return describeError(error);
      throw error;
    });
    if (typeof fresh === 'string') return fresh;
    const { name, stateVersion } = this.#first.definition;
    const isSameBot = fresh.definition.name === name && fresh.definition.stateVersion === stateVersion;
    const problem =
      isSameBot && sameSize(fresh.bot.size, this.bot.size)
        ? this.#needsPass && whyNotActing(fresh)
        : 'its bot or its size has changed';
    if (problem) {
      await fresh.close();
      return problem;
    }
    await this.close();
    this.loaded = fresh;
    await fresh.warmUp();
    Object.assign(this.bot, fresh.bot);
    return null;
  }
}
