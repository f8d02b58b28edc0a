import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import type { Action, ActionStatus, PageEvent } from '../../core/bot.ts';
import { describeError, InputError } from '../../core/errors.ts';
import type { Size } from '../../core/geometry.ts';
import { urlWithoutSecrets } from '../../core/secrets.ts';
import type { PageSettings } from '../../profile/profile.ts';
import type { Capture, Preview, RegionsAt, Stage, StageListener } from '../stage.ts';
import { withinTime } from '../time-limit.ts';
import { Attachment } from './attachment.ts';
import { findTarget } from './find-target.ts';
import { type BrowserSession, openPage, openSession, type SessionOptions } from './session.ts';

const FIND_LIMIT_MS = 30_000;
const ATTACH_LIMIT_MS = 20_000;
const RECOVERY_LIMIT_MS = 600_000;
const RECOVERY_PAUSE_MS = 2000;
/** Playwright's calls fail a moment before it says whether the tab crashed, closed or only moved on. */
const CAUSE_WAIT_MS = 100;

export interface BrowserStageOptions extends SessionOptions {
  url?: string;
  page: PageSettings;
  /** The size that a user's clicks are journalled at. Without one, it is the canvas's own. */
  size?: Size;
  /** The regions in which readback must agree with the screen. */
  checked: RegionsAt;
  /** Gives the user time to log in and open the game. */
  beforeStart?(): Promise<void>;
  /** Take a closed tab or browser as the end, and do not open another. */
  endWhenClosed?: boolean;
  /** Send `audio` signals. */
  hears?: boolean;
}

/** A game in a browser, which is found again after a reload, a crash or a closed window. */
export class BrowserStage implements Stage {
  /** The page's address when the game was found, which is after any login. */
  url = '';
  readonly #options: BrowserStageOptions;
  readonly #crashed = new WeakSet<Page>();
  #session: BrowserSession;
  #page: Page | undefined;
  #attachment: Attachment | null = null;
  #listener: StageListener | undefined;
  #canvasSize: Size = { width: 1, height: 1 };
  #method = '';
  #closed = false;

  private constructor(session: BrowserSession, options: BrowserStageOptions) {
    this.#session = session;
    this.#options = options;
  }

  static async open(options: BrowserStageOptions): Promise<BrowserStage> {
    let stage: BrowserStage | undefined;
    const onSound = (levels: number[]): void => {
      if (stage) stage.#listener?.signal({ kind: 'audio', levels });
    };
    const hearing = options.hears ? { ...options, onSound } : options;
    stage = new BrowserStage(await openSession(hearing), hearing);
    try {
      await stage.#start();
      return stage;
    } catch (error) {
      await stage.close();
      throw error;
    }
  }

  listen(listener: StageListener): void {
    this.#listener = listener;
    this.#attachment?.watch();
  }

  async capture(regionsAt: RegionsAt): Promise<Capture> {
    const attachment = this.#attached();
    const capture = await attachment.camera.capture(regionsAt);
    if (attachment !== this.#attachment) throw new Error('the page changed during the capture');
    this.#canvasSize = capture.frame.size;
    return capture;
  }

  async preview(): Promise<Preview> {
    return this.#attached().camera.preview();
  }

  async perform(action: Action, size: Size, inTime: () => boolean): Promise<ActionStatus> {
    return (await this.#attachment?.perform(action, size, inTime)) ?? 'blocked';
  }

  reopen(): void {
    // A tab that answers no capture is as good as crashed.
    if (this.#attachment) this.#crashed.add(this.#attachment.target.page);
    void this.#recover();
  }

  processIds(): Promise<number[]> {
    return this.#session.processIds();
  }

  async close(): Promise<void> {
    this.#closed = true;
    if (this.#attachment) await withinTime(RECOVERY_PAUSE_MS, 'letting go', this.#attachment.end()).catch(() => {});
    await this.#session.close();
  }

  #attached(): Attachment {
    if (!this.#attachment) throw new Error('the game is being found again');
    return this.#attachment;
  }

  #tell(event: PageEvent): void {
    this.#listener?.signal({ kind: 'page', event });
  }

  async #start(): Promise<void> {
    const { url, cdp, beforeStart, page: settings } = this.#options;
    const opened = url === undefined ? undefined : await openPage(this.#session, url);
    // While a listener is there, Playwright leaves a login's dialogs for the user to answer.
    const leaveOpen = (): void => {};
    this.#session.context.on('dialog', leaveOpen);
    await beforeStart?.();
    this.#session.context.off('dialog', leaveOpen);
    // A login may open the game in another tab. In the user's own browser, other tabs are none of our business.
    const pages = (): Page[] => (cdp && opened ? [opened] : this.#session.context.pages());
    if (await this.#attach(pages)) return;
    const what = settings.canvas ? `nothing visible matches "${settings.canvas}"` : 'it has no visible canvas';
    const nextStep =
      'Open the game before starting (run without --headless to log in), or set page.canvas in the profile.';
    throw new InputError(urlWithoutSecrets(url ?? '') ?? 'The page', what, nextStep);
  }

  async #attach(pages: () => Page[]): Promise<boolean> {
    const { page: settings, checked, size, cdp } = this.#options;
    const target = await findTarget(() => (this.#closed ? [] : pages()), settings.canvas ?? 'canvas', FIND_LIMIT_MS);
    if (!target) return false;
    const { page } = target;
    if (page !== this.#page) page.on('crash', () => this.#crashed.add(page));
    this.#page = page;
    if (cdp && settings.viewport) await page.setViewportSize(settings.viewport);
    await page.bringToFront();
    await this.#session.adopt(page);
    const attaching = Attachment.to(target, {
      page: settings,
      checked,
      onMethod: (method, reason) => this.#noteMethod(`Capturing by ${method}${reason ? `, as ${reason}` : ''}.`),
      onMoved: () => this.#tell('moved'),
      onSettled: () => this.#tell('ready'),
      onGone: () => void this.#recover(),
      onUserClick: ({ x, y }) => {
        const { width, height } = size ?? this.#canvasSize;
        this.#listener?.signal({ kind: 'userClick', x: Math.round(x * width), y: Math.round(y * height) });
      },
    });
    const attachment = await withinTime(ATTACH_LIMIT_MS, 'the first look at the canvas', attaching);
    this.url = page.url();
    await this.#session.saveLogin();
    this.#attachment = attachment;
    return true;
  }

  #noteMethod(message: string): void {
    if (message !== this.#method) this.#options.onNote(message);
    this.#method = message;
  }

  async #recover(): Promise<void> {
    const attachment = this.#attachment;
    if (!attachment || this.#closed) return;
    this.#attachment = null;
    void attachment.end();
    await sleep(CAUSE_WAIT_MS);
    const { page } = attachment.target;
    const cause = this.#crashed.has(page)
      ? 'crashed'
      : page.isClosed() || !this.#session.isOpen()
        ? 'closed'
        : 'reloaded';
    this.#tell(cause);
    if (cause === 'closed' && this.#options.endWhenClosed) {
      this.#listener?.signal({ kind: 'command', command: { name: 'stop', reason: 'the browser was closed' } });
      return;
    }
    const giveUpAt = performance.now() + RECOVERY_LIMIT_MS;
    let problem = '';
    for (let attempt = 0; !this.#closed && performance.now() < giveUpAt; attempt++) {
      try {
        await this.#findAgain(cause !== 'reloaded' || attempt > 0);
        return;
      } catch (error) {
        problem = describeError(error);
        await sleep(RECOVERY_PAUSE_MS, undefined, { ref: false });
      }
    }
    this.#listener?.lost(`the game could not be found again in ${RECOVERY_LIMIT_MS / 60_000} minutes (${problem})`);
  }

  async #findAgain(inNewTab: boolean): Promise<void> {
    const page = inNewTab ? await this.#replaceTab() : (this.#page as Page);
    if (!(await this.#attach(() => (page.isClosed() ? [] : [page])))) throw new Error('the canvas did not come back');
    this.#tell('ready');
    this.#attachment?.watch();
  }

  async #replaceTab(): Promise<Page> {
    if (!this.#session.isOpen()) this.#session = await openSession(this.#options);
    if (this.#closed) await this.#session.close();
    const { context } = this.#session;
    // The new tab comes first, since closing a window's last tab closes the browser.
    const page = await context.newPage();
    const spent = [
      this.#page,
      ...(this.#options.cdp ? [] : context.pages().filter((each) => each !== page && each.url() === 'about:blank')),
    ];
    for (const old of spent) void old?.close().catch(() => {});
    this.#page = page.on('crash', () => this.#crashed.add(page));
    await this.#session.adopt(page);
    await page.goto(this.url, { waitUntil: 'domcontentloaded' });
    return page;
  }
}
