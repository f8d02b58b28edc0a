import type { CDPSession, Page } from 'playwright-core';
import type { Key } from '../../core/keys.ts';

const SHIFT = 'ShiftLeft';
/** The bit of each in the protocol's `modifiers`, lowest first. */
const MODIFIER_BITS = ['Alt', 'Control', 'Meta', 'Shift'];
/** Windows numbers the number pad's keys in this order, and pages still read that `keyCode`. */
const NUMBER_PAD = { firstKeyCode: 96, characters: '0123456789*+ -./' };

/** Presses keys as a US keyboard with Num Lock on does. */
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

  send({ code, character }: Key, down: boolean): Promise<unknown> {
    const onNumberPad = code.startsWith('Numpad') && character !== undefined;
    if (code && !onNumberPad) return this.#page.keyboard[down ? 'down' : 'up'](code);
    // Playwright has Num Lock off, and knows no character that a US keyboard lacks.
    const held = [...this.#down.keys()].map((each) => MODIFIER_BITS.findIndex((name) => each.startsWith(name)));
    return this.#session.send('Input.dispatchKeyEvent', {
      type: down ? 'keyDown' : 'keyUp',
      modifiers: held.reduce((bits, bit) => (bit < 0 ? bits : bits | (1 << bit)), 0),
      code,
      key: character,
      text: down ? character : undefined,
      isKeypad: onNumberPad,
      windowsVirtualKeyCode: onNumberPad ? NUMBER_PAD.firstKeyCode + NUMBER_PAD.characters.indexOf(character) : 0,
    });
  }
}
