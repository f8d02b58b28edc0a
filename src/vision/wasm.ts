import { readFileSync } from 'node:fs';

/** Starts the module built from `kernels/<name>.ts`. The path is the same from `src` and from `dist`. */
export function loadKernel<Exports>(name: string): Exports & { memory: WebAssembly.Memory } {
  const bytes = readFileSync(new URL(`../../dist/kernels/${name}.wasm`, import.meta.url));
  return new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports as Exports & { memory: WebAssembly.Memory };
}
