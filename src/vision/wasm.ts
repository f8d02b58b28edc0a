import { readFileSync } from 'node:fs';
import { packageFile } from '../core/package-file.ts';

/** Starts the module built from `kernels/<name>.ts`. */
export function loadKernel<Exports>(name: string): Exports & { memory: WebAssembly.Memory } {
  const bytes = readFileSync(packageFile(`dist/kernels/${name}.wasm`));
  return new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports as Exports & { memory: WebAssembly.Memory };
}
