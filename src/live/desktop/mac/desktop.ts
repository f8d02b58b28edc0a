import { createRequire } from 'node:module';
import { InputError } from '../../../core/errors.ts';
import { type Key, lowerCharacter } from '../../../core/keys.ts';
import type { Desktop, SystemInput } from '../desktop.ts';
import { ScreenFeed } from '../screen-feed.ts';

const LIBNUT = '@nut-tree-fork/libnut-darwin';
const NOTCH_PX = 120;

const LIBNUT_NAMES: Record<string, string> = {
  NumpadEnter: 'enter',
  CapsLock: 'caps_lock',
  NumLock: 'num_lock',
  ScrollLock: 'scroll_lock',
  ContextMenu: 'menu',
};

function libnutKeyName({ code }: Key): string {
  const plain = code
    .replace(/^Numpad(?=\d)/, 'numpad_')
    .replace(/^(Numpad|Arrow)/, '')
    .replace(/(?<=.)Left$/, '')
    .replace(/^(.+)Right$/, 'right_$1');
  return LIBNUT_NAMES[code] ?? lowerCharacter(code) ?? plain.toLowerCase();
}

interface Libnut {
  getActiveWindow(): number;
  getWindowTitle(window: number): string;
  getMousePos(): { x: number; y: number };
  moveMouse(x: number, y: number): void;
  mouseToggle(state: 'down' | 'up', button: string): void;
  scrollMouse(x: number, y: number): void;
  keyToggle(key: string, state: 'down' | 'up', modifiers: string[]): void;
  typeString(text: string): void;
}

function libnutInput(libnut: Libnut): SystemInput {
  return {
    pointer: async () => libnut.getMousePos(),
    move: async ({ x, y }) => libnut.moveMouse(x, y),
    button: async (button, down) => libnut.mouseToggle(down ? 'down' : 'up', button),
    async key(key, down) {
      if (key.code) libnut.keyToggle(libnutKeyName(key), down ? 'down' : 'up', key.shifted ? ['shift'] : []);
      else if (down) libnut.typeString(String(key.character));
    },
    wheel: async (dx, dy) => libnut.scrollMouse(dx * NOTCH_PX, -dy * NOTCH_PX),
  };
}

function loadLibnut(): Libnut {
  try {
    return createRequire(import.meta.url)(LIBNUT);
  } catch {
    throw new InputError(LIBNUT, 'it is not installed, and desktop input needs it', `Run \`npm install ${LIBNUT}\`.`);
  }
}

export function macDesktop(): Desktop {
  const noWindows = async (): Promise<never> => {
    throw new InputError('--window', 'windows cannot be listed on macOS', 'Use --screen and --window-title.');
  };
  return {
    windows: noWindows,
    regionOf: noWindows,
    async focused() {
      const id = loadLibnut().getActiveWindow();
      return { id, title: loadLibnut().getWindowTitle(id) };
    },
    camera: (region) => new ScreenFeed(region),
    input: () => libnutInput(loadLibnut()),
    close() {},
  };
}
