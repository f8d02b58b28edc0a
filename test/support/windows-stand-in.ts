// Two monitors and one game's window. Each behaviour is from these pages under learn.microsoft.com/windows/win32:
// - hidpi/high-dpi-desktop-application-development-on-windows: a thread that is not DPI aware gets scaled coordinates.
// - api/winuser/ns-winuser-mouseinput: absolute moves run from 0 to 65,535, over all monitors with MOUSEEVENTF_VIRTUALDESK.
// - api/winuser/nf-winuser-sendinput: input to a process with more rights is dropped, and no error says so.
// - api/winuser/nf-winuser-getasynckeystate: the lowest layer has physical buttons, and SM_SWAPBUTTON says how they are mapped.
// - api/winuser/nf-winuser-getkeyboardlayout: each thread has a layout of its own.
// - api/winuser/nf-winuser-clipcursor: a program can confine the pointer.
// - api/shellapi/ne-shellapi-query_user_notification_state: 3 means exclusive Direct3D fullscreen.
import type { Point, Rect } from '../../src/core/geometry.ts';

export const GAME_TITLE = '钓鱼 Lake';
const [GAME_WINDOW, GAME_PROCESS] = [77, 999_999];
const SCREENS = { x: -1920, y: 0, width: 4480, height: 1440 };

export const [US, AZERTY, RUSSIAN] = [0x409, 0x40c, 0x419];
/** Two keys of each layout: the virtual key, which is the capital letter's number, by the scan code. */
const LAYOUTS = { [US]: { 17: 87, 44: 90 }, [AZERTY]: { 17: 90, 44: 87 }, [RUSSIAN]: { 17: 87, 44: 90 } };
const mapKey = (code: number, kind: number, layout = US) =>
  kind === 0
    ? Number(Object.keys(LAYOUTS[layout]).find((scan) => LAYOUTS[layout][scan] === code))
    : LAYOUTS[layout][code];

interface Options {
  swapped?: boolean;
  /** The game's. The bot's own is US. */
  layout?: number;
  scale?: number;
  window?: Rect;
  elevated?: ('game' | 'bot')[];
  exclusive?: boolean;
  pointerHeldAt?: Point;
}

/** `presses` and `copied` are in real pixels. */
export function windowsStandIn({
  scale = 1,
  window = { x: 0, y: 0, width: 400, height: 300 },
  elevated = [],
  exclusive,
  pointerHeldAt,
  swapped = false,
  layout = US,
}: Options) {
  const [presses, copied]: [Point[], Rect[]] = [[], []];
  const received: string[] = [];
  let [divisor, pointer] = [scale, { x: 0, y: 0 }];
  const told = (...pixels: number[]) => pixels.map((px) => Math.round(px / divisor));
  const giving =
    (values: () => number[]) =>
    (...args) => {
      args.find(ArrayBuffer.isView).set(values());
      return 1;
    };
  const calls = {
    SetThreadDpiAwarenessContext(context: number) {
      if (context === -4 || context === -3) divisor = 1;
      return 1;
    },
    GetTopWindow: () => GAME_WINDOW,
    GetWindow: () => 0,
    GetForegroundWindow: () => GAME_WINDOW,
    GetAncestor: () => GAME_WINDOW,
    IsIconic: () => 0,
    GetAsyncKeyState: () => 0,
    GetWindowTextW: (_, text: Buffer) => text.write(GAME_TITLE, 'utf16le') / 2,
    GetWindowThreadProcessId: giving(() => [GAME_PROCESS]),
    GetClientRect: giving(() => told(0, 0, window.width, window.height)),
    ClientToScreen: giving(() => told(window.x, window.y)),
    GetCursorPos: giving(() => told(pointer.x, pointer.y)),
    GetSystemMetrics: (index: number) => (index === 23 ? Number(swapped) : told(...Object.values(SCREENS))[index - 76]),
    GetKeyboardLayout: (thread: number) => (thread === 0 ? US : layout),
    MapVirtualKeyExW: mapKey,
    VkKeyScanExW: (character: number, on: number) => (on === RUSSIAN ? -1 : character - 32),
    SendInput(count: number, events: Buffer) {
      if (events.readInt32LE(0) === 1) {
        const [key, scan, keyFlags] = [8, 10, 12].map((at) => events.readUInt16LE(at));
        const what = keyFlags & 4 ? `text ${String.fromCharCode(scan)}` : `${String.fromCharCode(key)} at ${scan}`;
        received.push(`${what} ${keyFlags & 2 ? 'up' : 'down'}`);
        return count;
      }
      const [x, y, , flags] = [8, 12, 16, 20].map((at) => events.readInt32LE(at));
      const onScreen = {
        x: SCREENS.x + Math.floor((x * SCREENS.width) / 65_536),
        y: Math.floor((y * SCREENS.height) / 65_536),
      };
      if ((flags & 0xc001) === 0xc001) pointer = pointerHeldAt ?? onScreen;
      if (flags & 0xa) received.push(Boolean(flags & 2) === swapped ? 'right' : 'left');
      if (flags & 2 && (!elevated.includes('game') || elevated.includes('bot'))) presses.push(pointer);
      return count;
    },
    BitBlt: (_to, _x, _y, width, height, _from, x, y) =>
      copied.push({ x: x * divisor, y: y * divisor, width: width * divisor, height: height * divisor }),
    GetDIBits: (_context, _bitmap, _first, rows: number, pixels: Uint8Array) => pixels.fill(exclusive ? 0 : 90) && rows,
    OpenProcess: (_access, _inherit, id: number) => id,
    QueryFullProcessImageNameW: () => 0,
    OpenProcessToken(id: number, _access, token: BigInt64Array) {
      token[0] = BigInt(id);
      return 1;
    },
    GetTokenInformation(token: number, _kind, value: Uint32Array) {
      value[0] = Number(elevated.includes(token === GAME_PROCESS ? 'game' : 'bot'));
    },
    SHQueryUserNotificationState(state: Uint32Array) {
      state[0] = exclusive ? 3 : 5;
      return 0;
    },
  };
  // Every other call succeeds, and does nothing.
  return {
    win32: new Proxy(calls, { get: (known, name) => known[name] ?? (() => 1) }) as never,
    presses,
    copied,
    received,
  };
}
