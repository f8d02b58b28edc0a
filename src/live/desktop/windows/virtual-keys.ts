import { type Key, lowerCharacter } from '../../../core/keys.ts';
import type { Win32 } from './win32.ts';

const inTurn = (first: number, names: string): [string, number][] =>
  names.split(' ').map((name, at) => [name, first + at]);
const numbered = (prefix: string, from: number, count: number): string =>
  Array.from({ length: count }, (_, at) => prefix + (from + at)).join(' ');

const PLAIN = new Map([
  ...Object.entries({
    Backspace: 0x08,
    Tab: 0x09,
    Enter: 0x0d,
    Pause: 0x13,
    CapsLock: 0x14,
    Escape: 0x1b,
    Space: 0x20,
  }),
  ...Object.entries({ NumpadSubtract: 0x6d, NumpadDecimal: 0x6e, ScrollLock: 0x91, AltLeft: 0xa4 }),
  ...inTurn(0x30, numbered('Digit', 0, 10)),
  ...inTurn(0x41, [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter) => `Key${letter}`).join(' ')),
  ...inTurn(0x60, `${numbered('Numpad', 0, 10)} NumpadMultiply NumpadAdd`),
  ...inTurn(0x70, numbered('F', 1, 12)),
  ...inTurn(0xa0, 'ShiftLeft ShiftRight ControlLeft'),
]);

/** These share a scan code with another key, and are told from it by a flag. */
const EXTENDED = new Map([
  ...Object.entries({
    NumpadEnter: 0x0d,
    NumpadDivide: 0x6f,
    NumLock: 0x90,
    ControlRight: 0xa3,
    AltRight: 0xa5,
    AltGraph: 0xa5,
    MediaPlayPause: 0xb3,
  }),
  ...inTurn(0x21, 'PageUp PageDown End Home ArrowLeft ArrowUp ArrowRight ArrowDown'),
  ...inTurn(0x2c, 'PrintScreen Insert Delete'),
  ...inTurn(0x5b, 'MetaLeft MetaRight ContextMenu'),
  ...inTurn(0xad, 'AudioVolumeMute AudioVolumeDown AudioVolumeUp MediaTrackNext MediaTrackPrevious'),
]);

/** A character is looked up on the user's own layout. Null if it has no key there, or one that needs more than Shift. */
export function virtualKeyOf(
  { code, character }: Key,
  win32: Win32,
): { code: number; shifted?: boolean; extended?: boolean } | null {
  const named = PLAIN.get(code) ?? EXTENDED.get(code);
  if (named !== undefined && (character === undefined || code.startsWith('Numpad')))
    return { code: named, extended: EXTENDED.has(code) };
  const typed = character ?? lowerCharacter(code) ?? '';
  const found = typed.length === 1 ? win32.VkKeyScanW(typed.charCodeAt(0)) : -1;
  return found < 0 || found >> 8 > 1 ? null : { code: found & 0xff, shifted: found >> 8 === 1 };
}
