// An object as coarse cells of colour, which holds when it is seen in other light, on other ground or from another angle.
import type { Rect } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { loadKernel, reserve } from '../wasm.ts';

type Kernel = Record<'heapStart' | 'setView' | 'fit' | 'patternGain', (...numbers: number[]) => number> & {
  memory: WebAssembly.Memory;
};

const VECTOR_BYTES = 16;

let kernel: Kernel | undefined;

/** In the layout that `kernels/mosaic.ts` describes. */
export type Mosaic = Float32Array;

export function mosaicOf({ width, height, data }: Image, cellCount: number): Mosaic {
  const columns = Math.max(2, Math.min(width >> 1, Math.round(Math.sqrt((cellCount * width) / height))));
  const rows = Math.max(2, Math.min(height >> 1, Math.round(Math.sqrt((cellCount * height) / width))));
  const mosaic = new Float32Array(4 * (1 + (2 * (columns + 2) + 1) * (rows + 2)));
  new Int32Array(mosaic.buffer).set([columns + 2, rows + 2]);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const [left, right] = [column, column + 1].map((edge) => Math.round((edge * width) / columns));
      const [top, bottom] = [row, row + 1].map((edge) => Math.round((edge * height) / rows));
      const cell = 4 * (1 + (row + 1) * (columns + 2) + column + 1);
      for (let y = top; y < bottom; y++) {
        for (let at = (y * width + left) * 4; at < (y * width + right) * 4; at += 4) {
          const cover = data[at + 3] / 255 / (right - left) / (bottom - top);
          for (const channel of [0, 1, 2]) mosaic[cell + channel] += data[at + channel] * cover;
          mosaic[cell + 3] += cover;
        }
      }
    }
  }
  return mosaic;
}

/** Fits mosaics to boxes of one view. It uses the kernel's memory until the next one is made. */
export class MosaicView {
  readonly #kernel: Kernel;
  readonly #out: number;
  readonly #addresses = new Map<Mosaic, number>();

  constructor({ width, height, data }: Image, mosaics: Mosaic[]) {
    kernel ??= loadKernel<Kernel>('mosaic');
    this.#kernel = kernel;
    const sizes = [2 * VECTOR_BYTES, data.length, (width + 1) * (height + 1) * VECTOR_BYTES];
    const [out, pixels, sums, ...rest] = reserve(kernel, [...sizes, ...mosaics.map(({ byteLength }) => byteLength)]);
    this.#out = out;
    new Uint8Array(kernel.memory.buffer).set(data, pixels);
    kernel.setView(pixels, width, height, sums);
    for (const [at, mosaic] of mosaics.entries()) {
      new Uint8Array(kernel.memory.buffer).set(new Uint8Array(mosaic.buffer), rest[at]);
      this.#addresses.set(mosaic, rest[at]);
    }
  }

  /** Scores boxes by the share of what stands out from the ground there that the object explains. */
  scorer(mosaic: Mosaic): (box: Rect) => number {
    const [{ fit }, address, out] = [this.#kernel, this.#addresses.get(mosaic) as number, this.#out];
    return ({ x, y, width, height }) => fit(address, x, y, width, height, out);
  }

  /** From -1 to 1: how much better the object's own colours fit a box than its silhouette in any one colour. */
  patternGain(mosaic: Mosaic, box: Rect): number {
    this.scorer(mosaic)(box);
    return this.#kernel.patternGain(this.#addresses.get(mosaic) as number, this.#out);
  }

  /** What the light does to the object's red, green and blue in a box, and the colour of the ground there. */
  setting(mosaic: Mosaic, box: Rect): { light: Float32Array; ground: Float32Array } {
    this.scorer(mosaic)(box);
    const found = new Float32Array(this.#kernel.memory.buffer, this.#out, 8);
    return { light: found.slice(0, 3), ground: found.slice(4, 7) };
  }
}
