import type { Connection } from './connection.ts';

const NO_SYMBOL = 0;

/**
 * Gives a character that the layout lacks a key that nothing uses, until the run ends. xdotool would take its own loan
 * back at once, and a busy game that looks the key up late would lose the character.
 */
export class SpareKeys {
  readonly #x: Connection;
  /** Keycodes, the oldest loan first. */
  readonly #lent: number[] = [];

  constructor(x: Connection) {
    this.#x = x;
  }

  /** Whether the user's own layout has it. */
  async isOnLayout(keysym: number): Promise<boolean> {
    const { first } = this.#x.keycodes;
    return (await this.#layout()).some((keysyms, at) => keysyms.includes(keysym) && !this.#lent.includes(first + at));
  }

  async lend(keysym: number): Promise<void> {
    const { first } = this.#x.keycodes;
    const layout = await this.#layout();
    if (layout.some((keysyms) => keysyms.includes(keysym))) return;
    const unused = layout.findLastIndex((keysyms) => keysyms.every((one) => one === NO_SYMBOL));
    const keycode = unused >= 0 ? first + unused : this.#lent.shift();
    if (keycode === undefined) return;
    this.#lent.push(keycode);
    this.#x.mapKey(keycode, keysym);
    // The reply shows that the server has the new layout, before xdotool reads it.
    await this.#x.ask('GetInputFocus');
  }

  takeBack(): void {
    for (const keycode of this.#lent.splice(0)) this.#x.mapKey(keycode, NO_SYMBOL);
  }

  #layout(): Promise<number[][]> {
    return this.#x.ask('GetKeyboardMapping', this.#x.keycodes.first, this.#x.keycodes.count);
  }
}
