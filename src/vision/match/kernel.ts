import type { Rect } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { loadKernel } from '../wasm.ts';

type VoidExport =
  'project' | 'halve' | 'sumsAt' | 'widen' | 'setTaps' | 'scan' | 'blockSums' | 'compareWith' | 'roughExcesses';
type Query = 'heapStart' | 'highestScore' | 'listPeaks' | 'tileExcess';
type Kernel = Record<VoidExport, (...numbers: number[]) => void> &
  Record<Query, (...numbers: number[]) => number> & { memory: WebAssembly.Memory };

const PAGE_BYTES = 65536;
/** The kernel reads and writes whole vectors, which may reach past the end of a buffer. */
const SPARE_BYTES = 128;

let loaded: Kernel | undefined;
let heapEnd = 0;
let bytes = new Uint8Array(0);
let doubles = new Float64Array(0);

export function kernel(): Kernel {
  loaded ??= loadKernel<Kernel>('match');
  return loaded;
}

/** The kernel's memory. A view lasts only until the next `reserve`. */
export function heapBytes(): Uint8Array<ArrayBuffer> {
  return bytes;
}

export function heapDoubles(): Float64Array {
  return doubles;
}

export function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}

function allocate(size: number): number {
  const { memory, heapStart } = kernel();
  const address = roundUp(heapEnd || heapStart(), 64);
  const missing = address + size - memory.buffer.byteLength;
  if (missing > 0) memory.grow(Math.ceil(missing / PAGE_BYTES));
  heapEnd = address + size;
  bytes = new Uint8Array(memory.buffer);
  doubles = new Float64Array(memory.buffer);
  return address;
}

/** A reused piece of the kernel's memory. There is a fixed number of them, so the largest input sets the total. */
export class Scratch {
  #address = 0;
  #capacity = -1;
  #held = new WeakSet<Uint8Array>();

  reserve(size: number): number {
    if (size > this.#capacity) {
      const capacity = Math.max(size, this.#capacity * 2);
      this.#address = allocate(capacity + SPARE_BYTES);
      this.#capacity = capacity;
    }
    return this.#address;
  }

  /** Copies in data that never changes, unless it is already here. */
  hold(data: Uint8Array): number {
    if (!this.#held.has(data)) {
      const address = this.reserve(data.length);
      bytes.set(data, address);
      this.#held = new WeakSet([data]);
    }
    return this.#address;
  }
}

const strip = new Scratch();

/** Copies a few rows of an image to the kernel, which then finds them in the processor's cache. */
export function uploadStrip({ data, width }: Image, part: Rect): number {
  const rowBytes = part.width * 4;
  const address = strip.reserve(rowBytes * part.height);
  const rowsAtOnce = part.width === width ? part.height : 1;
  for (let row = 0; row < part.height; row += rowsAtOnce) {
    const from = data.byteOffset + ((part.y + row) * width + part.x) * 4;
    bytes.set(new Uint8Array(data.buffer, from, rowBytes * rowsAtOnce), address + row * rowBytes);
  }
  return address;
}
