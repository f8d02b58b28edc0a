import { createRequire, SourceMap } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';
import type { BuildFailure } from 'esbuild';
import { InputError } from '../core/errors.ts';
import { readText } from '../files/text.ts';

/** What a stack trace calls the compiled module. */
export const COMPILED_NAME = 'reelbot-user-module';

/** A user's TypeScript or JavaScript file with all of their own that it imports, compiled with no build step. */
export class UserModule {
  readonly path: string;
  /** Relative to the module's folder. */
  readonly sources: string[];
  readonly #code: string;
  readonly #map: SourceMap;

  constructor(path: string) {
    readText(path);
    this.path = path;
    const { buildSync } = createRequire(import.meta.url)('esbuild') as typeof import('esbuild');
    try {
      const { outputFiles, metafile } = buildSync({
        absWorkingDir: resolve(dirname(path)),
        entryPoints: [resolve(path)],
        outfile: 'compiled.js',
        write: false,
        bundle: true,
        packages: 'external',
        platform: 'node',
        format: 'cjs',
        // Changing a frozen state throws only in strict mode.
        banner: { js: '"use strict";' },
        define: { 'import.meta.url': JSON.stringify(pathToFileURL(path).href) },
        sourcemap: 'external',
        metafile: true,
        logLevel: 'silent',
      });
      const [map, code] = outputFiles.map(({ text }) => text);
      this.#code = code;
      this.#map = new SourceMap(JSON.parse(map));
      this.sources = Object.keys(metafile.inputs).sort();
    } catch (error) {
      const [first] = (error as BuildFailure).errors ?? [];
      if (!first) throw error;
      const where = first.location ? `${join(dirname(path), first.location.file)}:${first.location.line}` : path;
      throw new InputError(where, `it does not compile (${first.text})`, 'Correct the module.');
    }
  }

  /** Runs it, and returns its default export. `provide` may stand in for a package, and `globals` for the real ones. */
  run(provide: (name: string) => unknown = () => undefined, globals: Record<string, unknown> = {}): unknown {
    const requireNearby = createRequire(resolve(this.path));
    const module: { exports: { default?: unknown } } = { exports: {} };
    const require = (name: string): unknown => provide(name) ?? requireNearby(name);
    const scope = { module, exports: module.exports, require, ...globals };
    compileFunction(this.#code, Object.keys(scope), { filename: COMPILED_NAME })(...Object.values(scope));
    return module.exports.default ?? module.exports;
  }

  /** The line of the user's own source at which an error was thrown. */
  placeOf(error: unknown): string {
    const frame = new RegExp(`${COMPILED_NAME}:(\\d+):(\\d+)`).exec(error instanceof Error ? (error.stack ?? '') : '');
    const origin = frame && this.#map.findOrigin(Number(frame[1]), Number(frame[2]));
    if (!origin || !('fileName' in origin)) return this.path;
    return `${join(dirname(this.path), origin.fileName)}:${origin.lineNumber}`;
  }
}
