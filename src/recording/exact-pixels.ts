import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Rect, Size } from '../core/geometry.ts';
import { copyPixels, type Image } from '../core/image.ts';
import { loadKernel } from '../vision/wasm.ts';

const DEFLATE_LEVEL = 3;
/** No deflate stream starts with this byte. */
const PLANES_MARK = 0xff;
/** With fewer repeated pixels than this, deflate makes video about a third smaller than bit planes do, and many times slower. */
const LEAST_REPEATS_TO_DEFLATE = 0.8;
/** Deflate packs no tighter than this, and bit planes far less so. */
const MOST_BYTES_PER_PACKED_BYTE = 1032;
const SPARE_BYTES = 128;
const PAGE_BYTES = 65536;

interface Kernel {
  memory: WebAssembly.Memory;
  FREE: WebAssembly.Global;
  toDifferences(pixels: number, width: number, height: number, out: number): void;
  fromDifferences(bytes: number, width: number, height: number, pixels: number): void;
  countRepeats(pixels: number, count: number): number;
  toPlanes(pixels: number, width: number, height: number, out: number): number;
  fromPlanes(bytes: number, byteCount: number, width: number, height: number, pixels: number): number;
}

/** The kernel, with a place in its memory for a part's pixels and another for their packed bytes. */
interface WasmBuffers {
  kernel: Kernel;
  memory: Uint8Array;
  pixelsAt: number;
  packedAt: number;
}

let buffers: WasmBuffers | undefined;

function buffersFor({ width, height }: Size): WasmBuffers {
  const room = width * height * 4 + SPARE_BYTES;
  if (buffers && buffers.packedAt - buffers.pixelsAt >= room) return buffers;
  const kernel = buffers?.kernel ?? loadKernel<Kernel>('pixels');
  const pixelsAt: number = kernel.FREE.value;
  const missing = pixelsAt + 2 * room + SPARE_BYTES - kernel.memory.buffer.byteLength;
  if (missing > 0) kernel.memory.grow(Math.ceil(missing / PAGE_BYTES));
  buffers = { kernel, memory: new Uint8Array(kernel.memory.buffer), pixelsAt, packedAt: pixelsAt + room };
  return buffers;
}

/** Stores a part of an opaque image without loss: drawn art under deflate, and video as bit planes. */
export function packPixels(image: Image, part: Rect): Uint8Array {
  const { width, height } = part;
  const { kernel, memory, pixelsAt, packedAt } = buffersFor(part);
  copyPixels(image, part, { width, height, data: memory.subarray(pixelsAt) }, { x: 0, y: 0 });
  if (kernel.countRepeats(pixelsAt, width * height) < LEAST_REPEATS_TO_DEFLATE * width * height) {
    memory[packedAt] = PLANES_MARK;
    return memory.slice(packedAt, packedAt + 1 + kernel.toPlanes(pixelsAt, width, height, packedAt + 1));
  }
  kernel.toDifferences(pixelsAt, width, height, packedAt);
  return deflateRawSync(memory.subarray(packedAt, packedAt + width * height * 3), { level: DEFLATE_LEVEL });
}

export function isDrawnArt(payload: Uint8Array): boolean {
  return payload[0] !== PLANES_MARK;
}

export function unpackPixels(payload: Uint8Array, size: Size): Image {
  const { width, height } = size;
  const length = width * height * 3;
  const misfit = (): Error => new Error(`a part of ${payload.length} bytes does not hold ${width}x${height} pixels`);
  if (length > payload.length * MOST_BYTES_PER_PACKED_BYTE) throw misfit();
  const { kernel, memory, pixelsAt, packedAt } = buffersFor(size);
  if (payload[0] === PLANES_MARK) {
    if (payload.length > width * height * 4 + SPARE_BYTES) throw misfit();
    memory.set(payload, packedAt);
    if (!kernel.fromPlanes(packedAt + 1, payload.length - 1, width, height, pixelsAt)) throw misfit();
  } else {
    const differences = inflateRawSync(payload, { maxOutputLength: length, chunkSize: length + 64 });
    if (differences.length !== length) throw misfit();
    memory.set(differences, packedAt);
    kernel.fromDifferences(packedAt, width, height, pixelsAt);
  }
  return { width, height, data: memory.slice(pixelsAt, pixelsAt + width * height * 4) };
}
