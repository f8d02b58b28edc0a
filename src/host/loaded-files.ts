import { isUtf8 } from 'node:buffer';
import * as fs from 'node:fs';
import * as nodeModule from 'node:module';
import { join, relative, sep } from 'node:path';
import { parse } from 'jsonc-parser';
import { sha256 } from '../files/hash.ts';
import { BotRuleError } from './guards/rule-error.ts';
import { runLocalFile } from './user-module.ts';

/** What a file means, as far as can be told: neither line ends nor the layout of JSON count. The order of its keys does. */
function meaningOf(path: string): string | Buffer {
  const bytes = fs.readFileSync(path);
  if (!isUtf8(bytes)) return bytes;
  return /\.jsonc?$/i.test(path)
    ? JSON.stringify(parse(String(bytes)) ?? null)
    : String(bytes).replaceAll('\r\n', '\n');
}

/** A linked package's real path is outside `node_modules`, so it counts as the user's own files. */
function installedPackageOf(path: string): string | null {
  const [, root] = /^(.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+)/.exec(path) ?? [];
  if (!root) return null;
  const { name, version } = JSON.parse(fs.readFileSync(join(root, 'package.json'), 'utf8'));
  return `${name} ${version}`;
}

/** Notes the files and packages that a bot's module loads as it runs, so that its pass covers them. */
export class LoadedFiles {
  readonly paths: Set<string> = new Set();
  readonly #home: string;
  readonly #supply: (name: string) => unknown;
  /** Node's own cache would outlast an edit, and would hide what these files load in turn. */
  readonly #modules = new Map<string, { exports: unknown }>();
  #isSealed = false;

  /** `home` is the module's folder. `supply` may stand in for a package. */
  constructor(home: string, supply: (name: string) => unknown) {
    this.#home = fs.realpathSync(home);
    this.#supply = supply;
  }

  note(path: unknown): void {
    const given = typeof path === 'string' || path instanceof URL;
    if (!given || !fs.statSync(path, { throwIfNoEntry: false })?.isFile()) return;
    const real = fs.realpathSync(path);
    if (this.#isSealed && !this.paths.has(real))
      throw new BotRuleError(`loads ${real} while it runs, which its pass could not cover`, 'Load it in `create`.');
    this.paths.add(real);
  }

  /** A name and a hash for each, which are the same wherever the project lies. From now on, no other may be loaded. */
  seal(): string[] {
    this.#isSealed = true;
    const hashOf = (path: string): string =>
      installedPackageOf(path) ?? `${relative(this.#home, path).replaceAll(sep, '/')} ${sha256(meaningOf(path))}`;
    return [...new Set([...this.paths].map(hashOf))].sort();
  }

  /** A `require` for a file at `from`, which notes what it loads. */
  requireFrom(from: string | URL): NodeJS.Require {
    const require = nodeModule.createRequire(from);
    const noting = (name: string): unknown => {
      const supplied = this.#supply(name);
      if (supplied) return supplied;
      if (nodeModule.isBuiltin(name)) return this.#builtin(name.replace(/^node:/, '')) ?? require(name);
      const path = require.resolve(name);
      this.note(path);
      return installedPackageOf(path) || path.endsWith('.node') ? require(name) : this.#load(path);
    };
    return Object.assign(noting, require);
  }

  #load(path: string): unknown {
    const known = this.#modules.get(path);
    if (known) return known.exports;
    const module = { exports: {} };
    this.#modules.set(path, module);
    runLocalFile(path, module, this.requireFrom(path));
    return module.exports;
  }

  #builtin(name: string): object | undefined {
    if (name === 'module') return { ...nodeModule, createRequire: (from: string | URL) => this.requireFrom(from) };
    if (name !== 'fs' && name !== 'fs/promises') return undefined;
    const promises = this.#noting(fs.promises, ['readFile']);
    return name === 'fs'
      ? { ...this.#noting(fs, ['readFileSync', 'readFile', 'createReadStream', 'existsSync']), promises }
      : promises;
  }

  #noting(api: object, readers: string[]): object {
    const wrapped = readers.map((name) => [
      name,
      (path: unknown, ...rest: unknown[]) => {
        this.note(path);
        return Reflect.get(api, name)(path, ...rest);
      },
    ]);
    return { ...api, ...Object.fromEntries(wrapped) };
  }
}
