import type { SystemInput } from '../desktop.ts';
import { virtualScreen } from './camera.ts';
import { virtualKeyOf } from './virtual-keys.ts';
import type { Win32 } from './win32.ts';

const INPUT_BYTES = 40;
const MOVE_ON_VIRTUAL_SCREEN = 0x1 | 0x4000 | 0x8000;
const BUTTON_DOWN = { left: 0x2, right: 0x8, middle: 0x20 };
const WHEEL = { vertical: 0x800, horizontal: 0x1000, notch: 120 };
const KEY = { extended: 1, up: 2, unicode: 4, shift: 0xa0 };
const ABSOLUTE_STEPS = 65_536;

function mouseEvent(flags: number, x = 0, y = 0, data = 0): Buffer {
  return Buffer.from(Int32Array.of(0, 0, x, y, data, flags, 0, 0, 0, 0).buffer);
}

function keyEvent(virtualKey: number, scanCode: number, flags: number): Buffer {
  return Buffer.from(Int32Array.of(1, 0, virtualKey | (scanCode << 16), flags, 0, 0, 0, 0, 0, 0).buffer);
}

export function windowsInput(win32: Win32): SystemInput {
  const send = async (...events: Buffer[]): Promise<void> => {
    if (events.length > 0 && win32.SendInput(events.length, Buffer.concat(events), INPUT_BYTES) !== events.length)
      throw new Error('Windows refused the input, as it does while the screen is locked or asks for permission');
  };
  // Games that read the keyboard directly go by the scan code.
  const stroke = (code: number, flags: number): Buffer => keyEvent(code, win32.MapVirtualKeyW(code, 0), flags);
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
    button: (button, down) => send(mouseEvent(BUTTON_DOWN[button] * (down ? 1 : 2))),
    key(key, down) {
      const way = down ? 0 : KEY.up;
      const found = virtualKeyOf(key, win32);
      if (!found)
        return send(
          ...String(key.character)
            .split('')
            .map((unit) => keyEvent(0, unit.charCodeAt(0), KEY.unicode | way)),
        );
      const strokes = [
        ...(found.shifted ? [stroke(KEY.shift, way)] : []),
        stroke(found.code, way | (found.extended ? KEY.extended : 0)),
      ];
      return send(...(down ? strokes : strokes.reverse()));
    },
    wheel: (right, down) =>
      send(
        ...(right ? [mouseEvent(WHEEL.horizontal, 0, 0, right * WHEEL.notch)] : []),
        ...(down ? [mouseEvent(WHEEL.vertical, 0, 0, -down * WHEEL.notch)] : []),
      ),
  };
}
