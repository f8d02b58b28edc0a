import type { DesktopPlace } from '../../core/capturing.ts';
import { describeError, InputError, RefusedError } from '../../core/errors.ts';
import { formatRect, type Rect, type Size } from '../../core/geometry.ts';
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
import { type Desktop, DesktopGoneError, STOP_KEYS, type SystemInput } from './desktop.ts';
import { GameView } from './game-view.ts';
import { obstaclesIn, SOUND_ADVICE } from './obstacles.ts';
import { findWindow, hasInTitle } from './open-desktop.ts';
import { PersonInput } from './person-input.ts';
import { findProcesses } from './processes.ts';
import { hearDevice } from './screen-feed.ts';
import { WindowInput } from './window-input.ts';

const FIRST_FRAME_LIMIT_MS = 10_000;
const PROCESS_CHECK_MS = 1000;
const STOP_KEYS_CHECK_MS = 40;

export interface DesktopOptions {
  /** A part of the screen, or a part of a window's title. */
  place: Rect | string;
  act?: boolean;
  /** A person is to play, so a click that misses the picture is told of. */
  isPlayed?: boolean;
  /** The size that a person's input is reported at. Without it, that of the first picture. */
  size?: Size;
  /** Input is sent and journalled only while the focused window's title holds this. */
  windowTitle?: string;
  /** The game's program name or process id. When it ends, the bot is told that the game crashed. */
  process?: string;
  audioDevice?: string;
  /** The bot would use sound. */
  hears?: boolean;
  onNote(message: string): void;
}

async function processIdsOf({ process: program }: DesktopOptions): Promise<number[]> {
  const ids = program === undefined ? [] : await findProcesses(program);
  if (program === undefined || ids.length > 0) return ids;
  throw new InputError(
    '--process',
    `"${program}" is not running`,
    'Start the game first, and give its program name or id.',
  );
}

/** A game in any window, seen on the screen and played with the real mouse and keyboard. */
export class DesktopStage implements Stage {
  readonly url = '';
  readonly capturing = { method: 'desktop' } as const;
  readonly #desktop: Desktop;
  readonly #view: GameView;
  readonly #options: DesktopOptions;
  readonly #system: SystemInput | null;
  readonly #cleanUps: (() => void)[] = [];
  #picture!: Image;
  #processIds: number[] = [];
  #input: WindowInput | null = null;
  #person: PersonInput | null = null;
  #closed = false;

  private constructor(desktop: Desktop, view: GameView, options: DesktopOptions) {
    this.#desktop = desktop;
    this.#view = view;
    this.#options = options;
    this.#system = options.act ? desktop.input() : null;
  }

  get desktop(): DesktopPlace {
    const { place, windowTitle } = this.#options;
    return {
      ...(typeof place === 'string' ? { window: place } : { screen: place }),
      ...(windowTitle?.trim() && { windowTitle }),
    };
  }

  /** The stage closes the desktop, also when it cannot be opened. */
  static async open(desktop: Desktop, options: DesktopOptions): Promise<DesktopStage> {
    const { place } = options;
    let view: GameView | undefined;
    try {
      view = new GameView(
        desktop,
        typeof place === 'string' ? { title: place, window: await findWindow(desktop, place) } : place,
        options.windowTitle,
      );
      const stage = new DesktopStage(desktop, view, options);
      stage.#processIds = await processIdsOf(options);
      await stage.#lookFirst();
      await stage.#hearPerson();
      return stage;
    } catch (error) {
      view?.close();
      desktop.close();
      throw error;
    }
  }

  listen(listener: StageListener): void {
    const { audioDevice, process: program, onNote } = this.#options;
    const [system, desktop, view] = [this.#system, this.#desktop, this.#view];
    if (system) this.#input = new WindowInput({ system, desktop, view, onFocusLost: listener.interrupted });
    this.#person?.listen(listener.signal);
    if (desktop.areStopKeysDown) {
      onNote(`${STOP_KEYS} stops the run, whichever window has the focus.`);
      const stopIf = (down?: boolean): unknown => down && listener.stopped?.(`${STOP_KEYS} was pressed`);
      const endIfGone = (error: Error): unknown =>
        error instanceof DesktopGoneError && !this.#closed && listener.lost(error.message);
      const timer = setInterval(() => desktop.areStopKeysDown?.().then(stopIf, endIfGone), STOP_KEYS_CHECK_MS);
      this.#cleanUps.push(() => clearInterval(timer));
    }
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
    const { image, takenAt } = await this.#view.picture();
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
    this.#view.dropCamera();
  }

  async processIds(): Promise<number[]> {
    return this.#processIds;
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#person?.close();
    this.#view.close();
    for (const cleanUp of this.#cleanUps) cleanUp();
    this.#desktop.close();
  }

  async #lookFirst(): Promise<void> {
    const { place, act, windowTitle, audioDevice, hears, onNote } = this.#options;
    const flag = typeof place === 'string' ? '--window' : '--screen';
    try {
      this.#picture = (await withinTime(FIRST_FRAME_LIMIT_MS, 'the first picture', this.#view.picture())).image;
    } catch (error) {
      if (error instanceof InputError) throw error;
      const cause = `${typeof place === 'string' ? `"${place}"` : formatRect(place)} cannot be captured (${describeError(error)})`;
      throw new InputError(flag, cause, 'Check that it lies on the screen, and that screen recording is allowed.');
    }
    const named = windowTitle && this.#desktop.obstacles ? await this.#desktop.windows() : [];
    const window = this.#view.window ?? named.find((each) => hasInTitle(each, String(windowTitle)));
    for (const { to, cause, nextStep } of obstaclesIn(this.#desktop, window, this.#picture)) {
      if (to === 'input' && act) throw new RefusedError(`It cannot act: ${cause}.`, nextStep);
      onNote(`Warning: ${cause}. ${nextStep}`);
    }
    if (hears && audioDevice === undefined) onNote(SOUND_ADVICE);
  }

  async #hearPerson(): Promise<void> {
    const [desktop, view] = [this.#desktop, this.#view];
    const { size = { width: this.#picture.width, height: this.#picture.height }, isPlayed, onNote } = this.#options;
    const person = new PersonInput({ desktop, view, size, isPlayed });
    try {
      if (view.name === undefined) throw new Error('--screen needs --window-title to tell the game from other windows');
      await desktop.hear((event) => person.hear(event));
    } catch (error) {
      return onNote(`Your own clicks and keys are not recorded, as ${describeError(error)}.`);
    }
    this.#person = person;
    // Many games look otherwise without the focus, and a script that was made of that look would never find it.
    if (!view.gameIn(await desktop.focused()))
      onNote('The game does not have the focus. Click on its title bar first.');
  }

  async #checkProcess(program: string, listener: StageListener): Promise<void> {
    const found = await findProcesses(program);
    if (found.length > 0 !== this.#processIds.length > 0)
      listener.signal({ kind: 'page', event: found.length > 0 ? 'ready' : 'crashed' });
    this.#processIds = found;
  }
}
