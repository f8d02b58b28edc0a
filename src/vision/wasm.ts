import { readFileSync } from 'node:fs';
import { packageFile } from '../core/package-file.ts';

/** Starts the module built from `kernels/<name>.ts`. */
export function loadKernel<Exports>(name: string): Exports & { memory: WebAssembly.Memory } {
  const bytes = readFileSync(packageFile(`dist/kernels/${name}.wasm`));
  return new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports as Exports & { memory: WebAssembly.Memory };
}

const PAGE_BYTES = 65_536;
const ALIGNMENT = 16;

/** Addresses for buffers of these sizes, one after another from the start of a kernel's heap. */
export function reserve(kernel: { memory: WebAssembly.Memory; heapStart(): number }, sizes: number[]): number[] {
  let free = kernel.heapStart();
  const addresses = sizes.map((bytes) => {
    const address = Math.ceil(free / ALIGNMENT) * ALIGNMENT;
    free = address + bytes;
    return address;
  });
  const short = free - kernel.memory.buffer.byteLength;
  if (short > 0) kernel.memory.grow(Math.ceil(short / PAGE_BYTES));
  return addresses;
}
