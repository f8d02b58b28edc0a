import { createHash, type Hash } from 'node:crypto';
import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { errorCode } from '../core/errors.ts';
import { packageFile } from '../core/package-file.ts';
import { keepFolderOutOfGit } from './git.ts';

const CACHE_VERSION = 1;
const MOST_BYTES = 500e6;
const SEAL_BYTES = 32;
const LENGTH_BYTES = 4;
const PAGES = '.pages';

/** A folder of Reelbot's own in the working directory, which git leaves alone. */
export function ownFolder(name: string): string {
  const folder = join('.reelbot', name);
  mkdirSync(folder, { recursive: true });
  keepFolderOutOfGit(folder);
  return folder;
}

/** An entry is for one build of Reelbot, on one Node. */
function nameOf(key: unknown): string {
  const build = readFileSync(packageFile('dist/build-id.txt'), 'utf8');
  return createHash('sha256')
    .update(JSON.stringify([CACHE_VERSION, build, process.version, key]))
    .digest('hex');
}

/** It covers the name too, so that an entry is no good under another. */
const sealOf = (name: string, bytes: Uint8Array): Buffer => createHash('sha256').update(name).update(bytes).digest();

/** The cache only saves time, so a disk that refuses it is no failure. */
function unlessDiskRefuses<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return undefined;
  }
}

/** Pages go first, since they are large and an entry is of use without them. */
function dropOldest(folder: string): void {
  const rank = ({ path }: { path: string }): number => Number(path.includes(PAGES));
  const entries = readdirSync(folder)
    .filter((name) => !name.startsWith('.'))
    .map((name) => ({ path: join(folder, name), entry: statSync(join(folder, name)) }))
    .sort((a, b) => rank(a) - rank(b) || b.entry.mtimeMs - a.entry.mtimeMs);
  let bytes = 0;
  for (const { path, entry } of entries) {
    bytes += entry.size;
    if (bytes > MOST_BYTES) rmSync(path, { force: true });
  }
}

/** What was kept under this key, unless it is gone or damaged. A null key has nothing. */
export function readCache<Value>(key: unknown): Value | undefined {
  if (key === null) return undefined;
  return unlessDiskRefuses(() => {
    const name = nameOf(key);
    const file = readFileSync(join('.reelbot', 'cache', name));
    const bytes = file.subarray(SEAL_BYTES);
    return sealOf(name, bytes).equals(file.subarray(0, SEAL_BYTES)) ? deserialize(bytes) : undefined;
  });
}

export function writeCache(key: unknown, value: unknown): void {
  if (key === null) return;
  unlessDiskRefuses(() => {
    const [folder, name, bytes] = [ownFolder('cache'), nameOf(key), serialize(value)];
    const draft = join(folder, `${name}.${process.pid}`);
    writeFileSync(draft, Buffer.concat([sealOf(name, bytes), bytes]));
    renameSync(draft, join(folder, name));
    dropOldest(folder);
  });
}

/** Writes the bulky part of an entry beside it, a page at a time, so that neither its writer nor `readCache` holds it. */
export class PageWriter {
  readonly #seal: Hash;
  readonly #path: string;
  /** Undefined once the disk has refused. */
  #draft: string | undefined;

  constructor(key: unknown) {
    const name = nameOf(key) + PAGES;
    this.#seal = createHash('sha256').update(name);
    this.#path = join('.reelbot', 'cache', name);
    this.#draft = unlessDiskRefuses(() => {
      const draft = join(ownFolder('cache'), `${name}.${process.pid}`);
      writeFileSync(draft, '');
      return draft;
    });
  }

  add(page: Uint8Array): void {
    const bytes = Buffer.concat([Buffer.alloc(LENGTH_BYTES), page]);
    bytes.writeUInt32LE(page.length);
    this.#seal.update(bytes);
    this.#append(bytes);
  }

  finish(): void {
    this.#append(this.#seal.digest());
    unlessDiskRefuses(() => this.#draft && renameSync(this.#draft, this.#path));
  }

  /** Removes what is not finished. */
  discard(): void {
    unlessDiskRefuses(() => this.#draft && rmSync(this.#draft, { force: true }));
    this.#draft = undefined;
  }

  #append(bytes: Uint8Array): void {
    const draft = this.#draft;
    const isWritten = unlessDiskRefuses(() => {
      if (draft) appendFileSync(draft, bytes);
      return true;
    });
    if (!isWritten) this.discard();
  }
}

/** What a `PageWriter` kept under this key, unless it is gone or damaged. */
export function readPages(key: unknown): Uint8Array[] | undefined {
  if (key === null) return undefined;
  return unlessDiskRefuses(() => {
    const name = nameOf(key) + PAGES;
    const file = readFileSync(join('.reelbot', 'cache', name));
    let rest = file.subarray(0, -SEAL_BYTES);
    if (!sealOf(name, rest).equals(file.subarray(-SEAL_BYTES))) return undefined;
    const pages: Uint8Array[] = [];
    while (rest.length > 0) {
      const end = LENGTH_BYTES + rest.readUInt32LE();
      pages.push(rest.subarray(LENGTH_BYTES, end));
      rest = rest.subarray(end);
    }
    return pages;
  });
}
