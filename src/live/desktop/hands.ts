import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import { InputError } from '../../core/errors.ts';
import type { Point } from '../../core/geometry.ts';
import { findOnPath } from '../../files/programs.ts';

/** The real mouse and keyboard. Keys have the browser's names, such as `Space`, `KeyF` or `f`. */
export interface Hands {
  /** Empty if no window has the focus. */
  focusedTitle(): Promise<string>;
  move(to: Point): Promise<void>;
  button(button: 'left' | 'right', down: boolean): Promise<void>;
  key(key: string, down: boolean): Promise<void>;
}

const X_KEYS: Record<string, string> = {
  Space: 'space',
  Enter: 'Return',
  Backspace: 'BackSpace',
  PageUp: 'Prior',
  PageDown: 'Next',
};

/** `KeyF` is `f`, `Digit1` is `1` and `ArrowUp` is `Up`. */
function plainKey(key: string): string {
  return key.replace(/^Key([A-Z])$/, (_, letter: string) => letter.toLowerCase()).replace(/^(Digit|Arrow)(?=.)/, '');
}

export function xKeyName(key: string): string {
  const plain = plainKey(key);
  // X names punctuation in words, and also takes its code.
  if (/^[^a-z\d]$/i.test(plain)) return `0x${plain.charCodeAt(0).toString(16)}`;
  return (
    X_KEYS[plain] ??
    plain
      .replace(/^Numpad/, 'KP_')
      .replace(/^(Shift|Control|Alt)(?:(L)eft|(R)ight)?$/, (_, name, __, right) => `${name}_${right ?? 'L'}`)
  );
}

function xdotoolHands(): Hands {
  const program = findOnPath('xdotool');
  if (!program)
    throw new InputError(
      'xdotool',
      'it was not found, and input on X11 needs it',
      'Run `sudo apt-get install xdotool`.',
    );
  const run = async (...args: (string | number)[]): Promise<string> =>
    (await promisify(execFile)(program, args.map(String))).stdout;
  return {
    focusedTitle: () => run('getwindowfocus', 'getwindowname').catch(() => ''),
    move: async ({ x, y }) => void (await run('mousemove', '--', Math.round(x), Math.round(y))),
    button: async (button, down) => void (await run(down ? 'mousedown' : 'mouseup', button === 'left' ? 1 : 3)),
    key: async (key, down) => void (await run(down ? 'keydown' : 'keyup', '--delay', 0, '--', xKeyName(key))),
  };
}

interface Libnut {
  getActiveWindow(): number;
  getWindowTitle(window: number): string;
  moveMouse(x: number, y: number): void;
  mouseToggle(state: 'down' | 'up', button: string): void;
  keyToggle(key: string, state: 'down' | 'up'): void;
}

function libnutHands(libnut: Libnut): Hands {
  const keyName = (key: string): string =>
    plainKey(key)
      .replace(/^ $/, 'space')
      .replace(/^Numpad/, 'numpad_')
      .replace(/^(Shift|Control|Alt)(Left|Right)$/, '$1')
      .toLowerCase();
  return {
    focusedTitle: async () => libnut.getWindowTitle(libnut.getActiveWindow()),
    move: async ({ x, y }) => libnut.moveMouse(Math.round(x), Math.round(y)),
    button: async (button, down) => libnut.mouseToggle(down ? 'down' : 'up', button),
    key: async (key, down) => libnut.keyToggle(keyName(key), down ? 'down' : 'up'),
  };
}

export function findHands(): Hands {
  if (process.platform !== 'win32' && process.platform !== 'darwin') return xdotoolHands();
  const name = `@nut-tree-fork/libnut-${process.platform}`;
  try {
    return libnutHands(createRequire(import.meta.url)(name));
  } catch {
    throw new InputError(name, 'it is not installed, and desktop input needs it', `Run \`npm install ${name}\`.`);
  }
}
