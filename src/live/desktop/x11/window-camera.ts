import { intersect, type Rect } from '../../../core/geometry.ts';
import type { Image } from '../../../core/image.ts';
import type { Camera, Screenshot } from '../desktop.ts';
import type { Connection } from './connection.ts';
import { regionOf, type WindowChains } from './window-chains.ts';

const Z_PIXMAP = 2;
const ALL_PLANES = 0xffff_ffff;
const DEPTH_WITH_ALPHA = 32;
const SAME_MOMENT_MS = 40;

export interface WindowCameraParts {
  x: Connection;
  chains: WindowChains;
  /** Of the window alone. */
  feed: Camera;
  windowId: number;
}

/** Pixels as X gives them: blue, green, red, and then any alpha, which the three are already multiplied by. */
interface Layer {
  /** Within the game's window. */
  box: Rect;
  data: Buffer;
  depth: number;
}

function paint(image: Image, { box, data, depth }: Layer): void {
  const [width, height] = [Math.min(box.width, image.width - box.x), Math.min(box.height, image.height - box.y)];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const from = 4 * (y * box.width + x);
      const to = 4 * ((box.y + y) * image.width + box.x + x);
      const kept = depth === DEPTH_WITH_ALPHA ? 1 - data[from + 3] / 255 : 0;
      for (let colour = 0; colour < 3; colour++)
        image.data[to + colour] = Math.min(255, data[from + 2 - colour] + kept * image.data[to + colour]);
    }
  }
}

/** X leaves out of a window's picture all that lies over it. This puts the game's own menus and dialogs back. */
export class WindowCamera implements Camera {
  readonly #parts: WindowCameraParts;
  #hadLayers = false;

  constructor(parts: WindowCameraParts) {
    this.#parts = parts;
  }

  async next(): Promise<Screenshot> {
    const [{ feed }, askedAt] = [this.#parts, performance.now()];
    let [shot, layers] = await Promise.all([feed.next(), this.#layers()]);
    // The feed may lag, and a picture from before a click must not show the menu that it opened or closed.
    if (layers.length > 0 || this.#hadLayers) while (shot.takenAt < askedAt - SAME_MOMENT_MS) shot = await feed.next();
    this.#hadLayers = layers.length > 0;
    for (const layer of layers) paint(shot.image, layer);
    return shot;
  }

  close(): void {
    this.#parts.feed.close();
  }

  /** The lowest first. */
  async #layers(): Promise<Layer[]> {
    const { x, chains, windowId } = this.#parts;
    const [{ children }, frame, region] = await Promise.all([
      x.ask('QueryTree', x.root),
      chains.outermost(windowId),
      regionOf(x, windowId),
    ]);
    const above = children.slice(children.indexOf(frame) + 1);
    // A menu may close at any moment.
    const layers = await Promise.all(above.map((id) => region && this.#layerOf(id, region).catch(() => null)));
    return layers.filter((layer) => layer !== null);
  }

  async #layerOf(id: number, region: Rect): Promise<Layer | null> {
    const { x, chains, windowId } = this.#parts;
    const place = await regionOf(x, id);
    const part = place && intersect(place, region);
    if (!part || !(await chains.of(id)).some((window) => window.id === windowId)) return null;
    const { width, height } = part;
    const { data, depth } = await x.ask(
      'GetImage',
      Z_PIXMAP,
      id,
      part.x - place.x,
      part.y - place.y,
      width,
      height,
      ALL_PLANES,
    );
    const box = { x: part.x - region.x, y: part.y - region.y, width, height };
    return data.length === 4 * width * height ? { box, data, depth } : null;
  }
}
