// `game.now` and `game.memory`. They answer at once, so their answers are noted for when the code is run again.
import type { Json } from '../../core/bot.ts';
import type { Answers } from './state.ts';

/** The state is hashed at every step. */
const MOST_CHARACTERS = 200_000;
const DEEPEST = 32;
/** No key of the memory can be this, as those have a prefix here. */
const NOW = 'now';

function checkStorable(value: unknown, path: string, depth = 0): void {
  if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) return;
  const isList = Array.isArray(value);
  if (!isList && (typeof value !== 'object' || ![Object.prototype, null].includes(Object.getPrototypeOf(value)))) {
    const what = typeof value === 'object' || typeof value === 'function' ? `a ${value.constructor?.name}` : value;
    throw new TypeError(`game.memory keeps only JSON, and ${path} is ${String(what)}.`);
  }
  if (depth > DEEPEST) throw new RangeError(`game.memory cannot keep what nests over ${DEEPEST} deep.`);
  for (const [key, inner] of Object.entries(value as object)) {
    if (key === '__proto__') throw new RangeError('game.memory cannot keep a key called __proto__.');
    if (inner !== undefined || isList) checkStorable(inner, depth === 0 ? key : `${path}.${key}`, depth + 1);
  }
}

/** One thread's view of the clock and the memory. */
export class Recall {
  /** A new object whenever it changes, since a state holds it. */
  answers: Answers = { count: 0, noted: [] };
  #values: Record<string, Json> = {};
  #hasChanged = false;
  #epochMs = 0;
  /** The answers to give again, while the code catches up with its log. */
  #earlier: Answers | null = null;
  /** What the thread last got or set for each question. */
  readonly #known = new Map<string, Json | undefined>();

  lookAt(values: Record<string, Json>, epochMs: number): void {
    if (!this.#hasChanged) this.#values = values;
    this.#epochMs = epochMs;
  }

  /** The memory with all that was set since this was last asked, or null if nothing was. */
  takeChanged(): Record<string, Json> | null {
    const changed = this.#hasChanged ? this.#values : null;
    this.#hasChanged = false;
    return changed;
  }

  repeat(earlier: Answers): void {
    this.#earlier = earlier;
  }

  endRepeat(): void {
    this.#earlier = null;
  }

  /** Forgets all but the first answers, as each round of `forever` must stand by itself. */
  backTo(count: number): void {
    this.answers = { count, noted: this.answers.noted.filter(({ at }) => at < count) };
    this.#known.clear();
  }

  now(): number {
    return this.#answer(NOW, this.#epochMs) as number;
  }

  get(key: string): Json | undefined {
    return structuredClone(this.#answer(`.${key}`, Object.hasOwn(this.#values, key) ? this.#values[key] : undefined));
  }

  set(key: string, value: unknown): void {
    checkStorable({ [key]: value }, '');
    const text = JSON.stringify({ ...this.#values, [key]: value });
    if (text.length > MOST_CHARACTERS && !this.#earlier)
      throw new RangeError(
        `game.memory holds up to ${MOST_CHARACTERS} characters of JSON, and ${key} would make it ${text.length}.`,
      );
    if (text !== JSON.stringify(this.#values)) [this.#values, this.#hasChanged] = [JSON.parse(text), true];
    this.#known.set(`.${key}`, value === undefined ? undefined : this.#values[key]);
  }

  #answer(question: string, present: Json | undefined): Json | undefined {
    const { count: at, noted } = this.answers;
    const foreseen = { value: this.#known.get(question) };
    const { value } =
      this.#earlier && at < this.#earlier.count
        ? (this.#earlier.noted.find((one) => one.at === at) ?? foreseen)
        : { value: present };
    const isNews = JSON.stringify(value) !== JSON.stringify(foreseen.value);
    this.answers = { count: at + 1, noted: isNews ? [...noted, { at, ...(value !== undefined && { value }) }] : noted };
    this.#known.set(question, value);
    return value;
  }
}
