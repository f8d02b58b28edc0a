import type { Point, Rect } from '../../../core/geometry.ts';
import type { Camera, Desktop, DesktopWindow, Obstacle, SystemInput } from '../desktop.ts';
import { GdiCamera } from './camera.ts';
import { windowsInput } from './input.ts';
import { isElevated, programOf } from './rights.ts';
import type { Win32 } from './win32.ts';

const PER_MONITOR_AWARE = { v2: -4, v1: -3 };
const GW_HWNDNEXT = 2;
const GA_ROOT = 2;
const DWMWA_CLOAKED = 14;
const QUNS_RUNNING_D3D_FULL_SCREEN = 3;
const STOP_VIRTUAL_KEYS = [0x11, 0x7b];
const LONGEST_TITLE = 512;
/** The list can loop if windows change order while it is walked. */
const MOST_WINDOWS = 10_000;

/** Capture, input and windows' places all come from this one thread, which is told the screens' real pixels. */
export class WindowsDesktop implements Desktop {
  readonly #win32: Win32;

  constructor(win32: Win32) {
    this.#win32 = win32;
    if (!win32.SetThreadDpiAwarenessContext(PER_MONITOR_AWARE.v2))
      win32.SetThreadDpiAwarenessContext(PER_MONITOR_AWARE.v1);
  }

  async windows(): Promise<DesktopWindow[]> {
    const { GetTopWindow, GetWindow, GetWindowThreadProcessId } = this.#win32;
    const windows = new Map<number, DesktopWindow>();
    for (let id = GetTopWindow(0), seen = 0; id && seen < MOST_WINDOWS; id = GetWindow(id, GW_HWNDNEXT), seen++) {
      const region = this.#regionOf(id);
      const title = region && this.#titleOf(id);
      if (!region || !title) continue;
      const owner = new Uint32Array(1);
      GetWindowThreadProcessId(id, owner);
      windows.set(id, { id, title, region, processId: owner[0], process: programOf(this.#win32, owner[0]) });
    }
    return [...windows.values()];
  }

  async regionOf(id: number): Promise<Rect | null> {
    return this.#regionOf(id);
  }

  async focused(): Promise<{ id: number; title: string } | null> {
    const id = this.#win32.GetForegroundWindow();
    return id ? { id, title: this.#titleOf(id) } : null;
  }

  async windowAt(point: Point): Promise<number | null> {
    return this.#win32.GetAncestor(this.#win32.WindowFromPoint(point), GA_ROOT) || null;
  }

  async areStopKeysDown(): Promise<boolean> {
    return STOP_VIRTUAL_KEYS.every((key) => this.#win32.GetAsyncKeyState(key) < 0);
  }

  obstacles(window: DesktopWindow | undefined): Obstacle[] {
    const obstacles: Obstacle[] = [];
    if (window && isElevated(this.#win32, window.processId) && !isElevated(this.#win32, process.pid)) {
      const cause = `"${window.title}" runs as administrator and Reelbot does not, so Windows drops all input to it`;
      obstacles.push({
        to: 'input',
        cause,
        nextStep: 'Start the game normally, or run this terminal as administrator.',
      });
    }
    const state = new Uint32Array(1);
    if (this.#win32.SHQueryUserNotificationState(state) === 0 && state[0] === QUNS_RUNNING_D3D_FULL_SCREEN) {
      const cause = 'a game is in exclusive fullscreen, which is captured black';
      obstacles.push({ to: 'capture', cause, nextStep: 'Set the game to windowed or borderless.' });
    }
    return obstacles;
  }

  camera(region: Rect, windowId?: number): Camera {
    return new GdiCamera(this.#win32, () => (windowId === undefined ? region : this.#regionOf(windowId)));
  }

  input(): SystemInput {
    return windowsInput(this.#win32);
  }

  close(): void {}

  #titleOf(id: number): string {
    const text = Buffer.alloc(2 * LONGEST_TITLE);
    return text.toString('utf16le', 0, 2 * this.#win32.GetWindowTextW(id, text, LONGEST_TITLE));
  }

  #regionOf(id: number): Rect | null {
    const { IsWindowVisible, IsIconic, GetClientRect, ClientToScreen, DwmGetWindowAttribute } = this.#win32;
    const [rect, corner, cloaked] = [new Int32Array(4), new Int32Array(2), new Uint32Array(1)];
    if (!IsWindowVisible(id) || IsIconic(id) || !GetClientRect(id, rect) || !ClientToScreen(id, corner)) return null;
    // A window on another virtual desktop counts as visible.
    DwmGetWindowAttribute(id, DWMWA_CLOAKED, cloaked, cloaked.byteLength);
    return cloaked[0] || rect[2] * rect[3] === 0
      ? null
      : { x: corner[0], y: corner[1], width: rect[2], height: rect[3] };
  }
}
