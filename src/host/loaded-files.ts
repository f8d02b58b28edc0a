import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import * as nodeModule from 'node:module';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { canonicalJson } from './canonical-json.ts';
import { Slip } from './guards/slip.ts';

/** What a file means, as far as can be told: neither line ends nor the layout of JSON count. */
function meaningOf(path: string): string | Buffer {
  const bytes = fs.readFileSync(path);
  if (!isUtf8(bytes)) return bytes;
  return /\.jsonc?$/i.test(path) ? canonicalJson(parse(String(bytes)) ?? null) : String(bytes).replaceAll('\r\n', '\n');
}

function packageOf(path: string): string | null {
  const [, root] = /^(.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+)/.exec(path) ?? [];
  if (!root) return null;
  const { name, version } = JSON.parse(fs.readFileSync(join(root, 'package.json'), 'utf8'));
  return `${name} ${version}`;
}

/** Notes the files and packages that a bot's module loads as it runs, so that its pass covers them. */
export class LoadedFiles {
  readonly #paths = new Set<string>();
  #isSealed = false;

  note(path: unknown): void {
    const given = typeof path === 'string' || path instanceof URL;
    if (!given || !fs.statSync(path, { throwIfNoEntry: false })?.isFile()) return;
    const real = fs.realpathSync(path);
    if (this.#isSealed && !this.#paths.has(real))
      throw new Slip(`loads ${real} while it runs, which its pass could not cover`, 'Load it in `create`.');
    this.#paths.add(real);
  }

  /** A hash for each, with no path in it. From now on, no other may be loaded. */
  seal(): string[] {
    this.#isSealed = true;
    const hashOf = (path: string): string =>
      packageOf(path) ?? createHash('sha256').update(meaningOf(path)).digest('hex');
    return [...new Set([...this.#paths].map(hashOf))].sort();
  }

  /** A `require` for a file at `from`, which notes what it loads. */
  requireFrom(from: string | URL): NodeJS.Require {
    const require = nodeModule.createRequire(from);
    const noting = (name: string): unknown => {
      if (nodeModule.isBuiltin(name)) return this.#builtin(name.replace(/^node:/, '')) ?? require(name);
      this.note(require.resolve(name));
      return require(name);
    };
    return Object.assign(noting, require);
  }

  #builtin(name: string): object | undefined {
    if (name === 'module') return { ...nodeModule, createRequire: (from: string | URL) => this.requireFrom(from) };
    if (name !== 'fs' && name !== 'fs/promises') return undefined;
    const promises = this.#noting(fs.promises, ['readFile']);
    return name === 'fs'
      ? { ...this.#noting(fs, ['readFileSync', 'readFile', 'createReadStream']), promises }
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
