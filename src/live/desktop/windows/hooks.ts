// Low-level hooks, which Windows calls before it gives input to a window. So they know where each press will go.
import type { Button, Modifier } from '../../../core/actions.ts';
import { MODIFIERS } from '../../../core/keys.ts';
import type { DesktopEvent } from '../desktop.ts';
import { heardKey } from './heard-keys.ts';
import { OWN_INPUT } from './input.ts';
import { HOOKS, type Win32 } from './win32.ts';
import { chainAt, focusedChain } from './window-chains.ts';

const MESSAGES = { move: 0x200, wheel: 0x20a, sideWheel: 0x20e };
/** The message of each one's release is the next. */
const BUTTONS_DOWN: Record<number, Button> = { 513: 'left', 516: 'right', 519: 'middle' };
const KEY_FLAGS = { extended: 1, up: 0x80 };
const MODIFIER_KEYS: Record<Modifier, number[]> = { Shift: [0x10], Control: [0x11], Alt: [0x12], Meta: [0x5b, 0x5c] };
/** Of the Control key that Windows makes up with each AltGr. */
const FALSE_CONTROL_SCAN_CODE = 0x21d;

/** Windows keeps these for itself, so the window with the focus never gets them. */
function isSystemShortcut(code: string, modifiers: Modifier[]): boolean {
  const [control, alt] = [modifiers.includes('Control'), modifiers.includes('Alt')];
  if (modifiers.includes('Meta') || code === 'PrintScreen') return true;
  return (alt && code === 'Tab') || ((alt || control) && code === 'Escape') || (alt && control && code === 'Delete');
}

/** The thread must then wait for messages, as all input on the machine waits for its hooks. */
export function setHooks(win32: Win32, tell: (event: DesktopEvent) => void): void {
  const isDown = (key: number): boolean => win32.GetAsyncKeyState(key) < 0;
  const modifiersHeld = (): Modifier[] => MODIFIERS.filter((name) => MODIFIER_KEYS[name].some(isDown));
  const keysDown = new Set<number>();

  const mouse = win32.hook(HOOKS.mouse, (message, [x, y, data, , ms, , extra]) => {
    if (extra === OWN_INPUT) return;
    const at = { x, y };
    if (message === MESSAGES.move) return tell({ type: 'move', ms, at });
    if (BUTTONS_DOWN[message - 1]) return tell({ type: 'buttonUp', ms, at, button: BUTTONS_DOWN[message - 1] });
    const press = { ms, at, modifiers: modifiersHeld(), to: chainAt(win32, at) };
    if (BUTTONS_DOWN[message]) tell({ type: 'buttonDown', button: BUTTONS_DOWN[message], ...press });
    if (message === MESSAGES.wheel) tell({ type: 'wheel', dx: 0, dy: -(data >> 16), ...press });
    if (message === MESSAGES.sideWheel) tell({ type: 'wheel', dx: data >> 16, dy: 0, ...press });
  });

  const keyboard = win32.hook(HOOKS.keyboard, (_, [virtualKey, scanCode, flags, ms, extra]) => {
    if (extra === OWN_INPUT || scanCode === FALSE_CONTROL_SCAN_CODE) return;
    const extended = (flags & KEY_FLAGS.extended) !== 0;
    const [keyId, modifiers] = [(scanCode << 8) | virtualKey, modifiersHeld()];
    if (flags & KEY_FLAGS.up) {
      keysDown.delete(keyId);
      return tell({ type: 'keyUp', ms, keyId, modifiers });
    }
    // A release on the lock screen is not heard, so Windows is asked too.
    if (keysDown.has(keyId) && isDown(virtualKey)) return;
    keysDown.add(keyId);
    const { code, key } = heardKey(win32, { virtualKey, scanCode, extended }, modifiers);
    if (!isSystemShortcut(code, modifiers))
      tell({ type: 'keyDown', ms, keyId, code, key, modifiers, to: focusedChain(win32) });
  });
  if (!mouse || !keyboard) throw new Error('Windows refused to tell of them');
}
