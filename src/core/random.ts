/** A seeded source of chance (mulberry32). The same seed gives the same draws on every machine. */
export class Random {
  #state: number;

  /** Several parts make independent streams, such as `new Random(seed, table, round)`. */
  constructor(...seedParts: number[]) {
    this.#state = 0x9e3779b9;
    for (const part of seedParts) {
      this.#state ^= part;
      this.#state = this.next() * 2 ** 32;
    }
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    this.#state = (this.#state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.#state ^ (this.#state >>> 15), 1 | this.#state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  between(low: number, high: number): number {
    return low + this.next() * (high - low);
  }

  /** Both ends are included. */
  integer(low: number, high: number): number {
    return Math.floor(this.between(low, high + 1));
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.integer(0, items.length - 1)];
  }
}
