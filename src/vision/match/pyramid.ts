import { type Rect, wholeOf } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import type { Channel } from './channels.ts';
import { kernel, roundUp, Scratch, uploadStrip } from './kernel.ts';

export const DEEPEST_LEVEL = 5;
const TILE_PX = 2 ** DEEPEST_LEVEL;
const ROW_SPARE_BYTES = 32;
const KEPT_PYRAMIDS = 4;

/** One channel at one size, in the kernel's memory. */
export interface Plane {
  address: number;
  stride: number;
}

/** An image's channel at full size, half size and so on. Tiles are filled when a search first needs them. */
class Pyramid {
  planes: Plane[] = [];
  #memory = new Scratch();
  #images = new WeakSet<Image>();
  #channel: Channel | undefined;
  #filled = new Uint8Array(0);

  isOf(image: Image, channel: Channel): boolean {
    return this.#channel === channel && this.#images.has(image);
  }

  reset(image: Image, channel: Channel): void {
    const [width, height] = [roundUp(image.width, TILE_PX), roundUp(image.height, TILE_PX)];
    let size = 0;
    const planes = Array.from({ length: DEEPEST_LEVEL + 1 }, (_, level) => {
      const plane = { address: size, stride: (width >> level) + ROW_SPARE_BYTES };
      size += plane.stride * (height >> level);
      return plane;
    });
    const base = this.#memory.reserve(size);
    this.planes = planes.map(({ address, stride }) => ({ address: base + address, stride }));
    this.#filled = new Uint8Array((width * height) / TILE_PX ** 2);
    this.#images = new WeakSet([image]);
    this.#channel = channel;
  }

  fill(image: Image, channel: Channel, area: Rect): void {
    const tilesAcross = Math.ceil(image.width / TILE_PX);
    for (let band = Math.floor(area.y / TILE_PX); band * TILE_PX < area.y + area.height; band++) {
      const start = band * tilesAcross;
      let first = Math.floor(area.x / TILE_PX);
      let end = Math.ceil((area.x + area.width) / TILE_PX);
      while (first < end && this.#filled[start + first]) first++;
      while (first < end && this.#filled[start + end - 1]) end--;
      if (first === end) continue;
      const [x, y] = [first * TILE_PX, band * TILE_PX];
      const width = Math.min(end * TILE_PX, image.width) - x;
      this.#fillStrip(image, channel, { x, y, width, height: Math.min(TILE_PX, image.height - y) });
      this.#filled.fill(1, start + first, start + end);
    }
  }

  #fillStrip(image: Image, { red, green, blue, bias }: Channel, strip: Rect): void {
    const { project, halve } = kernel();
    const { planes } = this;
    const corner = (level: number): number =>
      planes[level].address + (strip.y >> level) * planes[level].stride + (strip.x >> level);
    project(uploadStrip(image, strip), strip.width, strip.height, corner(0), planes[0].stride, red, green, blue, bias);
    for (let level = 1; level <= DEEPEST_LEVEL; level++) {
      const [width, height] = [strip.width >> level, strip.height >> level];
      halve(corner(level - 1), planes[level - 1].stride, corner(level), planes[level].stride, width, height);
    }
  }
}

/** The most recently used comes first. */
const pyramids: Pyramid[] = [];

/** The levels of an image's channel, valid inside `area`. They last until several other pyramids have been asked for. */
export function planesOf(image: Image, channel: Channel, area: Rect): Plane[] {
  const index = pyramids.findIndex((kept) => kept.isOf(image, channel));
  const pyramid = index < 0 && pyramids.length < KEPT_PYRAMIDS ? new Pyramid() : pyramids.splice(index, 1)[0];
  pyramids.unshift(pyramid);
  if (index < 0) pyramid.reset(image, channel);
  pyramid.fill(image, channel, area);
  return pyramid.planes;
}

const ofCrop = new Pyramid();

/** The channel of an image that is used once, which so pushes out no frame's. It lasts until the next call. */
export function planeOfCrop(crop: Image, channel: Channel): Plane {
  ofCrop.reset(crop, channel);
  ofCrop.fill(crop, channel, wholeOf(crop));
  return ofCrop.planes[0];
}
