import type { Button } from '../../core/actions.ts';
import { describeError } from '../../core/errors.ts';
import type { Point, Rect } from '../../core/geometry.ts';
import type { Key } from '../../core/keys.ts';
import type { InputDevice } from '../input/device.ts';
import type { SystemInput } from './system-input.ts';

const FOCUS_CHECK_MS = 250;

export interface WindowInputOptions {
  system: SystemInput;
  /** In pixels of the screen. */
  region: Rect;
  /** Input is sent only while the focused window's title holds this. */
  windowTitle: string;
  /** The focus went while something was down, which would now repeat in another window. */
  onFocusLost(reason: string): void;
}

/** The real mouse and keyboard, kept to one window. */
export class WindowInput implements InputDevice {
  readonly #options: WindowInputOptions;
  #downCount = 0;
  #focusTimer: NodeJS.Timeout | undefined;

  constructor(options: WindowInputOptions) {
    this.#options = options;
  }

  reveal(): Promise<void> {
    return this.checkKeyboard();
  }

  /** Where the focus follows the pointer, the move itself may have lost it. */
  checkPointer(): Promise<void> {
    return this.checkKeyboard();
  }

  async checkKeyboard(): Promise<void> {
    const { system, windowTitle } = this.#options;
    if (!(await system.focusedTitle()).toLowerCase().includes(windowTitle.toLowerCase()))
      throw new Error(`no window with "${windowTitle}" in its title has the focus`);
  }

  move({ x, y }: Point): Promise<void> {
    const { system, region } = this.#options;
    return system.move({ x: region.x + x * region.width, y: region.y + y * region.height });
  }

  button(button: Button, down: boolean): Promise<void> {
    this.#count(down);
    return this.#options.system.button(button, down);
  }

  key(key: Key, down: boolean): Promise<void> {
    this.#count(down);
    return this.#options.system.key(key, down);
  }

  wheel(dx: number, dy: number): Promise<void> {
    return this.#options.system.wheel(dx, dy);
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
