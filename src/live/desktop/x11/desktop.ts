import type { Point, Rect } from '../../../core/geometry.ts';
import type { Camera, Desktop, DesktopEvent, DesktopWindow, SystemInput, WindowChain } from '../desktop.ts';
import { listProcesses } from '../processes.ts';
import { ScreenFeed } from '../screen-feed.ts';
import { type Connection, connect } from './connection.ts';
import { xdotoolInput } from './input.ts';
import { InputListener } from './listener.ts';
import { SpareKeys } from './spare-keys.ts';
import { WindowCamera } from './window-camera.ts';
import { DEEPEST_FRAME, regionOf, titleOf, WindowChains } from './window-chains.ts';

const CONTROL_MASK = 4;
const F12_KEYSYM = 0xffc9;

export class X11Desktop implements Desktop {
  readonly #x: Connection;
  readonly #stopKeycode: number;
  readonly #spareKeys: SpareKeys;
  readonly #chains: WindowChains;
  readonly #listener: InputListener;

  private constructor(x: Connection, stopKeycode: number) {
    this.#x = x;
    this.#stopKeycode = stopKeycode;
    this.#spareKeys = new SpareKeys(x);
    this.#chains = new WindowChains(x);
    this.#listener = new InputListener(x, this.#chains);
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

  regionOf(id: number): Promise<Rect | null> {
    return regionOf(this.#x, id);
  }

  focused(): Promise<WindowChain> {
    return this.#chains.focused();
  }

  windowAt(point: Point): Promise<WindowChain> {
    return this.#chains.at(point);
  }

  hear(onEvent: (event: DesktopEvent) => void): Promise<void> {
    return this.#listener.start(onEvent);
  }

  async areStopKeysDown(): Promise<boolean> {
    const { ask, root } = this.#x;
    const [keys, { keyMask }] = await Promise.all([ask('QueryKeymap'), ask('QueryPointer', root)]);
    return (keyMask & CONTROL_MASK) !== 0 && (keys[this.#stopKeycode >> 3] & (1 << (this.#stopKeycode & 7))) !== 0;
  }

  camera(region: Rect, windowId?: number): Camera {
    const feed = new ScreenFeed(region, windowId);
    return windowId === undefined ? feed : new WindowCamera({ x: this.#x, chains: this.#chains, feed, windowId });
  }

  input(): SystemInput {
    return xdotoolInput(this.#x, this.#spareKeys, (send) => this.#listener.asOwn(send));
  }

  close(): void {
    this.#spareKeys.takeBack();
    this.#listener.close();
    this.#x.close();
  }

  async #titledUnder(parent: number, depth: number): Promise<Omit<DesktopWindow, 'process'>[]> {
    const children = (await this.#x.ask('QueryTree', parent).catch(() => null))?.children ?? [];
    const found = await Promise.all(
      children.map(async (id) => {
        const [region, title] = await Promise.all([this.regionOf(id), titleOf(this.#x, id)]);
        if (!region || region.width * region.height <= 1) return [];
        if (!title) return depth < DEEPEST_FRAME ? this.#titledUnder(id, depth + 1) : [];
        const owner = await this.#x.property(id, '_NET_WM_PID');
        return [{ id, title, region, processId: owner.length >= 4 ? owner.readUInt32LE() : 0 }];
      }),
    );
    return found.flat();
  }
}
