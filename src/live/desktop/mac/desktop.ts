import { createRequire } from 'node:module';
import { InputError } from '../../../core/errors.ts';
import { type Key, lowerCharacter } from '../../../core/keys.ts';
import { type Desktop, NOTCH_PX, type SystemInput } from '../desktop.ts';
import { ScreenFeed } from '../screen-feed.ts';

const LIBNUT = '@nut-tree-fork/libnut-darwin';

const LIBNUT_NAMES: Record<string, string> = {
  NumpadEnter: 'enter',
  CapsLock: 'caps_lock',
  NumLock: 'num_lock',
  ScrollLock: 'scroll_lock',
  ContextMenu: 'menu',
};

/** libnut knows no places, and looks a character up on the user's Latin layout. */
function libnutKeyName({ code, gives = '' }: Key): string {
  if (/^[a-z]$/i.test(gives)) return gives.toLowerCase();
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
  getScreenSize(): { width: number };
  getMousePos(): { x: number; y: number };
  moveMouse(x: number, y: number): void;
  mouseToggle(state: 'down' | 'up', button: string): void;
  scrollMouse(x: number, y: number): void;
  keyToggle(key: string, state: 'down' | 'up', modifiers: string[]): void;
  typeString(text: string): void;
}

/** The screen is captured in pixels, but macOS places the pointer in points, each of two pixels on a Retina display. */
function libnutInput(libnut: Libnut, screenWidthPx: () => number | undefined): SystemInput {
  const pixelsPerPoint = (): number => {
    const width = screenWidthPx();
    if (width === undefined) throw new Error("the screen's size is not known yet");
    return width / libnut.getScreenSize().width;
  };
  return {
    async pointer() {
      const [{ x, y }, scale] = [libnut.getMousePos(), pixelsPerPoint()];
      return { x: Math.round(x * scale), y: Math.round(y * scale) };
    },
    async move({ x, y }) {
      const scale = pixelsPerPoint();
      libnut.moveMouse(Math.floor(x / scale), Math.floor(y / scale));
    },
    button: async (button, down) => libnut.mouseToggle(down ? 'down' : 'up', button),
    async key(key, down) {
      if (key.code && !key.code.startsWith('Intl'))
        libnut.keyToggle(libnutKeyName(key), down ? 'down' : 'up', key.shifted ? ['shift'] : []);
      else if (down) libnut.typeString(String(key.character ?? key.gives));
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
  let feed: ScreenFeed | undefined;
  const noWindows = async (): Promise<never> => {
    throw new InputError('--window', 'windows cannot be listed on macOS', 'Use --screen and --window-title.');
  };
  return {
    windows: noWindows,
    regionOf: noWindows,
    async focused() {
      const id = loadLibnut().getActiveWindow();
      return [{ id, title: loadLibnut().getWindowTitle(id) }];
    },
    hear: () => Promise.reject(new Error('that is not possible on macOS')),
    camera: (region) => (feed = new ScreenFeed(region)),
    input: () => libnutInput(loadLibnut(), () => feed?.sourceWidth),
    close() {},
  };
}
