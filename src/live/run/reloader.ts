import type { Bot, Input } from '../../core/bot.ts';
import { describeError, InputError } from '../../core/errors.ts';
import { sameSize } from '../../core/geometry.ts';
import type { Observer } from '../../core/loop.ts';
import { whyNotActing } from '../../gate/settle-pass.ts';
import { type LoadedBot, loadBot } from '../../host/load-bot.ts';

/** On a `reload` command, reads the profile again between two steps. The bot's state carries over. */
export class Reloader implements Observer {
  /** The bot to run. Its methods are replaced in place. */
  readonly bot: Bot;
  readonly #first: LoadedBot;
  readonly #needsPass: boolean;
  readonly #note: (message: string) => void;
  #reloaded: LoadedBot | undefined;

  constructor(loaded: LoadedBot, needsPass: boolean, note: (message: string) => void) {
    this.bot = loaded.definition.reloadable ? { ...loaded.bot } : loaded.bot;
    this.#first = loaded;
    this.#needsPass = needsPass;
    this.#note = note;
  }

  async onInput(input: Input): Promise<void> {
    if (input.kind !== 'command' || input.command.name !== 'reload' || !this.#first.definition.reloadable) return;
    let problem: string | null;
    try {
      problem = await this.#takeUp(await loadBot(this.#first.file.dir));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problem = describeError(error);
    }
    this.#note(
      problem ? `The profile was not reloaded, and the run goes on as it was: ${problem}` : 'Reloaded the profile.',
    );
  }

  async close(): Promise<void> {
    await this.#reloaded?.close();
  }

  async #takeUp(fresh: LoadedBot): Promise<string | null> {
    const isSameGame = fresh.definition.name === this.#first.definition.name && sameSize(fresh.bot.size, this.bot.size);
    const problem = isSameGame ? this.#needsPass && whyNotActing(fresh) : 'its bot or its size has changed';
    if (problem) {
      await fresh.close();
      return problem;
    }
    await this.close();
    this.#reloaded = fresh;
    await fresh.warmUp();
    Object.assign(this.bot, fresh.bot);
    return null;
  }
}
