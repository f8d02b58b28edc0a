import { type Action, describeGesture, isAction, pointsOf, usualLengthMs } from '../core/actions.ts';
import type { Bot, Input } from '../core/bot.ts';
import type { Size } from '../core/geometry.ts';
import type { CaptureRequest, Observer, Step, World } from '../core/loop.ts';
import { sourceRegion } from '../core/resample.ts';
import type { StepResult } from '../recording/journal.ts';
import type { Entry, Recording } from '../recording/recording.ts';
import { timeOf } from './score/score.ts';

/** A click that moves by this little is taken to get the same answer from the game. */
const SAME_PLACE_PX = 3;

export interface Departure {
  /** Counted from 1. */
  step: number;
  ms: number;
  was: string;
  is: string;
}

function isSameAction(a: Action, b: Action): boolean {
  const manner = (action: Action): string => describeGesture(action).replace(/-?\d+,-?\d+/g, '');
  const [first, second] = [pointsOf(a), pointsOf(b)];
  return (
    manner(a) === manner(b) &&
    first.every(({ x, y }, at) => Math.hypot(x - second[at].x, y - second[at].y) <= SAME_PLACE_PX)
  );
}

/** Feeds a bot the inputs of a recording. Actions go nowhere: those of the live run get its results, and a script's others are `watched`. */
export class RecordedWorld implements World, Observer {
  /** What the live run made of the input last handed out, if a bot ran and lived to write it down. */
  recordedResult: StepResult | null = null;
  readonly #entries: Generator<Entry>;
  readonly #botSize: Size;
  /** The first step at which the bot acted otherwise than it did live. */
  departure: Departure | null = null;
  /** The bot's id for each action that it repeated, by the live run's id. Another way of numbering changes nothing. */
  readonly #ids = new Map<number, number>();
  readonly #originMs: number;
  /** A script waits for each result. A state machine does without, and its approved labels rest on that. */
  readonly #answersAll: boolean;
  /** The results of actions that the live run did not make, each with the time at which it is due. */
  readonly #answers: Input[] = [];
  #steps = 0;
  #ahead: Entry | undefined;

  constructor(recording: Recording, bot: Pick<Bot, 'size' | 'script'>) {
    this.#entries = recording.entries();
    this.#botSize = bot.size;
    this.#answersAll = bot.script !== undefined;
    this.#originMs = recording.originMs;
    this.#advance();
  }

  async next({ regions }: CaptureRequest): Promise<Input | null> {
    while (this.#ahead && this.#ahead.kind !== 'input') this.#advance();
    if (this.#answers.length > 0 && !(this.#ahead && this.#ahead.input.ms < this.#answers[0].ms)) {
      this.recordedResult = null;
      return this.#answers.shift() as Input;
    }
    if (!this.#ahead) return null;
    const { input } = this.#ahead;
    const following = this.#advance();
    this.recordedResult = following?.kind === 'result' ? following.result : null;
    if (input.kind === 'actionResult') {
      const id = this.#ids.get(input.id) ?? (this.departure && this.#answersAll ? null : input.id);
      // Past a departure, the live run's results are for actions that the bot did not make.
      return id === null ? { kind: 'tick', ms: input.ms } : { ...input, id };
    }
    if (input.kind !== 'frame') return input;
    const { ms, ageMs, stored, slow } = input;
    const frame = await stored.load(() => regions.map((region) => sourceRegion(region, stored.size, this.#botSize)));
    return { kind: 'frame', ms, ageMs, frame, slow };
  }

  perform(): void {}

  onStep({ input, effects }: Step): void {
    const now = effects.filter(isAction);
    const live = this.recordedResult?.effects?.filter(isAction) ?? [];
    if (this.recordedResult && !this.departure) this.#compare(input, live, now);
    for (const action of this.#answersAll && (this.departure || !this.recordedResult) ? now : []) {
      const ms = Math.max(this.#answers.at(-1)?.ms ?? 0, input.ms) + usualLengthMs(action);
      this.#answers.push({ kind: 'actionResult', ms, id: action.id, status: 'watched', reason: 'this is a replay' });
    }
  }

  #compare(input: Input, live: Action[], now: Action[]): void {
    this.#steps++;
    const isSame = live.length === now.length && now.every((action, at) => isSameAction(live[at], action));
    if (isSame || !this.#answersAll)
      for (const [at, { id }] of live.slice(0, now.length).entries()) this.#ids.set(id, now[at].id);
    if (isSame) return;
    const [was, is] = [live, now].map((actions) => actions.map(describeGesture).join(', ') || 'do nothing');
    this.departure = { step: this.#steps, ms: Math.max(0, timeOf(input, this.#originMs)), was, is };
  }

  close(): void {
    this.#entries.return(undefined);
  }

  #advance(): Entry | undefined {
    this.#ahead = this.#entries.next().value;
    return this.#ahead;
  }
}
