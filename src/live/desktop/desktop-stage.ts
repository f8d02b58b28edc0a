import { setTimeout as sleep } from 'node:timers/promises';
import type { Action, ActionStatus } from '../../core/bot.ts';
import { describeError, InputError } from '../../core/errors.ts';
import { formatRect, type Rect, type Size } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import {
  type Capture,
  frameFrom,
  type Preview,
  previewOf,
  type RegionsAt,
  type Stage,
  type StageListener,
} from '../stage.ts';
import { withinTime } from '../time-limit.ts';
import type { Hands } from './hands.ts';
import { findProcesses } from './processes.ts';
import { hearDevice, ScreenFeed } from './screen-feed.ts';

const FIRST_FRAME_LIMIT_MS = 10_000;
const PROCESS_CHECK_MS = 1000;
/** Long enough for a game that polls its input once a frame. */
const CLICK_HOLD_MS = 40;

export interface DesktopOptions {
  /** In pixels of the screen. */
  region: Rect;
  /** Input is sent only while the focused window's title holds `windowTitle`. Without this, none is. */
  input?: { hands: Hands; windowTitle: string };
  /** The game's program name or process id. When it ends, the bot is told that the game crashed. */
  process?: string;
  audioDevice?: string;
  onNote(message: string): void;
}

/** A game in any window, seen on the screen and played with the real mouse and keyboard. */
export class DesktopStage implements Stage {
  readonly url = '';
  readonly #options: DesktopOptions;
  readonly #cleanUps: (() => void)[] = [];
  #feed: ScreenFeed;
  #picture!: Image;
  #processIds: number[] = [];
  #pressing: Promise<void> = Promise.resolve();
  #closed = false;

  private constructor(options: DesktopOptions) {
    this.#options = options;
    this.#feed = new ScreenFeed(options.region);
  }

  static async open(options: DesktopOptions): Promise<DesktopStage> {
    const processIds = options.process === undefined ? [] : await findProcesses(options.process);
    if (options.process !== undefined && processIds.length === 0) {
      throw new InputError(
        '--process',
        `"${options.process}" is not running`,
        'Start the game first, and give its program name or id.',
      );
    }
    const stage = new DesktopStage(options);
    stage.#processIds = processIds;
    try {
      stage.#picture = (await withinTime(FIRST_FRAME_LIMIT_MS, 'the first picture', stage.#feed.next())).image;
      return stage;
    } catch (error) {
      await stage.close();
      const cause = `${formatRect(options.region)} cannot be captured (${describeError(error)})`;
      throw new InputError(
        '--screen',
        cause,
        'Check that it lies on the screen, and that screen recording is allowed.',
      );
    }
  }

  listen(listener: StageListener): void {
    const { audioDevice, process: program, onNote } = this.#options;
    if (program !== undefined) {
      const timer = setInterval(() => this.#checkProcess(program, listener).catch(() => {}), PROCESS_CHECK_MS);
      this.#cleanUps.push(() => clearInterval(timer));
    }
    if (audioDevice === undefined) return;
    const { ended, close } = hearDevice(audioDevice, (levels) => listener.signal({ kind: 'audio', levels }));
    this.#cleanUps.push(close);
    void ended.then(
      (complaint) =>
        this.#closed || onNote(`No sound comes from ${audioDevice} (${complaint}), so the run goes on without.`),
    );
  }

  async capture(regionsAt: RegionsAt): Promise<Capture> {
    const { image, takenAt } = await this.#feed.next();
    this.#picture = image;
    return { frame: frameFrom(image, regionsAt), takenAt };
  }

  preview(): Promise<Preview> {
    return previewOf(this.#picture);
  }

  async perform(action: Action, size: Size, inTime: () => boolean): Promise<ActionStatus> {
    const { input, region } = this.#options;
    if (!input || !(await this.#hasFocus(input))) return 'blocked';
    const { hands } = input;
    if (action.kind === 'click') {
      if (!(action.x >= 0 && action.y >= 0 && action.x < size.width && action.y < size.height)) return 'blocked';
      await hands.move({
        x: region.x + (action.x * region.width) / size.width,
        y: region.y + (action.y * region.height) / size.height,
      });
      // Where the focus follows the pointer, the move itself may have lost it.
      if (!(await this.#hasFocus(input))) return 'blocked';
    }
    if (!inTime() || this.#closed) return 'expired';
    const press = (down: boolean): Promise<void> =>
      action.kind === 'key' ? hands.key(action.key, down) : hands.button(action.button ?? 'left', down);
    this.#pressing = press(true)
      .then(() => sleep(action.kind === 'key' ? action.holdMs : CLICK_HOLD_MS))
      .finally(() => press(false));
    await this.#pressing;
    return 'done';
  }

  reopen(): void {
    this.#feed.close();
    this.#feed = new ScreenFeed(this.#options.region);
  }

  async processIds(): Promise<number[]> {
    return this.#processIds;
  }

  /** Waits for a held key to be let go, since nothing else would ever release it. */
  async close(): Promise<void> {
    this.#closed = true;
    this.#feed.close();
    for (const cleanUp of this.#cleanUps) cleanUp();
    await this.#pressing.catch(() => {});
  }

  async #hasFocus({ hands, windowTitle }: NonNullable<DesktopOptions['input']>): Promise<boolean> {
    return (await hands.focusedTitle()).toLowerCase().includes(windowTitle.toLowerCase());
  }

  async #checkProcess(program: string, listener: StageListener): Promise<void> {
    const found = await findProcesses(program);
    if (found.length > 0 !== this.#processIds.length > 0)
      listener.signal({ kind: 'page', event: found.length > 0 ? 'ready' : 'crashed' });
    this.#processIds = found;
  }
}
