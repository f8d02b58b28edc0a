// Two monitors, a game's window and any that lie over it. Each behaviour is from these pages under learn.microsoft.com/windows/win32:
// - hidpi/high-dpi-desktop-application-development-on-windows: a thread that is not DPI aware gets scaled coordinates.
// - api/winuser/ns-winuser-mouseinput: absolute moves run from 0 to 65,535, over all monitors with MOUSEEVENTF_VIRTUALDESK.
// - api/winuser/nf-winuser-sendinput: input to a process with more rights is dropped, and no error says so.
// - api/winuser/nf-winuser-getasynckeystate: the lowest layer has physical buttons, and SM_SWAPBUTTON says how they are mapped.
// - api/winuser/nf-winuser-getkeyboardlayout: each thread has a layout of its own.
// - api/winuser/nf-winuser-clipcursor: a program can confine the pointer.
// - api/shellapi/ne-shellapi-query_user_notification_state: 3 means exclusive Direct3D fullscreen.
// - winmsg/lowlevelkeyboardproc: a hook is called before the key's state changes, and also for what SendInput sent, with its extra information.
import { contains, growRect, type Point, type Rect } from '../../src/core/geometry.ts';
import { WindowsDesktop } from '../../src/live/desktop/windows/desktop.ts';
import { setHooks } from '../../src/live/desktop/windows/hooks.ts';

export const GAME_TITLE = '钓鱼 Lake';
export const GAME_WINDOW = 77;
const GAME_PROCESS = 999_999;
const FRAME_PX = 20;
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
  /** The lowest first. */
  above?: { id: number; title: string; region: Rect; owner?: number; thread?: number; process?: number }[];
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
  above = [],
}: Options) {
  const windows: Options['above'] = [{ id: GAME_WINDOW, title: GAME_TITLE, region: window }, ...above];
  const [hooks, keysDown] = [new Map(), new Set<number>()];
  const windowOf = (id: number) => windows.find((each) => each.id === id);
  let focus = GAME_WINDOW;
  const [presses, copied]: [Point[], Rect[]] = [[], []];
  const received: string[] = [];
  let [divisor, pointer] = [scale, { x: 0, y: 0 }];
  const told = (...pixels: number[]) => pixels.map((px) => Math.round(px / divisor));
  const giving =
    (values: (id: number) => number[]) =>
    (...args) => {
      args.find(ArrayBuffer.isView).set(values(args[0]));
      return 1;
    };
  const calls = {
    SetThreadDpiAwarenessContext(context: number) {
      if (context === -4 || context === -3) divisor = 1;
      return 1;
    },
    hook: (kind: number, hook) => hooks.set(kind, hook).size,
    GetTopWindow: () => windows.at(-1).id,
    GetWindow: (id: number, relation: number) =>
      (relation === 4 ? windowOf(id).owner : windows[windows.indexOf(windowOf(id)) + (relation === 2 ? -1 : 1)]?.id) ??
      0,
    GetForegroundWindow: () => focus,
    WindowFromPoint: (point: Point) =>
      windows.findLast(({ region }) => contains(growRect(region, FRAME_PX), { ...point, width: 1, height: 1 }))?.id ??
      0,
    GetAncestor: (id: number) => id,
    IsIconic: () => 0,
    GetAsyncKeyState: (key: number) => (keysDown.has(key) ? -32_768 : 0),
    GetKeyState: () => 0,
    ToUnicodeEx(key: number, _scan, state: Uint8Array, text: Buffer, _most, _flags, on: number) {
      const letter = on === RUSSIAN ? 'Ц' : String.fromCharCode(key);
      return key >= 65 && key <= 90 ? text.write(state[0x10] ? letter : letter.toLowerCase(), 'utf16le') / 2 : 0;
    },
    GetWindowTextW: (id: number, text: Buffer) => text.write(windowOf(id).title, 'utf16le') / 2,
    GetWindowThreadProcessId(id: number, owner: Uint32Array) {
      owner[0] = windowOf(id).process ?? GAME_PROCESS;
      return windowOf(id).thread ?? 1;
    },
    GetClientRect: giving((id) => told(0, 0, windowOf(id).region.width, windowOf(id).region.height)),
    ClientToScreen: giving((id) => told(windowOf(id).region.x, windowOf(id).region.y)),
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
        hooks.get(13)?.(0, [key, scan, keyFlags & 2 ? 0x90 : 0x10, 0, events.readInt32LE(24)]);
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
      if (flags & 6)
        hooks.get(14)?.(flags & 2 ? 0x201 : 0x202, [pointer.x, pointer.y, 0, 1, 0, 0, events.readInt32LE(32)]);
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
  const win32 = new Proxy(calls, { get: (known, name) => known[name] ?? (() => 1) }) as never;
  let ms = 0;
  const nextMs = () => (ms += 50);
  const person = {
    focus: (id: number) => (focus = id),
    mouse: (message: number, x: number, y: number, wheel = 0) =>
      hooks.get(14)(message, [x, y, wheel << 16, 0, nextMs(), 0, 0]),
    key(key: number, scan: number, down: boolean) {
      hooks.get(13)(0, [key, scan, down ? 0 : 0x80, nextMs(), 0]);
      // Shift, Control and Alt also have a key that stands for either side.
      for (const each of key >= 0xa0 && key <= 0xa5 ? [key, 0x10 + ((key - 0xa0) >> 1)] : [key])
        keysDown[down ? 'add' : 'delete'](each);
    },
  };
  const desktop = () =>
    new WindowsDesktop(win32, async (onEvent) => {
      setHooks(win32, onEvent);
      return () => hooks.clear();
    });
  return { desktop, person, presses, copied, received };
}
