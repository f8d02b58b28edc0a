import type { Action, ActionResult, Button, Gesture, Taps } from '../../core/actions.ts';
import { describeError } from '../../core/errors.ts';
import type { Point, Size } from '../../core/geometry.ts';
import { findKey, type Key, keyFor, modifierOf, namesIn } from '../../core/keys.ts';
import { keyProblem } from '../../files/suggest.ts';
import { sleep, withinTime } from '../time-limit.ts';
import { type InputDevice, StoppedPress } from './device.ts';
import { forOneFrame, type HeldInput, MOUSE, POLL_MS, SEND_LIMIT_MS } from './held-input.ts';

/** No abort cuts a press shorter. */
const PRESS_MS = POLL_MS;
const TYPING_PRESS_MS = 20;
/** Some games pick a thing up only after a press of 200 ms, to tell a drag from a click. */
const PICK_UP_MS = 250;
const DRAG_MS = 300;
const DRAG_STEP_MS = 16;
/** A game takes the first move as the start of a drag, and looks for the target in later ones. */
const LEAST_DRAG_STEPS = 4;
/** A tap is down for this share of its time, and up for at least the second. Late taps catch up on the third at most. */
const [TAP_DOWN, TAP_UP, MOST_TAP_LAG_MS] = [0.4, 0.2, 500];

export interface AttemptContext {
  device: InputDevice;
  held: HeldInput;
  /** The size that the action's points are for. */
  size: Size;
  nowMs(): number;
  /** Its reason is in words for the result. */
  signal: AbortSignal;
}

class Dropped extends Error {}

export function lateness({ expiresMs = Number.POSITIVE_INFINITY }: Action, nowMs: number): string | null {
  return nowMs <= expiresMs ? null : `it could not begin until ${Math.ceil(nowMs - expiresMs)} ms after its expiry`;
}

function keysOf(shortcuts: string[]): Key[] {
  const problem = shortcuts.map(keyProblem).find(Boolean);
  if (problem) throw new Error(problem);
  return shortcuts.flatMap(namesIn).map((name) => findKey(name) as Key);
}

const nameOf = ({ code, character }: Key): string => code || String(character);

/** One try at one action, as single presses and moves. After an abort, an error or a time-out it only lets go. */
export class Attempt {
  readonly #action: Action;
  readonly #context: AttemptContext;
  /** What this action has pressed, and must let go when it ends. */
  #pressed: string[] = [];
  /** Set once something has been sent that the game may act on. */
  #begun = false;
  #pressedMs: number | undefined;
  #tapped = 0;

  constructor(action: Action, context: AttemptContext) {
    this.#action = action;
    this.#context = context;
  }

  async run(): Promise<Omit<ActionResult, 'id'>> {
    const action = this.#action;
    const secret = action.kind === 'type' ? action.secret : undefined;
    const text = secret && process.env[secret];
    if (secret && !text) return { status: 'failed', reason: `the environment variable ${secret} is not set` };
    try {
      await this.#perform(text ? { kind: 'type', text } : action);
      return this.#done();
    } catch (error) {
      // Whatever ended the taps is met again by the next action.
      if (this.#tapped > 0) return this.#done();
      const told = describeError(error).replace(/^\w+\.evaluate: (Error: )?/, '');
      // An error about a key may name it.
      const reason = secret && this.#begun && !(error instanceof Dropped) ? 'the game stopped taking keys' : told;
      if (this.#begun && !(error instanceof StoppedPress))
        return { status: 'failed', reason: `${reason}; it may or may not have landed` };
      return { status: error instanceof Dropped ? 'expired' : 'blocked', reason };
    } finally {
      await this.#context.held.releaseAll(this.#pressed);
    }
  }

  #done(): Omit<ActionResult, 'id'> {
    return { status: 'done', pressedMs: this.#pressedMs, ...(this.#tapped > 0 && { tapped: this.#tapped }) };
  }

  async #perform(gesture: Gesture): Promise<void> {
    const { device, held } = this.#context;
    const modifiers = keysOf(('modifiers' in gesture && gesture.modifiers) || []);
    switch (gesture.kind) {
      case 'move':
        return this.#aim(this.#shareOf(gesture));
      case 'click':
        await this.#aim(this.#shareOf(gesture));
        await this.#pressKeys(modifiers);
        if (gesture.taps) return this.#tapOn(this.#shareOf(gesture), gesture.button ?? 'left', gesture.taps);
        for (let count = 1; count <= (gesture.count ?? 1); count++) {
          await this.#pressButton(gesture.button ?? 'left', count);
          await this.#hold(gesture.holdMs);
          await held.release(MOUSE);
        }
        return;
      case 'drag':
        return this.#drag(gesture, modifiers);
      case 'scroll':
        await this.#aim(this.#shareOf(gesture));
        await this.#pressKeys(modifiers);
        await this.#commit(() => device.wheel(gesture.dx ?? 0, gesture.dy));
        return forOneFrame(device, 0);
      case 'key':
        return this.#tap([...modifiers, ...keysOf([gesture.key])], gesture.holdMs);
      case 'keyDown':
        await this.#pressForGame(
          keysOf([gesture.key]).filter((key) => !held.has(nameOf(key))),
          Number.POSITIVE_INFINITY,
        );
        this.#pressed = [];
        return forOneFrame(device, 0);
      case 'keyUp':
        this.#begun = true;
        for (const key of keysOf([gesture.key]).toReversed()) await held.release(nameOf(key));
        return;
      case 'type':
        for (const character of gesture.text.normalize('NFC').replaceAll('\r\n', '\n'))
          await this.#tap([{ ...keyFor(character), isText: true }], TYPING_PRESS_MS);
    }
  }

  async #tapOn(at: Point, button: Button, { times, everyMs }: Taps): Promise<void> {
    const { device, held, nowMs, signal } = this.#context;
    const lastMs = nowMs() + times * everyMs + MOST_TAP_LAG_MS;
    for (let dueMs = nowMs(); ; ) {
      const downMs = nowMs();
      await this.#pressButton(button, 1);
      // On a slow page they end in their time, and the bot gives the rest if it still wants them.
      const isLast = ++this.#tapped === times || nowMs() > lastMs;
      await sleep(downMs + Math.min(PRESS_MS, TAP_DOWN * everyMs) - nowMs());
      const released = held.release(MOUSE, isLast);
      if (isLast) return released;
      dueMs = Math.max(dueMs + everyMs, nowMs() - MOST_TAP_LAG_MS);
      // The check also has the page stop the next press, if something covers the game by then. So it need not wait for the release.
      const checked = this.#send(() => device.checkPointer(at)).finally(() => released);
      await Promise.all([released, checked, sleep(Math.max(TAP_UP * everyMs, dueMs - nowMs()), signal)]);
    }
  }

  async #drag(drag: Gesture & { kind: 'drag' }, modifiers: Key[]): Promise<void> {
    const { device, held, nowMs, signal } = this.#context;
    const { durationMs = DRAG_MS, holdMs = PICK_UP_MS, button = 'left' } = drag;
    const [from, to] = [this.#shareOf(drag.from), this.#shareOf(drag.to)];
    await this.#aim(from, to);
    await this.#pressKeys(modifiers);
    await this.#pressButton(button, 1);
    await this.#hold(holdMs);
    const startMs = nowMs();
    for (let share = 0; share < 1; ) {
      await sleep(DRAG_STEP_MS, signal);
      // The clock sets the place, so that a slow page gets fewer moves and not a longer drag.
      share = Math.min(1, share + 1 / LEAST_DRAG_STEPS, (nowMs() - startMs + 1) / Math.max(1, durationMs));
      const at = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
      await this.#send(() => device.move(at));
    }
    // A browser's own drag and drop offers the item to a target only on the second move over it.
    await this.#send(() => device.move(to));
    await this.#hold();
    await held.release(MOUSE);
  }

  async #tap(keys: Key[], holdMs: number | undefined): Promise<void> {
    const { held } = this.#context;
    // A modifier that the bot holds already stays down.
    const fresh = keys.filter((key, at) => at === keys.length - 1 || !held.has(nameOf(key)));
    await this.#pressForGame(fresh, holdMs);
    await this.#hold(holdMs);
    for (const key of fresh.toReversed()) await held.release(nameOf(key));
  }

  async #aim(at: Point, ...later: Point[]): Promise<void> {
    const { device, held } = this.#context;
    await held.rested(MOUSE);
    await this.#send(() => device.reveal([at, ...later]));
    await this.#send(() => device.move(at));
    await this.#send(() => device.checkPointer(at), this.#action.kind === 'move');
  }

  async #pressButton(button: Button, count: number): Promise<void> {
    const { device } = this.#context;
    await this.#press(MOUSE, (down) => device.button(button, down, count));
  }

  async #pressForGame(keys: Key[], holdMs = 0): Promise<void> {
    const { device, held } = this.#context;
    await this.#send(() => device.checkKeyboard(keys));
    for (const key of keys) {
      // Before the press, which a slow game may take long to answer.
      if (!modifierOf(key)) held.stopRepeating();
      await this.#press(nameOf(key), (down) => device.key(key, down));
      if (!modifierOf(key)) held.repeat(nameOf(key), holdMs, () => device.repeat?.(key));
    }
  }

  async #pressKeys(modifiers: Key[]): Promise<void> {
    const fresh = modifiers.filter((key) => !this.#context.held.has(nameOf(key)));
    if (fresh.length > 0) await this.#pressForGame(fresh);
  }

  async #press(name: string, set: (down: boolean) => Promise<void>): Promise<void> {
    const { device, held } = this.#context;
    await held.release(name);
    await held.rested(name);
    await this.#commit(() => {
      this.#pressed.push(name);
      held.add(name, device, () => set(false));
      return set(true);
    });
  }

  async #hold(ms: number = PRESS_MS): Promise<void> {
    const { device, signal } = this.#context;
    await Promise.all([forOneFrame(device, Math.min(ms, PRESS_MS)), sleep(ms, signal)]);
    if (signal.aborted && ms > PRESS_MS) throw new Error(`${signal.reason}, so it was let go early`);
  }

  #commit(send: () => Promise<void>): Promise<void> {
    return this.#send(() => {
      this.#begun = true;
      this.#pressedMs ??= this.#context.nowMs();
      return send();
    });
  }

  /** Nothing waits between the checks and the sending. A check that only looks back may be `late`. */
  async #send(send: () => Promise<void>, late = false): Promise<void> {
    const { signal, nowMs } = this.#context;
    const whyNot = signal.aborted ? String(signal.reason) : !this.#begun && lateness(this.#action, nowMs());
    if (whyNot && !late) throw new Dropped(whyNot);
    await withinTime(SEND_LIMIT_MS, "the game's answer", send());
  }

  #shareOf({ x, y }: Point): Point {
    const { width, height } = this.#context.size;
    if (x >= 0 && y >= 0 && x <= width && y <= height)
      return { x: Math.min(x, width - 0.5) / width, y: Math.min(y, height - 0.5) / height };
    throw new Error(`${x},${y} is outside the game, which is ${width}x${height}`);
  }
}
