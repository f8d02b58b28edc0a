import type { Key } from '../../../core/keys.ts';
import { SCAN_CODES } from '../../input/key-numbers.ts';

const X_NAMES: Record<string, string> = {
  Space: 'space',
  Enter: 'Return',
  Backspace: 'BackSpace',
  PageUp: 'Prior',
  PageDown: 'Next',
  CapsLock: 'Caps_Lock',
  NumLock: 'Num_Lock',
  ScrollLock: 'Scroll_Lock',
  PrintScreen: 'Print',
  ContextMenu: 'Menu',
  AltGraph: 'ISO_Level3_Shift',
  MetaLeft: 'Super_L',
  MetaRight: 'Super_R',
  AudioVolumeMute: 'XF86AudioMute',
  AudioVolumeDown: 'XF86AudioLowerVolume',
  AudioVolumeUp: 'XF86AudioRaiseVolume',
  MediaTrackNext: 'XF86AudioNext',
  MediaTrackPrevious: 'XF86AudioPrev',
  MediaPlayPause: 'XF86AudioPlay',
};
/** X numbers Latin-1 characters as Unicode does, and the others from here. */
export const X_UNICODE_BASE = 0x100_0000;

/** X's keycodes are Linux's plus 8, and those are the PC's scan codes but for these. */
const KEYCODES = { offset: 8, linux: { IntlRo: 89, IntlYen: 124 } as Record<string, number> };

export function keysymOf(character: string): number {
  const point = character.codePointAt(0) as number;
  return point < 256 ? point : X_UNICODE_BASE + point;
}

/** xdotool finds the character's key on the user's own layout, and adds Shift where that needs it. It takes a number as a place. */
export function xKeyName({ code, character }: Key): string {
  if (code.startsWith('Numpad')) return code.replace('Numpad', 'KP_');
  if (character) return `0x${keysymOf(character).toString(16)}`;
  const place = KEYCODES.linux[code] ?? SCAN_CODES.get(code);
  if (place !== undefined) return String(place + KEYCODES.offset);
  return X_NAMES[code] ?? code.replace('Arrow', '').replace(/(?<=.)(?:(L)eft|(R)ight)$/, '_$1$2');
}
