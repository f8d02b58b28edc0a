import { centreOf, intersect, type Point, type Rect } from '../../../core/geometry.ts';
import type { Camera, Desktop, DesktopEvent, DesktopWindow, Obstacle, SystemInput, WindowChain } from '../desktop.ts';
import { GdiCamera, useRealPixels } from './camera.ts';
import { type StartHooks, startHookThread } from './hook-thread.ts';
import { windowsInput } from './input.ts';
import { isElevated, programOf } from './rights.ts';
import type { Win32 } from './win32.ts';
import { chainAt, chainOf, focusedChain, processOf, titleOf } from './window-chains.ts';

const [GW_HWNDNEXT, GW_HWNDPREV] = [2, 3];
const DWMWA_CLOAKED = 14;
const QUNS_RUNNING_D3D_FULL_SCREEN = 3;
const STOP_VIRTUAL_KEYS = [0x11, 0x7b];
/** The list can loop if windows change order while it is walked. */
const MOST_WINDOWS = 10_000;

/** Capture, input and windows' places all come from this one thread, which is told the screens' real pixels. */
export class WindowsDesktop implements Desktop {
  readonly #win32: Win32;
  readonly #startHooks: StartHooks;
  #endHooks: (() => void) | undefined;

  constructor(win32: Win32, startHooks: StartHooks = startHookThread) {
    this.#win32 = win32;
    this.#startHooks = startHooks;
    useRealPixels(win32);
  }

  async windows(): Promise<DesktopWindow[]> {
    const { GetTopWindow, GetWindow } = this.#win32;
    const windows = new Map<number, DesktopWindow>();
    for (let id = GetTopWindow(0), seen = 0; id && seen < MOST_WINDOWS; id = GetWindow(id, GW_HWNDNEXT), seen++) {
      const region = this.#regionOf(id);
      const title = region && titleOf(this.#win32, id);
      if (!region || !title) continue;
      const processId = processOf(this.#win32, id);
      windows.set(id, { id, title, region, processId, process: programOf(this.#win32, processId) });
    }
    return [...windows.values()];
  }

  async regionOf(id: number): Promise<Rect | null> {
    return this.#regionOf(id);
  }

  async focused(): Promise<WindowChain> {
    return focusedChain(this.#win32);
  }

  async windowAt(point: Point): Promise<WindowChain> {
    return chainAt(this.#win32, point);
  }

  async hear(onEvent: (event: DesktopEvent) => void): Promise<void> {
    this.#endHooks = await this.#startHooks(onEvent);
  }

  async areStopKeysDown(): Promise<boolean> {
    return STOP_VIRTUAL_KEYS.every((key) => this.#win32.GetAsyncKeyState(key) < 0);
  }

  obstacles(window: DesktopWindow | undefined): Obstacle[] {
    const obstacles: Obstacle[] = [];
    if (window && isElevated(this.#win32, window.processId) && !isElevated(this.#win32, process.pid)) {
      const cause = `"${window.title}" runs as administrator and Reelbot does not, so Windows drops all input to it, and keeps yours from being recorded`;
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
    if (windowId === undefined) return new GdiCamera(this.#win32, () => region);
    return new GdiCamera(
      this.#win32,
      () => this.#regionOf(windowId),
      (place) => this.#covers(windowId, place),
    );
  }

  input(): SystemInput {
    return windowsInput(this.#win32);
  }

  close(): void {
    this.#endHooks?.();
  }

  /** The parts of a window that other windows lie over, but for its own dialogs and for overlays that let clicks through. */
  #covers(windowId: number, region: Rect): Rect[] {
    const win32 = this.#win32;
    const covers: Rect[] = [];
    const above = (id: number): number => win32.GetWindow(id, GW_HWNDPREV);
    for (let id = above(windowId), seen = 0; id && seen < MOST_WINDOWS; id = above(id), seen++) {
      const other = this.#regionOf(id);
      const part = other && intersect(other, region);
      // A menu has no title, and need not have an owner.
      const isOwnMenu = part && !titleOf(win32, id) && processOf(win32, id) === processOf(win32, windowId);
      if (!part || isOwnMenu || chainOf(win32, id).some((each) => each.id === windowId)) continue;
      const { x, y } = centreOf(part);
      if (chainAt(win32, { x: Math.floor(x), y: Math.floor(y) })[0]?.id !== windowId) covers.push(part);
    }
    return covers;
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
