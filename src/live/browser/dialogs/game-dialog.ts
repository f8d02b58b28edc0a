import type { CDPSession, Dialog, Page } from 'playwright-core';
import type { UserInput } from '../../../core/actions.ts';
import type { Key } from '../../../core/keys.ts';
import { withoutUrlSecrets } from '../../../core/secrets.ts';
import { effectOf, keysOfAnswer } from './answer.ts';
import { type Answerer, type Dialogs, isQuestion } from './dialogs.ts';

/** A bot's question is then cancelled. A person's stays open, with an alert in case nobody is there. */
const PATIENCE_MS = { bot: 10_000, person: 60_000 };
const LONGEST_QUOTE = 80;

export interface GameDialogListener {
  onOpened(): void;
  /** With the keys that give the answer, if a person gave one. */
  onClosed(keys: UserInput[]): void;
  onAlert(text: string): void;
}

interface OpenDialog {
  dialog: Dialog;
  answerer: Answerer;
  timer: NodeJS.Timeout;
  /** A prompt's own text is selected, so the first key replaces it. */
  typed?: string;
  isAnsweredHere?: boolean;
}

const quoted = (dialog: Dialog): string =>
  JSON.stringify([...withoutUrlSecrets(dialog.message())].slice(0, LONGEST_QUOTE).join(''));

/** The dialog that is open in the game's tab, if any. The page runs nothing and answers nothing until it is closed. */
export class GameDialog {
  readonly #listener: GameDialogListener;
  readonly #waiting = new Set<() => void>();
  #open: OpenDialog | undefined;
  #unfollow: (() => void) | undefined;

  /** The session must have its Page domain enabled. Playwright does not tell what the answer was. */
  constructor(session: CDPSession, listener: GameDialogListener) {
    this.#listener = listener;
    session.on('Page.javascriptDialogClosed', ({ result, userInput }) => this.#closed(result, userInput));
  }

  get current(): Dialog | undefined {
    return this.#open?.dialog;
  }

  follow(dialogs: Dialogs, page: Page): void {
    this.#unfollow = dialogs.follow(page, (dialog, answerer) => {
      const timer = setTimeout(() => this.#tireOfWaiting(), PATIENCE_MS[answerer]).unref();
      this.#open = { dialog, answerer, timer };
      this.#listener.onOpened();
      for (const wake of this.#waiting) wake();
    });
  }

  async end(): Promise<void> {
    this.#unfollow?.();
    clearTimeout(this.#open?.timer);
    if (this.#open?.answerer === 'bot') await this.#answer(this.#open, false);
  }

  /** Gives undefined, and waits no longer, once a dialog is open. If one is already, the work is not begun. */
  unlessOpen<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    return new Promise((resolve, reject) => {
      const wake = (): void => resolve(undefined);
      if (this.#open) return wake();
      this.#waiting.add(wake);
      work()
        .then(resolve, reject)
        .finally(() => this.#waiting.delete(wake));
    });
  }

  /** Throws if a dialog is open, unless all of these keys answer it. */
  checkTakes(keys?: Key[]): void {
    const dialog = this.current;
    if (!dialog || keys?.every((key) => effectOf(key, dialog))) return;
    throw new Error(`the game is asking ${quoted(dialog)}; press Enter to accept, or Escape to cancel`);
  }

  async press(key: Key): Promise<void> {
    this.checkTakes([key]);
    const open = this.#open as OpenDialog;
    const effect = effectOf(key, open.dialog);
    open.timer.refresh();
    if (effect === 'accept' || effect === 'cancel') await this.#answer(open, effect === 'accept');
    else if (effect === 'erase') open.typed = [...(open.typed ?? '')].slice(0, -1).join('');
    else if (effect?.types) open.typed = (open.typed ?? '') + effect.types;
  }

  async #answer(open: OpenDialog, accepts: boolean): Promise<void> {
    const { dialog, typed = dialog.defaultValue() } = open;
    open.isAnsweredHere = true;
    await (accepts ? dialog.accept(typed) : dialog.dismiss());
  }

  #tireOfWaiting(): void {
    const open = this.#open as OpenDialog;
    const asked = `The game asked ${quoted(open.dialog)}`;
    if (open.answerer === 'person') {
      this.#listener.onAlert(`${asked}, and stands still until that is answered in its browser`);
      return;
    }
    this.#listener.onAlert(
      `${asked}, which was cancelled after ${PATIENCE_MS.bot / 1000} s. Have the bot press Enter to accept it, or Escape to cancel it`,
    );
    this.#answer(open, false).catch(() => {});
  }

  #closed(accepted: boolean, text: string): void {
    if (!this.#open) return;
    const { dialog, timer, isAnsweredHere } = this.#open;
    clearTimeout(timer);
    this.#open = undefined;
    this.#listener.onClosed(isAnsweredHere || !isQuestion(dialog) ? [] : keysOfAnswer(dialog, accepted, text));
  }
}
