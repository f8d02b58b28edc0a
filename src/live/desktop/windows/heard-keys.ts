import type { Modifier } from '../../../core/actions.ts';
import { isCharacter, modifierOf } from '../../../core/keys.ts';
import { EXTENDED_KEYS, SCAN_CODES, VIRTUAL_KEYS } from '../../input/key-numbers.ts';
import { gamesLayout, type Stroke } from './virtual-keys.ts';
import type { Win32 } from './win32.ts';

/** `text` is the key of a character that a program or an on-screen keyboard enters. */
const KEYS = { shift: 0x10, control: 0x11, alt: 0x12, capsLock: 0x14, text: 0xe7 };
const DOWN = 0x80;
/** Without this, asking would use up an accent that waits for its letter in the game. */
const KEEP_KEYBOARD_STATE = 4;
const MOST_CHARACTERS = 4;

const codeIn = (numbers: ReadonlyMap<string, number>, number: number): string | undefined =>
  [...numbers].find(([, each]) => each === number)?.[0];

/** A press as a browser would give it, on the layout of the window with the focus. */
export function heardKey(
  win32: Win32,
  { virtualKey, scanCode, extended }: Stroke,
  modifiers: Modifier[],
): { code: string; key: string } {
  if (virtualKey === KEYS.text) return { code: '', key: String.fromCharCode(scanCode) };
  const named = VIRTUAL_KEYS.get('Enter') === virtualKey ? 'Enter' : codeIn(VIRTUAL_KEYS, virtualKey);
  const code = (extended ? codeIn(EXTENDED_KEYS, virtualKey) : codeIn(SCAN_CODES, scanCode)) ?? named ?? '';
  const [state, text] = [new Uint8Array(256), Buffer.alloc(2 * MOST_CHARACTERS)];
  state[KEYS.shift] = modifiers.includes('Shift') ? DOWN : 0;
  state[KEYS.capsLock] = win32.GetKeyState(KEYS.capsLock) & 1;
  // The two together are AltGr. Either alone makes a shortcut, which is named by the key's plain character.
  if (modifiers.includes('Control') && modifiers.includes('Alt')) state.fill(DOWN, KEYS.control, KEYS.alt + 1);
  const layout = gamesLayout(win32);
  const count = win32.ToUnicodeEx(virtualKey, scanCode, state, text, MOST_CHARACTERS, KEEP_KEYBOARD_STATE, layout);
  const typed = text.toString('utf16le', 2 * Math.max(0, count - 1), 2 * Math.max(0, count));
  if (count < 0 || isCharacter(typed)) return { code, key: count < 0 ? 'Dead' : typed };
  return { code, key: modifierOf({ code }) ?? (code === 'NumpadEnter' ? 'Enter' : code) };
}
