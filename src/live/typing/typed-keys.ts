// A person's typing may be a password, so it is journalled as hidden keys. Which keys they were follows only once they
// are known to be no secret.
import { HIDDEN_KEY, type ShownKey, type UserInput } from '../../core/actions.ts';
import type { Frame } from '../../core/frame.ts';
import { lowerCharacter, typedBy } from '../../core/keys.ts';
import { type Burst, safeKeysIn } from './safe-keys.ts';

/** A burst ends with a click, Enter or Tab, or after this long. A slow typist must not have theirs cut into single keys. */
const IDLE_MS = 8000;
/** A game has shown what was entered by then. */
const ANSWER_MS = 600;
const ENDING_KEYS = ['Enter', 'NumpadEnter', 'Tab'];

type KeyInput = UserInput & { kind: 'userKey' };

export class TypedKeys {
  readonly #tell: (input: UserInput) => void;
  /** By its name, each hidden key that is down. */
  readonly #down = new Map<string, Burst['presses'][number]>();
  #burst: (Burst & { lastMs: number }) | null = null;
  #ended: { burst: Burst; byMs: number }[] = [];
  #judging: Promise<void> = Promise.resolve();
  #frame: Frame | null = null;
  #count = 0;

  constructor(tell: (input: UserInput) => void) {
    this.#tell = tell;
  }

  /** The input as it may be written down now. */
  hide(input: UserInput, ms: number): UserInput {
    if (input.kind === 'userClick' || input.kind === 'userDrag') this.#endBurst(ms);
    if (input.kind !== 'userKey') return input;
    const { field, heldMs, ...key } = input;
    return key.down ? this.#press(key, field, ms) : this.#release(key, heldMs, ms);
  }

  see(frame: Frame, ms: number): void {
    this.#frame = frame;
    if (this.#burst && this.#down.size === 0 && ms - this.#burst.lastMs > IDLE_MS) this.#endBurst(ms);
    while (this.#ended[0]?.byMs <= ms) this.#judgeNext();
  }

  /** Resolves when all that can be told has been. */
  finish(ms: number): Promise<void> {
    this.#endBurst(ms);
    while (this.#ended.length > 0) this.#judgeNext();
    return this.#judging;
  }

  #press(input: KeyInput, field: KeyInput['field'], ms: number): KeyInput {
    const { key, modifiers } = input;
    if (ENDING_KEYS.includes(key)) this.#endBurst(ms);
    // An input method, or a layout that cannot be read, gives only a key's place, which still spells the text.
    const character = ENDING_KEYS.includes(key) ? undefined : typedBy(lowerCharacter(key) ?? key, modifiers);
    // Within a text, these would tell where its spaces, capitals and slips are.
    const isPartOfText = this.#burst !== null && /^(Space|Backspace|Shift|CapsLock|AltGraph|AltRight)/.test(key);
    if (field === 'plain' || !(isPartOfText || character?.trim())) return input;
    this.#burst ??= { presses: [], before: this.#frame, after: [], lastMs: ms };
    const press = { id: ++this.#count, key, modifiers, character, downMs: ms, upMs: ms, isSecret: field === 'secret' };
    this.#burst.presses.push(press);
    this.#burst.lastMs = ms;
    this.#down.set(key, press);
    return { kind: 'userKey', key: HIDDEN_KEY, down: true, id: press.id };
  }

  #release(input: KeyInput, heldMs: number | undefined, ms: number): KeyInput {
    const press = this.#down.get(input.key);
    if (!press) return input;
    this.#down.delete(input.key);
    // A release that a busy machine hears of late must not make a letter of a password look held.
    press.upMs = heldMs === undefined ? ms : press.downMs + heldMs;
    return { kind: 'userKey', key: HIDDEN_KEY, down: false, id: press.id };
  }

  #endBurst(ms: number): void {
    if (!this.#burst) return;
    for (const press of this.#down.values()) press.upMs = ms;
    if (this.#frame) this.#burst.after.push(this.#frame);
    this.#ended.push({ burst: this.#burst, byMs: ms + ANSWER_MS });
    this.#burst = null;
  }

  #judgeNext(): void {
    const { burst } = this.#ended.shift() as { burst: Burst };
    if (this.#frame) burst.after.push(this.#frame);
    this.#judging = this.#judging.then(async () => {
      // Keys that cannot be judged stay hidden.
      const safe = await safeKeysIn(burst).catch(() => null);
      const keys = safe?.presses.map(({ id, key, modifiers }): ShownKey => ({ id, key, modifiers })) ?? [];
      if (safe && keys.length > 0) this.#tell({ kind: 'userKeysShown', keys, isText: safe.isText });
    });
  }
}
