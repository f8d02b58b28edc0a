const SAMPLE_MS = 8;

/** A field had this value from the look at `fromMs` until the one at `toMs`, on the page's clock. */
export interface Held {
  field: string;
  value: string | null;
  fromMs: number;
  toMs: number;
}

export interface SampledSpans {
  nowMs: number;
  ended: Held[];
  current: Held[];
  error: string | null;
}

function textOf(field: string, value: unknown): string | null {
  if (value === null || value === false || value === '') return null;
  if (value === true) return 'yes';
  if (typeof value === 'string' || Number.isFinite(value)) return String(value);
  throw new Error(
    `"${field}" is ${typeof value === 'object' ? 'an object' : String(value)}, and not text, a number, a boolean or null`,
  );
}

/** Asks the user's function for the game's state, far more often than frames are taken. */
export class Sampler {
  readonly #current = new Map<string, Held>();
  readonly #ended: Held[] = [];
  #error: string | null = null;

  constructor(truth: () => unknown) {
    const look = async (): Promise<void> => {
      try {
        const given = await truth();
        if (typeof given !== 'object' && given !== undefined)
          throw new Error('it must return an object, with a value under each field');
        this.#note(
          Object.entries(given ?? {}).flatMap(([field, value]) =>
            value === undefined ? [] : [[field, textOf(field, value)]],
          ),
        );
      } catch (error) {
        this.#error ??= error instanceof Error ? error.message : String(error);
        this.#note([]);
      }
      setTimeout(look, SAMPLE_MS);
    };
    void look();
  }

  drain(): SampledSpans {
    return {
      nowMs: performance.now(),
      ended: this.#ended.splice(0),
      current: [...this.#current.values()],
      error: this.#error,
    };
  }

  #note(entries: [string, string | null][]): void {
    const [values, ms] = [new Map(entries), performance.now()];
    for (const [field, held] of this.#current) {
      held.toMs = ms;
      if (values.get(field) === held.value) continue;
      this.#ended.push(held);
      this.#current.delete(field);
    }
    for (const [field, value] of values)
      if (!this.#current.has(field)) this.#current.set(field, { field, value, fromMs: ms, toMs: ms });
  }
}
