import { BotRuleError, unrepeatable } from './rule-error.ts';

export const STATE_LIMIT_BYTES = 1_000_000;
const FIRST_LOOK_STEP = 32;
/** A list that gains an item at a steady rate doubles between looks. */
const GROWTH_BETWEEN_LOOKS = 1.6;
const GROWING_LOOKS = 3;
const LEAST_TOLD_BYTES = 500;
const USE_FOREVER = 'Write an endless loop as game.forever, or as a task.';

function describeUnplain(value: unknown): string | null {
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object')
    return typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value) ? null : String(value);
  const plain =
    value === null || Array.isArray(value) || [Object.prototype, null].includes(Object.getPrototypeOf(value));
  return plain ? null : `a ${value.constructor?.name}`;
}

/** The first thing that JSON would not bring back, with the keys that lead to it. */
function findUnplain(value: unknown, freeze: boolean): { found: string; path: string } | null {
  const found = describeUnplain(value);
  if (found) return { found, path: '' };
  if (typeof value !== 'object' || value === null) return null;
  for (const [key, child] of Object.entries(value)) {
    const inner = child === undefined && !Array.isArray(value) ? null : findUnplain(child, freeze);
    if (inner) return { ...inner, path: `.${key}${inner.path}` };
  }
  if (freeze) Object.freeze(value);
  return null;
}

export function checkPlain(value: unknown, name: string, freeze = false): void {
  const unplain = findUnplain(value, freeze);
  if (!unplain) return;
  const nextStep = 'Keep only objects, arrays, strings, finite numbers, booleans and null.';
  throw unrepeatable(`leaves ${unplain.found} in ${name}${unplain.path}`, nextStep);
}

/** Freezes a state, which must be JSON that a checkpoint can bring back unchanged. */
export function sealState<State>(state: State): State {
  checkPlain(state, 'state', true);
  return state;
}

const sizeOf = (value: unknown): number => JSON.stringify(value)?.length ?? 0;

function largestPart(value: unknown, path = 'state'): string {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return path;
  const half = sizeOf(value) / 2;
  const large = Object.entries(value).find(([, child]) => sizeOf(child) > half);
  return large ? largestPart(large[1], `${path}.${large[0]}`) : path;
}

/** Every step hashes the whole state, so one that keeps growing slows a long run to a halt. */
export class StateGrowth {
  readonly #limitBytes: number;
  readonly #warn: (broken: BotRuleError) => void;
  readonly #isScript: boolean;
  #firstBytes: number | undefined;
  #last = { step: FIRST_LOOK_STEP / 2, bytes: Number.POSITIVE_INFINITY, growingLooks: 0 };

  constructor(limitBytes: number, warn: (broken: BotRuleError) => void, isScript: boolean) {
    this.#isScript = isScript;
    this.#limitBytes = limitBytes;
    this.#warn = warn;
  }

  /** Looks at the trend each time that the number of steps has doubled. */
  note(step: number, state: unknown, bytes: number): void {
    this.#firstBytes ??= bytes;
    const broken = (nextStep: string): BotRuleError =>
      this.#isScript
        ? new BotRuleError('has a long loop, and its state grows with each wait', USE_FOREVER)
        : new BotRuleError(
            `lets ${largestPart(state)} grow without bound: the state is ${bytes} bytes after ${step} steps`,
            nextStep,
          );
    if (bytes - this.#firstBytes > this.#limitBytes)
      throw broken('Keep only the last few, as with `.slice(-50)`, or raise `limits.stateBytes`.');
    // A script's memory has a limit of its own.
    if (step < 2 * this.#last.step || (this.#isScript && largestPart(state).startsWith('state.memory'))) return;
    const growingLooks = bytes >= this.#last.bytes * GROWTH_BETWEEN_LOOKS ? this.#last.growingLooks + 1 : 0;
    this.#last = { step, bytes, growingLooks };
    if (growingLooks >= GROWING_LOOKS && bytes >= LEAST_TOLD_BYTES)
      this.#warn(broken(`A run ends once it has grown by ${this.#limitBytes} bytes. Keep only the last few.`));
  }
}
