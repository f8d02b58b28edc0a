import { createRequire } from 'node:module';
import { KEY_NAMES, modifierOf } from '../../../core/keys.ts';
import { X_UNICODE_BASE, xKeyName } from './key-names.ts';

const MASKS = { shift: 1, capsLock: 2, numLock: 16, altGraph: 128 };
/** Where a state gives which of the user's layouts is in use. */
const GROUP_BIT = 13;

interface Keysym {
  /** X's own, such as `Prior`. */
  name: string;
  character?: string;
}

let knownKeysyms: Map<number, Keysym> | undefined;

function keysymFor(number = 0): Keysym {
  if (!knownKeysyms) {
    const table: Record<string, { code: number; description?: string }> = createRequire(import.meta.url)('x11').keySyms;
    const entries = Object.entries(table).map(([name, { code, description }]): [number, Keysym] => [
      code,
      { name: name.replace('XK_', ''), character: /^\((.)\)/u.exec(description ?? '')?.[1] },
    ]);
    // Where a number has several names, the first is the usual one.
    knownKeysyms = new Map(entries.reverse());
  }
  const point = number > X_UNICODE_BASE ? number - X_UNICODE_BASE : number < 256 ? number : 0;
  const { name = '', character } = knownKeysyms.get(number) ?? {};
  return { name, character: point > 0 && point <= 0x10_ffff ? String.fromCodePoint(point) : character };
}

/** The browser's name for each place, by its keycode or else by X's name for what it gives. */
const CODES = new Map(KEY_NAMES.map((code) => [xKeyName({ code }), code]));
const PAD_CHARACTERS: Record<string, string> = {
  Multiply: '*',
  Add: '+',
  Subtract: '-',
  Decimal: '.',
  Separator: ',',
  Divide: '/',
};

function keyOf({ name, character }: Keysym): string {
  const plain = name.replace(/^KP_/, '');
  const code = CODES.get(plain) ?? '';
  if (name.startsWith('dead_')) return 'Dead';
  if (name !== plain) return PAD_CHARACTERS[plain] ?? (/^(\d|Enter)$/.test(plain) ? plain : code || 'Clear');
  return character ?? modifierOf({ code }) ?? code;
}

/**
 * A press as a browser would give it. A key's `keysyms` are those without and with Shift in the first layout and in the
 * second, and then the same with AltGr. What a key gives in a third layout cannot be told from them.
 */
export function heardKey(keycode: number, keysyms: number[], state: number): { code: string; key: string } {
  const [first, second] = [keysymFor(keysyms[0]), keysymFor(keysyms[1])];
  const isShifted = (state & MASKS.shift) !== 0;
  const place = CODES.get(String(keycode));
  if (first.name.startsWith('KP_')) {
    const isSecond = second.name !== '' && isShifted !== ((state & MASKS.numLock) !== 0);
    const code = CODES.get(second.name) ?? CODES.get(first.name) ?? 'NumpadDecimal';
    return { code, key: keyOf(isSecond ? second : first) };
  }
  if (!place && !first.character) return { code: CODES.get(first.name) ?? '', key: keyOf(first) };
  const group = (state >> GROUP_BIT) & 3;
  if (group > 1) return { code: place ?? 'Space', key: '' };
  const hasAltGraph = (state & MASKS.altGraph) !== 0 && Boolean(keysyms[4]);
  const at = 2 * group + (hasAltGraph ? 4 : 0);
  const [lower, upper] = [keysyms[at], keysyms[at + 1] || keysyms[at]].map((number) => keyOf(keysymFor(number)));
  const isLocked = (state & MASKS.capsLock) !== 0 && lower.toUpperCase() === upper;
  const key = isShifted !== isLocked ? upper : lower;
  // A place is pressed again without AltGr, so what that gave goes by its character.
  return { code: (hasAltGraph && key.length === 1) || !place ? (key === ' ' ? 'Space' : '') : place, key };
}
