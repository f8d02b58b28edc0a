import { isByPlace, type Key, standsInForLetter } from '../../../core/keys.ts';
import { EXTENDED_KEYS, SCAN_CODES, VIRTUAL_KEYS } from '../../input/key-numbers.ts';
import type { Win32 } from './win32.ts';

const MAP = { keyToScanCode: 0, scanCodeToKey: 1, keyToCharacter: 2 };
/** The top bit of a key's character marks one that waits to put an accent on the next. */
const DEAD_KEY = 0x8000_0000;

/** Games that read the keyboard directly go by the scan code, and others by the virtual key. */
export interface Stroke {
  virtualKey: number;
  scanCode: number;
  shifted?: boolean;
  extended?: boolean;
}

/** Each program has a layout of its own, and the one that counts is that of the window with the focus. */
export function gamesLayout(win32: Win32): number {
  return win32.GetKeyboardLayout(win32.GetWindowThreadProcessId(win32.GetForegroundWindow(), new Uint32Array(1)));
}

/** Null for a character that must go as text: it has no key on the game's layout, or one that needs more than Shift. */
export function strokeOf(key: Key, win32: Win32): Stroke | null {
  const { code, character = '', shifted, isText } = key;
  const layout = gamesLayout(win32);
  const map = (from: number, kind: number): number => win32.MapVirtualKeyExW(from, kind, layout);
  const named = (virtualKey: number): Stroke => ({ virtualKey, scanCode: map(virtualKey, MAP.keyToScanCode) });
  const placed = (): Stroke => {
    const [scanCode, usual] = [SCAN_CODES.get(code), VIRTUAL_KEYS.get(code) as number];
    if (scanCode === undefined) return { ...named(usual), extended: EXTENDED_KEYS.has(code) };
    // A layout may give a place no virtual key, as Wine's Russian one does for every letter.
    return { virtualKey: map(scanCode, MAP.scanCodeToKey) || usual, scanCode, shifted };
  };
  if (isByPlace(key)) return placed();
  const found = character.length === 1 ? win32.VkKeyScanExW(character.charCodeAt(0), layout) : -1;
  if (found < 0) return standsInForLetter(key) ? placed() : null;
  const [virtualKey, modifiers] = [found & 0xff, found >> 8];
  if (modifiers > 1 || (isText && map(virtualKey, MAP.keyToCharacter) & DEAD_KEY)) return null;
  return { ...named(virtualKey), shifted: modifiers === 1 };
}
