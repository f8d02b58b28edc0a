import type { Point, Rect } from '../../../core/geometry.ts';
import type { Camera, Desktop, DesktopWindow, SystemInput } from '../desktop.ts';
import { listProcesses } from '../processes.ts';
import { ScreenFeed } from '../screen-feed.ts';
import { type Connection, connect } from './connection.ts';
import { xdotoolInput } from './input.ts';
import { SpareKeys } from './spare-keys.ts';

const VIEWABLE = 2;
const CONTROL_MASK = 4;
const F12_KEYSYM = 0xffc9;
const LONGEST_PROPERTY = 1024;
/** A window manager wraps a program's window in a frame or two of its own. */
const DEEPEST_FRAME = 3;

export class X11Desktop implements Desktop {
  readonly #x: Connection;
  readonly #stopKeycode: number;
  readonly #spareKeys: SpareKeys;

  private constructor(x: Connection, stopKeycode: number) {
    this.#x = x;
    this.#stopKeycode = stopKeycode;
    this.#spareKeys = new SpareKeys(x);
  }

  static async open(): Promise<X11Desktop> {
    const x = await connect();
    const keysyms = await x.ask('GetKeyboardMapping', x.keycodes.first, x.keycodes.count);
    return new X11Desktop(x, x.keycodes.first + keysyms.findIndex(([plain]) => plain === F12_KEYSYM));
  }

  async windows(): Promise<DesktopWindow[]> {
    const [found, processes] = await Promise.all([this.#titledUnder(this.#x.root, 0), listProcesses()]);
    return found.map((window) => ({
      ...window,
      process: processes.find(({ id }) => id === window.processId)?.name ?? '',
    }));
  }

  async regionOf(id: number): Promise<Rect | null> {
    const { ask, root } = this.#x;
    try {
      const [{ mapState }, { width, height }, { destX: x, destY: y }] = await Promise.all([
        ask('GetWindowAttributes', id),
        ask('GetGeometry', id),
        ask('TranslateCoordinates', id, root, 0, 0),
      ]);
      return mapState === VIEWABLE ? { x, y, width, height } : null;
    } catch {
      return null;
    }
  }

  /** The focus may be on a part of a window, which has no title of its own. */
  async focused(): Promise<{ id: number; title: string } | null> {
    const { ask, root } = this.#x;
    // 0 and 1 stand for no window, and for whichever the pointer is over.
    for (let id = (await ask('GetInputFocus')).focus; id > 1 && id !== root; id = (await ask('QueryTree', id)).parent) {
      const title = await this.#titleOf(id);
      if (title) return { id, title };
    }
    return null;
  }

  async windowAt({ x, y }: Point): Promise<number | null> {
    const { ask, root } = this.#x;
    for (let id = root; id !== 0; id = (await ask('TranslateCoordinates', root, id, x, y)).child) {
      if (id !== root && (await this.#titleOf(id))) return id;
    }
    return null;
  }

  async areStopKeysDown(): Promise<boolean> {
    const { ask, root } = this.#x;
    const [keys, { keyMask }] = await Promise.all([ask('QueryKeymap'), ask('QueryPointer', root)]);
    return (keyMask & CONTROL_MASK) !== 0 && (keys[this.#stopKeycode >> 3] & (1 << (this.#stopKeycode & 7))) !== 0;
  }

  camera(region: Rect, windowId?: number): Camera {
    return new ScreenFeed(region, windowId);
  }

  input(): SystemInput {
    return xdotoolInput(this.#x, this.#spareKeys);
  }

  close(): void {
    this.#spareKeys.takeBack();
    this.#x.close();
  }

  async #property(id: number, name: string): Promise<Buffer> {
    const { ask } = this.#x;
    const reply = await ask('GetProperty', 0, id, await ask('InternAtom', false, name), 0, 0, LONGEST_PROPERTY).catch(
      () => null,
    );
    return reply?.data ?? Buffer.alloc(0);
  }

  async #titleOf(id: number): Promise<string> {
    return (
      (await this.#property(id, '_NET_WM_NAME')).toString() || (await this.#property(id, 'WM_NAME')).toString('latin1')
    );
  }

  async #titledUnder(parent: number, depth: number): Promise<Omit<DesktopWindow, 'process'>[]> {
    const children = (await this.#x.ask('QueryTree', parent).catch(() => null))?.children ?? [];
    const found = await Promise.all(
      children.map(async (id) => {
        const [region, title] = await Promise.all([this.regionOf(id), this.#titleOf(id)]);
        if (!region || region.width * region.height <= 1) return [];
        if (!title) return depth < DEEPEST_FRAME ? this.#titledUnder(id, depth + 1) : [];
        const owner = await this.#property(id, '_NET_WM_PID');
        return [{ id, title, region, processId: owner.length >= 4 ? owner.readUInt32LE() : 0 }];
      }),
    );
    return found.flat();
  }
}
