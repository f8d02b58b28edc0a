import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import type { Button } from '../../core/actions.ts';
import { InputError } from '../../core/errors.ts';
import type { Point } from '../../core/geometry.ts';
import type { Key } from '../../core/keys.ts';
import { findOnPath } from '../../files/programs.ts';
import { libnutKeyName, xKeyName } from './key-names.ts';

/** What one notch of a wheel counts as, on Windows and in Chromium. */
const NOTCH_PX = 120;
/** xdotool lends a spare key to a character that has none, and the game must look it up before it is taken back. */
const LENT_KEY_MS = 120;
const X_BUTTONS = { left: 1, middle: 2, right: 3, wheelUp: 4, wheelDown: 5, wheelLeft: 6, wheelRight: 7 };

/** The real mouse and keyboard. Points are in pixels of the screen. */
export interface SystemInput {
  /** Empty if no window has the focus. */
  focusedTitle(): Promise<string>;
  move(to: Point): Promise<void>;
  button(button: Button, down: boolean): Promise<void>;
  key(key: Key, down: boolean): Promise<void>;
  wheel(dx: number, dy: number): Promise<void>;
}

const notchesIn = (px: number): number => Math.sign(px) * Math.max(1, Math.round(Math.abs(px) / NOTCH_PX));

function xdotoolInput(): SystemInput {
  const program = findOnPath('xdotool');
  if (!program)
    throw new InputError(
      'xdotool',
      'it was not found, and input on X11 needs it',
      'Run `sudo apt-get install xdotool`.',
    );
  const run = async (...args: (string | number)[]): Promise<string> =>
    (await promisify(execFile)(program, args.map(String))).stdout;
  const turns = (px: number, back: number, on: number): (string | number)[] =>
    px === 0 ? [] : ['click', '--repeat', Math.abs(notchesIn(px)), '--delay', 1, px < 0 ? back : on];
  return {
    focusedTitle: () => run('getwindowfocus', 'getwindowname').catch(() => ''),
    move: async ({ x, y }) => void (await run('mousemove', '--', Math.round(x), Math.round(y))),
    button: async (button, down) => void (await run(down ? 'mousedown' : 'mouseup', X_BUTTONS[button])),
    async key(key, down) {
      await run(down ? 'keydown' : 'keyup', '--delay', key.code ? 0 : LENT_KEY_MS, '--', xKeyName(key));
    },
    async wheel(dx, dy) {
      const { wheelLeft, wheelRight, wheelUp, wheelDown } = X_BUTTONS;
      if (dx || dy) await run(...turns(dx, wheelLeft, wheelRight), ...turns(dy, wheelUp, wheelDown));
    },
  };
}

interface Libnut {
  getActiveWindow(): number;
  getWindowTitle(window: number): string;
  moveMouse(x: number, y: number): void;
  mouseToggle(state: 'down' | 'up', button: string): void;
  scrollMouse(x: number, y: number): void;
  keyToggle(key: string, state: 'down' | 'up', modifiers: string[]): void;
  typeString(text: string): void;
}

function libnutInput(libnut: Libnut): SystemInput {
  return {
    focusedTitle: async () => libnut.getWindowTitle(libnut.getActiveWindow()),
    move: async ({ x, y }) => libnut.moveMouse(Math.round(x), Math.round(y)),
    button: async (button, down) => libnut.mouseToggle(down ? 'down' : 'up', button),
    async key(key, down) {
      if (key.code) libnut.keyToggle(libnutKeyName(key), down ? 'down' : 'up', key.shifted ? ['shift'] : []);
      else if (down) libnut.typeString(String(key.character));
    },
    wheel: async (dx, dy) => libnut.scrollMouse(notchesIn(dx) * NOTCH_PX, -notchesIn(dy) * NOTCH_PX),
  };
}

export function findSystemInput(): SystemInput {
  if (process.platform !== 'win32' && process.platform !== 'darwin') return xdotoolInput();
  const name = `@nut-tree-fork/libnut-${process.platform}`;
  try {
    return libnutInput(createRequire(import.meta.url)(name));
  } catch {
    throw new InputError(name, 'it is not installed, and desktop input needs it', `Run \`npm install ${name}\`.`);
  }
}
