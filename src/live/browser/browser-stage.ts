import { setTimeout as sleep } from 'node:timers/promises';
import type { Frame, Page } from 'playwright-core';
import type { PageEvent } from '../../core/bot.ts';
import { type BrowserMethod, type Capturing, describeCapturing } from '../../core/capturing.ts';
import { describeError } from '../../core/errors.ts';
import type { Size } from '../../core/geometry.ts';
import type { InputDevice } from '../input/device.ts';
import type { Capture, Preview, RegionsAt, Signal, Stage, StageListener } from '../stage.ts';
import { unlessAborted, withinTime } from '../time-limit.ts';
import { Attachment } from './attachment.ts';
import type { CameraOptions } from './auto-camera.ts';
import { findTarget } from './find-target.ts';
import {
  betterGameAppeared,
  FIND_LIMIT_MS,
  fitView,
  type GameOptions,
  isAttended,
  locateGame,
  searchFor,
  whyNotFound,
} from './locate-game.ts';
import { alertFor } from './outside-input.ts';
import { PageSetup, type SetupModule } from './page-setup.ts';
import { openSession } from './session.ts';
import { GameTabs } from './tabs.ts';
import type { Target } from './target.ts';

const ATTACH_LIMIT_MS = 20_000;
const RECOVERY_LIMIT_MS = 600_000;
const RECOVERY_PAUSE_MS = 2000;
const BETTER_GAME_CHECK_MS = 1000;
/** Playwright's calls fail a moment before it says whether the tab crashed, closed or only moved on. */
const CAUSE_WAIT_MS = 100;

export interface BrowserStageOptions extends GameOptions, Pick<CameraOptions, 'checked' | 'chosen'> {
  setup?: SetupModule;
  /** A person plays. A closed tab or browser is then the end, and input outside the game is reported. */
  isPlayed?: boolean;
  /** Send `audio` signals. */
  hears?: boolean;
  calledOff?: AbortSignal;
}

/** A game in a browser, which is found again after a reload, a crash or a closed window. */
export class BrowserStage implements Stage {
  /** The page's address when the game was found, which is after any login. */
  url = '';
  capturing!: Capturing;
  readonly #options: BrowserStageOptions;
  readonly #setup: PageSetup | undefined;
  /** Alerts from before anyone listened. */
  readonly #early: Signal[] = [];
  #tabs!: GameTabs;
  #attachment: Attachment | null = null;
  #listener: StageListener | undefined;
  #chosen: CameraOptions['chosen'];
  #canvasSize: Size = { width: 1, height: 1 };
  #closed = false;
  #wasUsed = false;

  private constructor(options: BrowserStageOptions) {
    const onSound = (levels: number[]): void => this.#listener?.signal({ kind: 'audio', levels });
    this.#options = options.hears ? { ...options, onSound } : options;
    this.#setup = options.setup && new PageSetup(options.setup, (text) => this.#alert(text));
    this.#chosen = options.chosen;
  }

  static async open(options: BrowserStageOptions): Promise<BrowserStage> {
    const stage = new BrowserStage(options);
    stage.#tabs = new GameTabs(await openSession(stage.#options), stage.#setup);
    try {
      await stage.#attach(await unlessAborted(locateGame(stage.#tabs, options), options.calledOff));
      return stage;
    } catch (error) {
      await stage.close();
      throw error;
    }
  }

  listen(listener: StageListener): void {
    this.#listener = listener;
    for (const signal of this.#early.splice(0)) listener.signal(signal);
    this.#attachment?.watch();
    void this.#watchForBetterGame();
  }

  async capture(regionsAt: RegionsAt): Promise<Capture> {
    const attachment = this.#attached();
    const capture = await attachment.capture(regionsAt);
    if (attachment !== this.#attachment) throw new Error('the page changed during the capture');
    this.#canvasSize = capture.frame.size;
    return capture;
  }

  async preview(): Promise<Preview> {
    return this.#attached().camera.preview();
  }

  input(): InputDevice | null {
    return this.#attachment?.input ?? null;
  }

  async gameFrame(): Promise<Frame | null> {
    return this.#attachment?.target.element.ownerFrame() ?? null;
  }

  reopen(): void {
    const page = this.#attachment?.target.page;
    if (page && this.#tabs.session.dialogs.heldUp(page)) return;
    if (page) this.#tabs.giveUpOn(page);
    void this.#recover();
  }

  reload(): void {
    // The attachment notices, as it does any other load. A page that cannot be loaded is looked for as usual.
    this.#attachment?.target.page.reload({ waitUntil: 'commit' }).catch(() => {});
  }

  processIds(): Promise<number[]> {
    return this.#tabs.session.processIds();
  }

  async close(): Promise<void> {
    this.#closed = true;
    if (this.#attachment) await withinTime(RECOVERY_PAUSE_MS, 'letting go', this.#attachment.end()).catch(() => {});
    await this.#tabs.close();
  }

  #attached(): Attachment {
    if (!this.#attachment) throw new Error('the game is being found again');
    return this.#attachment;
  }

  #tell(event: PageEvent): void {
    this.#listener?.signal({ kind: 'page', event });
  }

  #alert(text: string): void {
    if (this.#listener) this.#listener.signal({ kind: 'alert', text });
    else this.#early.push({ kind: 'alert', text });
  }

  /** A dialog that holds the page up makes the first look fail, so it is taken again once the person has answered. */
  async #attach(target: Target): Promise<void> {
    const { dialogs } = this.#tabs.session;
    for (;;) {
      const startedAt = performance.now();
      try {
        return await this.#attachOnce(target);
      } catch (error) {
        if (!dialogs.heldUp(target.page, startedAt)) throw error;
        await unlessAborted(target.nextFrame(), this.#options.calledOff);
      }
    }
  }

  async #attachOnce(target: Target): Promise<void> {
    const { page: settings, checked, size } = this.#options;
    const { page, wholePage } = target;
    await this.#tabs.foundGameIn(page);
    await page.bringToFront();
    await withinTime(ATTACH_LIMIT_MS, 'fitting the view', fitView(target, this.#options));
    const attaching = Attachment.to(target, {
      wanted: settings.capture,
      chosen: this.#chosen,
      checked,
      inputLayer: settings.inputLayer,
      dialogs: this.#tabs.session.dialogs,
      hasWindow: isAttended(this.#options),
      size: () => size ?? this.#canvasSize,
      onMethod: (method, reason) => this.#noteMethod(method, wholePage, reason),
      onAlert: (text) => this.#alert(text),
      onMoved: () => this.#tell('moved'),
      onSettled: () => this.#tell('ready'),
      onGone: () => void this.#recover(),
      onUserInput: (input) => {
        this.#wasUsed = true;
        this.#listener?.signal(input);
      },
      onInputOutside: this.#options.isPlayed ? (input) => this.#listener?.signal(alertFor(input)) : undefined,
    });
    const attachment = await withinTime(ATTACH_LIMIT_MS, 'the first look at the game', attaching);
    this.url = page.url();
    await this.#tabs.session.saveLogin();
    this.#attachment = attachment;
  }

  #noteMethod(method: BrowserMethod, wholePage: boolean, reason: string | null): void {
    const before = this.capturing && describeCapturing(this.capturing);
    this.capturing = { method, ...(wholePage && { wholePage }) };
    const now = describeCapturing(this.capturing);
    // A canvas that needed the screen once gets it after every reload, so that its pixels stay of one kind.
    if (method !== 'readback' && !wholePage) this.#chosen = { method, reason: 'it did before' };
    if (now === before) return;
    this.#options.onNote(`Capturing ${now}${reason ? `, as ${reason}` : ''}.`);
    if (before) this.#alert(`Capture has changed: frames were taken ${before}, and are now taken ${now}`);
  }

  async #watchForBetterGame(): Promise<void> {
    while (!this.#closed) {
      await sleep(BETTER_GAME_CHECK_MS, undefined, { ref: false });
      const attachment = this.#attachment;
      if (!attachment) continue;
      const current = { target: attachment.target, placement: attachment.position.placement, wasUsed: this.#wasUsed };
      const better = await betterGameAppeared(this.#tabs, current, this.#options).catch(() => false);
      if (!better || attachment !== this.#attachment) continue;
      this.#options.onNote('Another canvas has appeared, and is taken as the game.');
      await this.#recover(false);
    }
  }

  /** A game that was a canvas stays one, so that the page of a logout is never taken for it. */
  async #recover(wholePage: boolean | undefined = this.#attachment?.target.wholePage): Promise<void> {
    const attachment = this.#attachment;
    if (!attachment || this.#closed) return;
    this.#attachment = null;
    this.#listener?.interrupted('the page has changed');
    await sleep(CAUSE_WAIT_MS);
    void attachment.end();
    const { page } = attachment.target;
    const isClosed = page.isClosed() || !this.#tabs.session.isOpen();
    const cause = this.#tabs.hasCrashed(page) ? 'crashed' : isClosed ? 'closed' : 'reloaded';
    this.#tell(cause);
    if (cause === 'closed' && this.#options.isPlayed) {
      this.#listener?.signal({ kind: 'command', command: { name: 'stop', reason: 'the browser was closed' } });
      return;
    }
    const problem = await this.#findAgain(page, cause === 'reloaded', { ...this.#options, wholePage });
    if (problem === null) {
      this.#tell('ready');
      this.#attached().watch();
    } else {
      this.#listener?.lost(`the game could not be found again in ${RECOVERY_LIMIT_MS / 60_000} minutes (${problem})`);
    }
  }

  /** Returns the last thing that went wrong, or null once the game is back. */
  async #findAgain(lastPage: Page, isUsable: boolean, options: GameOptions): Promise<string | null> {
    const giveUpAt = performance.now() + RECOVERY_LIMIT_MS;
    // The game's own address may be good for one visit only, so the first one is tried in turn with it.
    const addresses = [this.url, options.url ?? this.url];
    let [keepTab, problem, alerted] = [isUsable, '', false];
    for (let opened = 0; !this.#closed && performance.now() < giveUpAt; ) {
      try {
        if (!keepTab) await this.#openAgain(lastPage, addresses[opened++ % 2]);
        keepTab = false;
        const found = await findTarget(this.#tabs, {
          ...searchFor(options),
          waitMs: FIND_LIMIT_MS,
          isCalledOff: () => this.#closed,
          onWaiting: (kind) => {
            if (!alerted) this.#alert(`The game has gone from its page: ${whyNotFound(kind, options)}`);
            alerted = true;
          },
        });
        if (typeof found !== 'string') return await this.#attach(found).then(() => null);
        problem = whyNotFound(found, options);
        // A person may be typing there.
        keepTab = found === 'login' && isAttended(options);
      } catch (error) {
        problem = describeError(error);
        await sleep(RECOVERY_PAUSE_MS, undefined, { ref: false });
      }
    }
    return problem;
  }

  async #openAgain(spent: Page, url: string): Promise<void> {
    if (!this.#tabs.session.isOpen()) {
      void this.#tabs.close();
      this.#tabs = new GameTabs(await openSession(this.#options), this.#setup);
      if (this.#closed) await this.#tabs.close();
    }
    await this.#tabs.replace(spent, url);
  }
}
