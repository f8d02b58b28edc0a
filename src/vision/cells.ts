import type { Image } from '../core/image.ts';
import { loadKernel, reserve } from './wasm.ts';

interface Kernel {
  memory: WebAssembly.Memory;
  heapStart(): number;
  cellMeans(pixels: number, width: number, height: number, columns: number, rows: number, out: number): void;
  boxMean(pixels: number, width: number, left: number, right: number, top: number, bottom: number): number;
}

let kernel: Kernel | undefined;

/** The mean colour of each cell of a grid laid over the image, as RGBA. The next call overwrites it. */
export function cellMeans({ width, height, data }: Image, columns: number, rows: number): Uint8Array {
  kernel ??= loadKernel<Kernel>('cells');
  const [pixels, means] = reserve(kernel, [data.length, 4 * columns * rows]);
  const memory = new Uint8Array(kernel.memory.buffer);
  memory.set(data, pixels);
  kernel.cellMeans(pixels, width, height, columns, rows, means);
  return memory.subarray(means, means + 4 * columns * rows);
}

/**
 * Measures boxes that lie between `top` and `bottom`, until the next call here. A pixel on a box's edge counts by its
 * share, so that the size of the image does not matter. A mean has red in its lowest byte, then green and blue.
 */
export function meansInBand(
  { width, data }: Image,
  top: number,
  bottom: number,
): (left: number, right: number) => number {
  kernel ??= loadKernel<Kernel>('cells');
  const [{ boxMean }, firstRow] = [kernel, Math.floor(top)];
  const band = data.subarray(4 * width * firstRow, 4 * width * Math.ceil(bottom));
  const [pixels] = reserve(kernel, [band.length]);
  new Uint8Array(kernel.memory.buffer).set(band, pixels);
  return (left, right) => boxMean(pixels, width, left, right, top - firstRow, bottom - firstRow);
}
