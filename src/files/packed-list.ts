import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { applyPatch, type Patch, PatchMaker } from './patches.ts';

const PAGE_LENGTH = 256;

function* itemsOf<Item>(lines: string[]): Generator<Item> {
  let item: unknown;
  for (const line of lines) {
    item = applyPatch(item, JSON.parse(line) as Patch);
    yield item as Item;
  }
}

const linesOf = (page: Uint8Array): string[] => inflateRawSync(page).toString().split('\n');

/** A list of JSON values that are much alike. Each page holds its first item whole, and then only what changed. */
export class PackedList<Item> {
  readonly #pages: Uint8Array[];
  readonly #onPage: (page: Uint8Array) => void;
  #open: string[] = [];
  #patches = new PatchMaker();

  /** Given a function, it hands each page over and keeps none, so it can be written but not read. */
  constructor(pages: Uint8Array[] | ((page: Uint8Array) => void) = []) {
    this.#pages = Array.isArray(pages) ? pages : [];
    this.#onPage = Array.isArray(pages) ? (page) => pages.push(page) : pages;
  }

  push(item: Item): void {
    if (this.#open.push(JSON.stringify(this.#patches.next(item))) === PAGE_LENGTH) this.end();
  }

  /** Packs the last items. Nothing may be pushed after a page that is not full. */
  end(): void {
    // The copy lets go of zlib's larger buffer.
    if (this.#open.length > 0) this.#onPage(Buffer.from(deflateRawSync(this.#open.join('\n'), { level: 1 })));
    this.#open = [];
    this.#patches = new PatchMaker();
  }

  at(index: number): Item | null {
    const [page, line] = [Math.floor(index / PAGE_LENGTH), index % PAGE_LENGTH];
    if (page > this.#pages.length) return null;
    const lines = page < this.#pages.length ? linesOf(this.#pages[page]) : this.#open;
    return [...itemsOf<Item>(lines.slice(0, line + 1))][line] ?? null;
  }

  *[Symbol.iterator](): Generator<Item> {
    for (const page of this.#pages) yield* itemsOf<Item>(linesOf(page));
    yield* itemsOf<Item>(this.#open);
  }
}
