import type { Profiler } from 'node:inspector';
import { createRequire, SourceMap } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';
import type { BuildFailure, BuildOptions, BuildResult } from 'esbuild';
import { InputError } from '../core/errors.ts';
import { sha256 } from '../files/hash.ts';
import { readText } from '../files/text.ts';
import { linesRun, type SourceLine } from './lines-run.ts';

/** What a stack trace calls the compiled module. */
export const COMPILED_NAME = 'reelbot-user-module';
const LOADERS = ['ts', 'tsx', 'js', 'jsx', 'json'] as const;

const esbuild = (): typeof import('esbuild') => createRequire(import.meta.url)('esbuild');

function build(path: string, options: BuildOptions): BuildResult<{ write: false; metafile: true }> {
  try {
    return esbuild().buildSync({
      ...options,
      absWorkingDir: resolve(dirname(path)),
      entryPoints: [resolve(path)],
      outfile: 'compiled.js',
      write: false,
      bundle: true,
      metafile: true,
      logLevel: 'silent',
    });
  } catch (error) {
    const [first] = (error as BuildFailure).errors ?? [];
    if (!first) throw error;
    const where = first.location ? `${join(dirname(path), first.location.file)}:${first.location.line}` : path;
    throw new InputError(where, `it does not compile (${first.text})`, 'Correct the module.');
  }
}

const loaderFor = (file: string): (typeof LOADERS)[number] | 'text' =>
  LOADERS.find((name) => file.replace(/\.[cm](?=[jt]s$)/, '.').endsWith(`.${name}`)) ?? 'text';

/** Runs one file that a module requires, such as JSON or a part of a linked package, and fills in `module.exports`. */
export function runLocalFile(path: string, module: { exports: unknown }, require: (name: string) => unknown): void {
  const loader = loaderFor(path);
  const { code } = esbuild().transformSync(readText(path), {
    loader: loader === 'text' ? 'js' : loader,
    format: 'cjs',
    platform: 'node',
    sourcefile: path,
    define: { 'import.meta.url': JSON.stringify(pathToFileURL(path).href) },
  });
  const scope = { module, exports: module.exports, require, __filename: path, __dirname: dirname(path) };
  compileFunction(code, Object.keys(scope), { filename: path }).call(module.exports, ...Object.values(scope));
}

/** A user's TypeScript or JavaScript file with all of their own that it imports, compiled with no build step. */
export class UserModule {
  readonly path: string;
  /** Relative to the module's folder. */
  readonly sources: string[];
  readonly #code: string;
  /** Tells it from other modules in V8's counts. */
  readonly #name: string;
  readonly #map: SourceMap;

  constructor(path: string) {
    readText(path);
    this.path = path;
    const { outputFiles, metafile } = build(path, {
      packages: 'external',
      platform: 'node',
      format: 'cjs',
      // Changing a frozen state throws only in strict mode.
      banner: { js: '"use strict";' },
      define: { 'import.meta.url': JSON.stringify(pathToFileURL(path).href) },
      sourcemap: 'external',
    });
    const [map, code] = outputFiles.map(({ text }) => text);
    this.#code = code;
    this.#name = `${sha256(resolve(path) + code).slice(0, 8)}-${COMPILED_NAME}`;
    this.#map = new SourceMap(JSON.parse(map));
    this.sources = Object.keys(metafile.inputs).sort();
  }

  /** Runs it, and returns its default export. `provide` may stand in for a package, and `globals` for the real ones. */
  run(provide: (name: string) => unknown = () => undefined, globals: Record<string, unknown> = {}): unknown {
    const requireNearby = createRequire(resolve(this.path));
    const module: { exports: { default?: unknown } } = { exports: {} };
    const require = (name: string): unknown => provide(name) ?? requireNearby(name);
    const scope = { module, exports: module.exports, require, ...globals };
    compileFunction(this.#code, Object.keys(scope), { filename: this.#name })(...Object.values(scope));
    return module.exports.default ?? module.exports;
  }

  /** A script that leaves the module's exports in a variable. Its packages are bundled too, as a page cannot load them. */
  forPage(globalName: string): string {
    const { outputFiles } = build(this.path, { format: 'iife', globalName, platform: 'browser' });
    const { exports } = Object.values(build(this.path, { format: 'esm', platform: 'browser' }).metafile.outputs)[0];
    if (exports.includes('default')) return outputFiles[0].text;
    throw new InputError(
      this.path,
      'it has no default export',
      'End the module with `export default () => ({ ... })`.',
    );
  }

  /** Each source as it would run, which a comment, a type or another layout does not change. */
  plainCode(): string[] {
    return this.sources.map((source) => {
      const text = readText(join(dirname(this.path), source));
      return esbuild().transformSync(text, {
        loader: loaderFor(source),
        minifyWhitespace: true,
        minifySyntax: true,
        legalComments: 'none',
      }).code;
    });
  }

  /** Each line of its sources that holds code, and whether V8 counted it as run. */
  linesRun(counts: Profiler.ScriptCoverage[]): SourceLine[] {
    const lines = linesRun(
      this.#code,
      this.#map,
      counts.filter(({ url }) => url === this.#name),
    );
    return lines.map((line) => ({ ...line, path: join(dirname(this.path), line.path) }));
  }

  /** The line of the user's own source at which an error was thrown. */
  placeOf(error: unknown): string {
    const frame = new RegExp(`${COMPILED_NAME}:(\\d+):(\\d+)`).exec(error instanceof Error ? (error.stack ?? '') : '');
    const origin = frame && this.#map.findOrigin(Number(frame[1]), Number(frame[2]));
    if (!origin || !('fileName' in origin)) return this.path;
    return `${join(dirname(this.path), origin.fileName)}:${origin.lineNumber}`;
  }
}
