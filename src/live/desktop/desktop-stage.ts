import { describeError, InputError } from '../../core/errors.ts';
import { formatRect, type Rect } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import type { InputDevice } from '../input/device.ts';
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
import { findProcesses } from './processes.ts';
import { hearDevice, ScreenFeed } from './screen-feed.ts';
import type { SystemInput } from './system-input.ts';
import { WindowInput } from './window-input.ts';

const FIRST_FRAME_LIMIT_MS = 10_000;
const PROCESS_CHECK_MS = 1000;

export interface DesktopOptions {
  /** In pixels of the screen. */
  region: Rect;
  /** Input is sent only while the focused window's title holds `windowTitle`. Without this, none is. */
  input?: { system: SystemInput; windowTitle: string };
  /** The game's program name or process id. When it ends, the bot is told that the game crashed. */
  process?: string;
  audioDevice?: string;
  onNote(message: string): void;
}

/** A game in any window, seen on the screen and played with the real mouse and keyboard. */
export class DesktopStage implements Stage {
  readonly url = '';
  readonly capturing = { method: 'desktop' } as const;
  readonly #options: DesktopOptions;
  readonly #cleanUps: (() => void)[] = [];
  #feed: ScreenFeed;
  #picture!: Image;
  #processIds: number[] = [];
  #input: WindowInput | null = null;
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
    const { audioDevice, process: program, onNote, input, region } = this.#options;
    if (input) this.#input = new WindowInput({ ...input, region, onFocusLost: listener.interrupted });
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

  input(): InputDevice | null {
    return this.#input;
  }

  reopen(): void {
    this.#feed.close();
    this.#feed = new ScreenFeed(this.#options.region);
  }

  async processIds(): Promise<number[]> {
    return this.#processIds;
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#feed.close();
    for (const cleanUp of this.#cleanUps) cleanUp();
  }

  async #checkProcess(program: string, listener: StageListener): Promise<void> {
    const found = await findProcesses(program);
    if (found.length > 0 !== this.#processIds.length > 0)
      listener.signal({ kind: 'page', event: found.length > 0 ? 'ready' : 'crashed' });
    this.#processIds = found;
  }
}
