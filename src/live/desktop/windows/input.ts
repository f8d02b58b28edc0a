import type { Key } from '../../../core/keys.ts';
import type { SystemInput } from '../desktop.ts';
import { virtualScreen } from './camera.ts';
import { type Stroke, strokeOf } from './virtual-keys.ts';
import type { Win32 } from './win32.ts';

/** Goes with all that a bot sends as its extra information, so that it is not heard as a person's. */
export const OWN_INPUT = 0x5245_454c;
const INPUT_BYTES = 40;
const MOVE_ON_VIRTUAL_SCREEN = 0x1 | 0x4000 | 0x8000;
const BUTTON_DOWN = { left: 0x2, right: 0x8, middle: 0x20 };
const SWAPPED_BUTTON_DOWN = { ...BUTTON_DOWN, left: BUTTON_DOWN.right, right: BUTTON_DOWN.left };
const SM_SWAPBUTTON = 23;
const WHEEL = { vertical: 0x800, horizontal: 0x1000, notch: 120 };
const KEY = { extended: 1, up: 2, unicode: 4 };
const LEFT_SHIFT = { virtualKey: 0xa0, scanCode: 0x2a };
const ABSOLUTE_STEPS = 65_536;

function mouseEvent(flags: number, x = 0, y = 0, data = 0): Buffer {
  return Buffer.from(Int32Array.of(0, 0, x, y, data, flags, 0, 0, OWN_INPUT, 0).buffer);
}

function keyEvent(virtualKey: number, scanCode: number, flags: number): Buffer {
  return Buffer.from(Int32Array.of(1, 0, virtualKey | (scanCode << 16), flags, 0, 0, OWN_INPUT, 0, 0, 0).buffer);
}

function keyEvents(stroke: Stroke | null, text: string, down: boolean): Buffer[] {
  const way = down ? 0 : KEY.up;
  if (!stroke) return text.split('').map((unit) => keyEvent(0, unit.charCodeAt(0), KEY.unicode | way));
  const events = [...(stroke.shifted ? [LEFT_SHIFT] : []), stroke].map(({ virtualKey, scanCode, extended }: Stroke) =>
    keyEvent(virtualKey, scanCode, way | (extended ? KEY.extended : 0)),
  );
  return down ? events : events.reverse();
}

export function windowsInput(win32: Win32): SystemInput {
  const send = async (...events: Buffer[]): Promise<void> => {
    if (events.length > 0 && win32.SendInput(events.length, Buffer.concat(events), INPUT_BYTES) !== events.length)
      throw new Error('Windows refused the input, as it does while the screen is locked or asks for permission');
  };
  // A key is let go as it was pressed, though the focus may by then be in a window with another layout.
  const pressed = new WeakMap<Key, Stroke | null>();
  return {
    async pointer() {
      const point = new Int32Array(2);
      win32.GetCursorPos(point);
      return { x: point[0], y: point[1] };
    },
    move({ x, y }) {
      const screen = virtualScreen(win32);
      const steps = (px: number, length: number): number => Math.floor(((px + 0.5) * ABSOLUTE_STEPS) / length);
      return send(
        mouseEvent(MOVE_ON_VIRTUAL_SCREEN, steps(x - screen.x, screen.width), steps(y - screen.y, screen.height)),
      );
    },
    button(button, down) {
      // Windows takes these as a mouse's physical buttons, and swaps them as it does the user's.
      const flags = win32.GetSystemMetrics(SM_SWAPBUTTON) ? SWAPPED_BUTTON_DOWN : BUTTON_DOWN;
      return send(mouseEvent(flags[button] * (down ? 1 : 2)));
    },
    key(key, down) {
      if (!pressed.has(key)) pressed.set(key, strokeOf(key, win32));
      return send(...keyEvents(pressed.get(key) ?? null, String(key.character), down));
    },
    wheel: (right, down) =>
      send(
        ...(right ? [mouseEvent(WHEEL.horizontal, 0, 0, right * WHEEL.notch)] : []),
        ...(down ? [mouseEvent(WHEEL.vertical, 0, 0, -down * WHEEL.notch)] : []),
      ),
  };
}
