import type { Page } from 'playwright-core';
import { releaseLoggedObjects } from './page-health.ts';
import type { PageSetup } from './page-setup.ts';
import { type BrowserSession, openPage } from './session.ts';

const CONSOLE_CLEAR_MS = 5000;

const showsSite = (page: Page): boolean => /^(https?|file):/.test(page.url());

/** The tabs that the game may be in. In the user's own browser, those are its first tab and all that it opens. */
export class GameTabs {
  readonly session: BrowserSession;
  readonly setup: PageSetup | undefined;
  readonly #own = new Set<Page>();
  readonly #crashed = new WeakSet<Page>();
  readonly #timer = setInterval(() => this.own().forEach(releaseLoggedObjects), CONSOLE_CLEAR_MS).unref();
  /** With no address to go by, the game may be in any of the user's tabs until it is found. */
  #anyTab = false;
  #replacement: Page | undefined;

  constructor(session: BrowserSession, setup: PageSetup | undefined) {
    this.session = session;
    this.setup = setup;
  }

  async open(url: string | undefined): Promise<void> {
    const { context, isUsers } = this.session;
    const opened = url === undefined ? undefined : await openPage(this.session, url);
    this.#anyTab = isUsers && !opened;
    if (!isUsers) context.on('page', (page) => void this.add(page).catch(() => {}));
    const sites = context.pages().filter(showsSite);
    const first = !isUsers ? context.pages() : opened ? [opened] : sites.length === 1 ? sites : [];
    for (const page of first) await this.add(page);
  }

  /** Oldest first. */
  own(): Page[] {
    return [...this.#own].filter((page) => !page.isClosed() && !this.#crashed.has(page));
  }

  searched(): Page[] {
    return this.#anyTab ? this.session.context.pages() : this.own();
  }

  /** The tab to take whole, if it is plain which. */
  newest(): Page | undefined {
    return this.own().findLast(showsSite);
  }

  async add(page: Page): Promise<void> {
    if (this.#own.has(page)) return;
    this.#own.add(page);
    page.on('crash', () => this.#crashed.add(page)).on('close', () => this.#own.delete(page));
    page.on('popup', (popup) => void this.add(popup).catch(() => {}));
    await this.session.adopt(page);
    this.setup?.watch(page);
    for (const other of page.context().pages()) if ((await other.opener()) === page) await this.add(other);
  }

  async foundGameIn(page: Page): Promise<void> {
    this.#anyTab = false;
    await this.add(page);
    await this.setup?.settled();
    this.setup?.noteGameSeen();
  }

  hasCrashed(page: Page): boolean {
    return this.#crashed.has(page);
  }

  /** A tab that answers no capture is as good as crashed. */
  giveUpOn(page: Page): void {
    this.#crashed.add(page);
  }

  /** Opens `url` in a new tab, in place of the game's last one and of any that was opened so before. */
  async replace(spent: Page, url: string): Promise<void> {
    const { context, isUsers } = this.session;
    // The new tab comes first, since closing a window's last tab closes the browser.
    const page = await context.newPage();
    const blank = isUsers ? [] : context.pages().filter((each) => each !== page && each.url() === 'about:blank');
    for (const old of [spent, this.#replacement ?? spent, ...blank]) {
      this.giveUpOn(old);
      old.close().catch(() => {});
    }
    this.#replacement = page;
    await this.add(page);
    await page.goto(url, { waitUntil: 'domcontentloaded' });
  }

  close(): Promise<void> {
    clearInterval(this.#timer);
    return this.session.close();
  }
}
