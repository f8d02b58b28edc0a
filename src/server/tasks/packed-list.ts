import { deflateRawSync, inflateRawSync } from 'node:zlib';

const PAGE_LENGTH = 64;

export interface Packed {
  pages: Uint8Array[];
  open: string[];
}

/** A list of JSON values that are much alike, packed so that an hour of frames takes tens of megabytes. */
export class PackedList<Item> {
  readonly #pages: Uint8Array[];
  #open: string[];

  constructor({ pages, open }: Packed = { pages: [], open: [] }) {
    this.#pages = pages;
    this.#open = open;
  }

  get packed(): Packed {
    return { pages: this.#pages, open: this.#open };
  }

  push(item: Item): void {
    if (this.#open.push(JSON.stringify(item)) < PAGE_LENGTH) return;
    // The copy lets go of zlib's larger buffer.
    this.#pages.push(Buffer.from(deflateRawSync(this.#open.join('\n'), { level: 1 })));
    this.#open = [];
  }

  at(index: number): Item | null {
    const page = Math.floor(index / PAGE_LENGTH);
    if (page > this.#pages.length) return null;
    const lines = page < this.#pages.length ? inflateRawSync(this.#pages[page]).toString().split('\n') : this.#open;
    return JSON.parse(lines[index % PAGE_LENGTH] ?? 'null');
  }
}
