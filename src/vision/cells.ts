import type { Image } from '../core/image.ts';
import { loadKernel, reserve } from './wasm.ts';

interface Kernel {
  memory: WebAssembly.Memory;
  heapStart(): number;
  cellMeans(pixels: number, width: number, height: number, columns: number, rows: number, out: number): void;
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
