import type { Point, Size } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { loadKernel } from '../wasm.ts';
import { EDGE_VALUES, STRENGTH } from './edges.ts';
import type { Shape } from './shape.ts';

type Kernel = Record<'heapStart' | 'halve' | 'measure' | 'scanRow', (...numbers: number[]) => number> & {
  memory: WebAssembly.Memory;
};

const PAGE_BYTES = 65_536;
const SPARE_BYTES = 64;
const POINT_BYTES = 16;
const UNIT = 127;
const FULL_VOTE = 126;
/** A place is given up once it is this many points behind the wanted score. */
const PATIENCE_POINTS = 2;

let kernel: Kernel | undefined;

interface Level extends Size {
  pixels: number;
  field?: { address: number; planeBytes: number };
}

/** Scans one view, at any number of halvings, for shapes. It uses the kernel's memory until the next one is made. */
export class Scanner {
  readonly #kernel: Kernel;
  readonly #levels: Level[];
  readonly #fullStrength: number;
  #free: number;

  /** Edges that are weaker than `fullStrength` count less. */
  constructor({ width, height, data }: Image, fullStrength: number) {
    kernel ??= loadKernel<Kernel>('edges');
    this.#kernel = kernel;
    this.#fullStrength = fullStrength;
    this.#free = kernel.heapStart();
    const pixels = this.#allocate(data.length);
    new Uint8Array(kernel.memory.buffer).set(data, pixels);
    this.#levels = [{ width, height, pixels }];
  }

  /** Visits each corner, in the level's pixels, that scores over `least`. A visit returns the score to beat from then on. */
  scan(shape: Shape, halvings: number, least: number, visit: (corner: Point, score: number) => number): void {
    const level = this.#level(halvings);
    const [places, count] = [level.width - shape.width + 1, shape.points.length];
    if (places < 1 || level.height < shape.height) return;
    const { address, planeBytes } = this.#fieldOf(level);
    const list = this.#allocate(places * 8);
    const points = this.#store(shape, level.width);
    const listed = new Int32Array(this.#kernel.memory.buffer, list, places * 2);
    let wanted = least;
    for (let y = 0; y <= level.height - shape.height; y++) {
      const limits = [Math.floor(wanted * FULL_VOTE), PATIENCE_POINTS * FULL_VOTE];
      const length = this.#kernel.scanRow(
        address + y * level.width * 2,
        planeBytes,
        places,
        points,
        count,
        ...limits,
        list,
      );
      for (let at = 0; at < length; at++)
        wanted = visit({ x: listed[2 * at], y }, listed[2 * at + 1] / FULL_VOTE / count);
    }
  }

  #allocate(bytes: number): number {
    const { memory } = this.#kernel;
    const address = Math.ceil(this.#free / POINT_BYTES) * POINT_BYTES;
    this.#free = address + bytes + SPARE_BYTES;
    if (this.#free > memory.buffer.byteLength)
      memory.grow(Math.ceil((this.#free - memory.buffer.byteLength) / PAGE_BYTES));
    return address;
  }

  #level(halvings: number): Level {
    while (this.#levels.length <= halvings) {
      const { width, height, pixels } = this.#levels[this.#levels.length - 1];
      const half = { width: width >> 1, height: height >> 1, pixels: this.#allocate(width * height) };
      this.#kernel.halve(pixels, width, height, half.pixels);
      this.#levels.push(half);
    }
    return this.#levels[halvings];
  }

  #fieldOf(level: Level): { address: number; planeBytes: number } {
    if (level.field) return level.field;
    const planeBytes = level.width * level.height * 2 + SPARE_BYTES;
    level.field = { address: this.#allocate(STRENGTH * planeBytes), planeBytes };
    this.#kernel.measure(level.pixels, level.width, level.height, level.field.address, planeBytes, this.#fullStrength);
    return level.field;
  }

  #store({ points, edges }: Shape, width: number): number {
    const address = this.#allocate(points.length * POINT_BYTES);
    const bytes = new DataView(this.#kernel.memory.buffer, address);
    for (const [index, { x, y }] of points.entries()) {
      bytes.setUint32(index * POINT_BYTES, (y * width + x) * 2, true);
      for (let slope = 0; slope < STRENGTH; slope++) {
        bytes.setInt16(
          index * POINT_BYTES + 4 + slope * 2,
          Math.round(edges[index * EDGE_VALUES + slope] * UNIT),
          true,
        );
      }
    }
    return address;
  }
}
