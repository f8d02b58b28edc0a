import type { EventEmitter } from 'node:events';
import type { BrowserContext, Dialog, Page } from 'playwright-core';

export type Answerer = 'person' | 'bot';
type Follower = (dialog: Dialog, answerer: Answerer) => void;

export interface DialogOptions {
  /** There is a window, or the browser is the user's own. */
  hasPerson: boolean;
  /** A bot plays the game. */
  acts: boolean;
  isGames(page: Page): boolean;
}

/** The others have only one answer that lets the game go on. */
export const isQuestion = (dialog: Dialog): boolean => /^(confirm|prompt)$/.test(dialog.type());

/**
 * Decides who answers each of the browser's own dialogs, and closes those that nobody would. With no listener,
 * Playwright closes the dialogs of every tab, and even agrees to leave a page with unsaved work.
 */
export class Dialogs {
  readonly #options: DialogOptions;
  readonly #leftOpen = new Map<Dialog, Answerer>();
  readonly #followers = new Map<Page, Follower>();
  readonly #closedAt = new WeakMap<Page, number>();
  #isPersonsTurn = false;

  constructor(context: BrowserContext, options: DialogOptions) {
    this.#options = options;
    context.on('dialog', (dialog) => this.#assign(dialog));
    context.on('dialogclosed', (dialog) => {
      const page = dialog.page();
      if (this.#leftOpen.delete(dialog) && page) this.#closedAt.set(page, performance.now());
    });
  }

  /** The person answers all meanwhile, as when they log in for a bot. */
  async leaveToPerson(work: () => Promise<void>): Promise<void> {
    this.#isPersonsTurn = true;
    await work().finally(() => (this.#isPersonsTurn = false));
    for (const dialog of [...this.#leftOpen.keys()]) this.#assign(dialog);
  }

  /** Tells of each dialog that is left open in the game's tab, until the returned function is called. */
  follow(page: Page, follower: Follower): () => void {
    this.#followers.set(page, follower);
    for (const [dialog, answerer] of this.#leftOpen) if (dialog.page() === page) follower(dialog, answerer);
    return () => this.#followers.get(page) === follower && this.#followers.delete(page);
  }

  /** Whether a dialog has held the page up at any time since then, on the `performance.now()` clock. */
  heldUp(page: Page, since: number = performance.now()): boolean {
    const isOpen = [...this.#leftOpen.keys()].some((dialog) => dialog.page() === page);
    return !page.isClosed() && (isOpen || (this.#closedAt.get(page) ?? 0) > since);
  }

  #assign(dialog: Dialog): void {
    const { hasPerson, acts, isGames } = this.#options;
    const page = dialog.page();
    // A profile's setup may listen for itself.
    if (!page || !isGames(page) || (page as unknown as EventEmitter).listenerCount('dialog') > 0) return;
    const follower = this.#followers.get(page);
    const isPersons = hasPerson && (!acts || this.#isPersonsTurn);
    if (isPersons || (acts && follower && isQuestion(dialog))) {
      const answerer = isPersons ? 'person' : 'bot';
      this.#leftOpen.set(dialog, answerer);
      follower?.(dialog, answerer);
    } else (dialog.type() === 'beforeunload' ? dialog.accept() : dialog.dismiss()).catch(() => {});
  }
}
