import type { CDPSession, Page } from 'playwright-core';
import { isCharacter, type Key, keyFor, modifierOf } from '../../core/keys.ts';
import { VIRTUAL_KEYS } from '../input/key-numbers.ts';

const SHIFT = 'ShiftLeft';
/** The bit of each in the protocol's `modifiers`. */
const MODIFIER_BITS = { Alt: 1, Control: 2, Meta: 4, Shift: 8 };
/** These take their `keyCode` with them to wherever a layout puts them, outside the row of digits. */
const NUMBERED_CHARACTER = /^[a-z,.+-]$/i;

function keyCodeOf(code: string, gives: string): number {
  const isNumbered = code !== '' && NUMBERED_CHARACTER.test(gives) && !/^(Digit|Numpad)/.test(code);
  return VIRTUAL_KEYS.get(isNumbered ? keyFor(gives).code : gives) ?? VIRTUAL_KEYS.get(code) ?? 0;
}

/** A shortcut types nothing. But Control with Alt is Windows' AltGr, and a Mac types with Alt alone. */
function isShortcut(modifiers: number): boolean {
  const { Alt, Control, Shift } = MODIFIER_BITS;
  return ![0, Control | Alt, process.platform === 'darwin' ? Alt : 0].includes(modifiers & ~Shift);
}

/** Presses keys as a US keyboard with Num Lock on does, unless a key says what its place gives. */
export class PageKeyboard {
  readonly #page: Page;
  readonly #session: CDPSession;
  readonly #down = new Map<string, Key>();
  #shiftIsOurs = false;

  constructor(page: Page, session: CDPSession) {
    this.#page = page;
    this.#session = session;
  }

  /** The keys that must change for `key` to, in order. An upper character needs Shift around it. */
  changesFor(key: Key, down: boolean): [key: Key, down: boolean][] {
    if (down) this.#down.set(key.code, key);
    else this.#down.delete(key.code);
    const held = [...this.#down.values()];
    const needed = held.some(({ shifted }) => shifted) && !held.some(({ code }) => code === SHIFT);
    const shift: [Key, boolean][] =
      needed === this.#shiftIsOurs || key.code === SHIFT ? [] : [[{ code: SHIFT }, needed]];
    this.#shiftIsOurs = needed;
    return down ? [...shift, [key, down]] : [[key, down], ...shift];
  }

  send({ code, character, gives }: Key, down: boolean, autoRepeat = false): Promise<unknown> {
    const isKeypad = code.startsWith('Numpad');
    // Playwright has Num Lock off, and knows no other layout. It sees for itself that a key is repeated.
    const key = gives ?? (isKeypad || !code ? character : undefined);
    if (key === undefined) return this.#page.keyboard[down ? 'down' : 'up'](code);
    const held = [...this.#down.values()].flatMap((each) => modifierOf(each) ?? []);
    const modifiers = held.reduce((bits, name) => bits | MODIFIER_BITS[name], 0);
    return this.#session.send('Input.dispatchKeyEvent', {
      type: down ? 'keyDown' : 'keyUp',
      modifiers,
      code,
      key,
      text: down && isCharacter(key) && !isShortcut(modifiers) ? key : undefined,
      autoRepeat,
      isKeypad,
      windowsVirtualKeyCode: keyCodeOf(code, key),
    });
  }
}
