import type { Button } from '../../core/actions.ts';
import { describeError } from '../../core/errors.ts';
import type { Point } from '../../core/geometry.ts';
import { findKey, isCharacter, type Key } from '../../core/keys.ts';
import type { InputDevice } from '../input/device.ts';
import { sleep } from '../time-limit.ts';
import { type Desktop, NOTCH_PX, type SystemInput } from './desktop.ts';
import type { GameView } from './game-view.ts';

const FOCUS_CHECK_MS = 250;
const POINTER = { slackPx: 2, looks: 5, lookEveryMs: 10 };

const notchesIn = (px: number): number => Math.sign(px) * Math.max(1, Math.round(Math.abs(px) / NOTCH_PX));

/** Whether a place acts as another key, as the number pad's do, depends on locks and settings. That key itself does not. */
const meantBy = (key: Key): Key => (key.gives && !isCharacter(key.gives) && findKey(key.gives)) || key;

export interface WindowInputOptions {
  system: SystemInput;
  desktop: Desktop;
  view: GameView;
  /** The focus went while something was down, which would now repeat in another window. */
  onFocusLost(reason: string): void;
}

/** The real mouse and keyboard, kept to the game's window, with its menus and dialogs. */
export class WindowInput implements InputDevice {
  readonly #options: WindowInputOptions;
  readonly #keysDown = new Set<Key>();
  #downCount = 0;
  #focusTimer: NodeJS.Timeout | undefined;

  constructor(options: WindowInputOptions) {
    this.#options = options;
  }

  reveal(): Promise<void> {
    return this.checkKeyboard();
  }

  /** The pointer may have been held back or moved since, and where the focus follows it, that may have gone too. */
  async checkPointer(at: Point): Promise<void> {
    const { system, desktop, view } = this.#options;
    const wanted = await this.#onScreen(at);
    for (let look = 1; ; look++) {
      const { x, y } = await system.pointer();
      if (Math.hypot(x - wanted.x, y - wanted.y) <= POINTER.slackPx) break;
      if (look === POINTER.looks)
        throw new Error(`the pointer is at ${x},${y} on the screen, and not at ${wanted.x},${wanted.y}`);
      await sleep(POINTER.lookEveryMs);
    }
    const under = view.window && (await desktop.windowAt?.(wanted));
    if (under && !under.some(({ id }) => id === view.window?.id))
      throw new Error(`another window covers ${wanted.x},${wanted.y} on the screen`);
    await this.checkKeyboard();
  }

  async checkKeyboard(): Promise<void> {
    const { desktop, view } = this.#options;
    const focused = await desktop.focused();
    const game = view.gameIn(focused);
    if (!game) throw new Error(`no window with "${view.name}" in its title has the focus`);
    // macOS cannot say where a window is, so there its title must do.
    if (!(await view.isGame(focused).catch(() => true)))
      throw new Error(`the window that has the focus has "${view.name}" in its title, but lies outside the picture`);
    if (focused[0] !== game && (await view.shows(focused[0])) === 'none')
      throw new Error('a dialog of the game has the focus, and lies outside the picture');
  }

  async move(to: Point): Promise<void> {
    await this.#options.system.move(await this.#onScreen(to));
  }

  button(button: Button, down: boolean): Promise<void> {
    this.#count(down);
    return this.#options.system.button(button, down);
  }

  key(key: Key, down: boolean): Promise<void> {
    this.#count(down);
    this.#keysDown[down ? 'add' : 'delete'](key);
    return this.#options.system.key(meantBy(key), down);
  }

  async repeat(key: Key): Promise<void> {
    const { system } = this.#options;
    if (system.repeatsKeys) return;
    await this.checkKeyboard();
    if (this.#keysDown.has(key)) await system.key(meantBy(key), true);
  }

  wheel(dx: number, dy: number): Promise<void> {
    return this.#options.system.wheel(notchesIn(dx), notchesIn(dy));
  }

  async #onScreen({ x, y }: Point): Promise<Point> {
    const region = await this.#options.view.region();
    if (!region) throw new Error("the game's window is minimised or closed");
    const pixel = (share: number, length: number): number => Math.min(length - 1, Math.round(share * length));
    return { x: region.x + pixel(x, region.width), y: region.y + pixel(y, region.height) };
  }

  #count(down: boolean): void {
    this.#downCount += down ? 1 : -1;
    clearInterval(this.#focusTimer);
    if (this.#downCount === 0) return;
    const check = (): Promise<void> =>
      this.checkKeyboard().catch((error) => this.#options.onFocusLost(describeError(error)));
    this.#focusTimer = setInterval(check, FOCUS_CHECK_MS).unref();
  }
}
