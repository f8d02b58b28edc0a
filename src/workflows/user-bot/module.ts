import { createHash } from 'node:crypto';
import { createRequire, SourceMap } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';
import type { BuildFailure } from 'esbuild';
import type { BotDefinition } from '../../api/definition.ts';
import * as api from '../../api/index.ts';
import { describeError, InputError } from '../../core/errors.ts';
import { readText } from '../../files/text.ts';
import { guardDefinition, ImpureBotError, TIMELESS_GLOBALS } from './guards.ts';

export const MODULE_NAME = /\.[cm]?[jt]s$/;
/** What a stack trace calls the compiled module. */
const COMPILED_NAME = 'reelbot-user-bot';
/** Packages that are nothing but a clock, chance or a timer. */
const IMPURE_PACKAGES = /^(node:)?(perf_hooks|timers(\/promises)?)$/;

export interface UserModule {
  definition: BotDefinition;
  /** Of the module and every file of the user's that it imports. */
  sourceHash: string;
}

interface Compiled {
  code: string;
  map: SourceMap;
  /** Relative to the module's folder. */
  sources: string[];
}

function compile(path: string): Compiled {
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
    return { code, map: new SourceMap(JSON.parse(map)), sources: Object.keys(metafile.inputs).sort() };
  } catch (error) {
    const [first] = (error as BuildFailure).errors ?? [];
    if (!first) throw error;
    const where = first.location ? `${join(dirname(path), first.location.file)}:${first.location.line}` : path;
    throw new InputError(where, `it does not compile (${first.text})`, 'Correct the module.');
  }
}

/** The line of the user's own source at which an error was thrown. */
function placeOf(error: unknown, path: string, map: SourceMap): string {
  const frame = new RegExp(`${COMPILED_NAME}:(\\d+):(\\d+)`).exec(error instanceof Error ? (error.stack ?? '') : '');
  const origin = frame && map.findOrigin(Number(frame[1]), Number(frame[2]));
  return origin && 'fileName' in origin ? `${join(dirname(path), origin.fileName)}:${origin.lineNumber}` : path;
}

function run(code: string, path: string): unknown {
  const requireNearby = createRequire(resolve(path));
  const requireForBot = (name: string): unknown => {
    if (IMPURE_PACKAGES.test(name))
      throw new ImpureBotError(`imports ${name}`, "Take the time from each input's `ms`.");
    // The running Reelbot supplies its own API, so a bot needs nothing installed beside it.
    return name === 'reelbot' ? api : requireNearby(name);
  };
  const module: { exports: { default?: unknown } } = { exports: {} };
  const scope = { module, exports: module.exports, require: requireForBot, ...TIMELESS_GLOBALS };
  compileFunction(code, Object.keys(scope), { filename: COMPILED_NAME })(...Object.values(scope));
  return module.exports.default;
}

/** Loads a user's bot from TypeScript or JavaScript, with no build step, and holds it to the rules that replay needs. */
export function loadUserModule(path: string): UserModule {
  readText(path);
  const { code, map, sources } = compile(path);
  const explain = (error: unknown, during: string): InputError => {
    if (error instanceof InputError) return error;
    const where = placeOf(error, path, map);
    return error instanceof ImpureBotError
      ? new InputError(where, `${during} ${error.message}, so it could not be replayed`, error.nextStep)
      : new InputError(where, `${during} threw: ${describeError(error)}`, 'Correct the module.');
  };

  let exported: unknown;
  try {
    exported = run(code, path);
  } catch (error) {
    throw explain(error, 'the module');
  }
  const definition = exported as BotDefinition | undefined;
  if (typeof definition?.create !== 'function' || typeof definition.regions !== 'function') {
    throw new InputError(
      path,
      'its default export is not a bot',
      'End the module with `export default defineBot({ ... })`.',
    );
  }
  const texts = sources.map((source) => readText(join(dirname(path), source)).replaceAll('\r\n', '\n'));
  return {
    definition: guardDefinition(definition, explain),
    sourceHash: createHash('sha256').update(texts.join('\0')).digest('hex'),
  };
}
