import { type Action, describeGesture, isAction, pointsOf } from '../core/actions.ts';
import type { Input } from '../core/bot.ts';
import type { Size } from '../core/geometry.ts';
import type { CaptureRequest, Observer, Step, World } from '../core/loop.ts';
import { sourceRegion } from '../core/resample.ts';
import type { StepResult } from '../recording/journal.ts';
import type { Entry, Recording } from '../recording/recording.ts';
import { timeOf } from './score/score.ts';

export type StoredCheckpoint = Extract<Entry, { kind: 'checkpoint' }>;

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

/** Feeds a bot the inputs of a recording. Actions go nowhere, and get the results that the live run's got. */
export class RecordedWorld implements World, Observer {
  /** Where a cut recording starts from. */
  readonly start: StoredCheckpoint | null;
  /** What the live run made of the input last handed out, if a bot ran and lived to write it down. */
  recordedResult: StepResult | null = null;
  readonly #entries: Generator<Entry>;
  readonly #botSize: Size;
  /** The first step at which the bot acted otherwise than it did live. */
  departure: Departure | null = null;
  /** The bot's id for each action that it repeated, by the live run's id. Another way of numbering changes nothing. */
  readonly #ids = new Map<number, number>();
  readonly #originMs: number;
  #steps = 0;
  #ahead: Entry | undefined;

  constructor(recording: Recording, botSize: Size) {
    this.#entries = recording.entries();
    this.#botSize = botSize;
    this.#originMs = recording.originMs;
    this.#advance();
    this.start = this.#ahead?.kind === 'checkpoint' ? this.#ahead : null;
  }

  async next({ regions }: CaptureRequest): Promise<Input | null> {
    while (this.#ahead && this.#ahead.kind !== 'input') this.#advance();
    if (!this.#ahead) return null;
    const { input } = this.#ahead;
    const following = this.#advance();
    this.recordedResult = following?.kind === 'result' ? following.result : null;
    if (input.kind === 'actionResult') return { ...input, id: this.#ids.get(input.id) ?? input.id };
    if (input.kind !== 'frame') return input;
    const { ms, ageMs, stored, slow } = input;
    const frame = await stored.load(() => regions.map((region) => sourceRegion(region, stored.size, this.#botSize)));
    return { kind: 'frame', ms, ageMs, frame, slow };
  }

  perform(): void {}

  onStep({ input, effects }: Step): void {
    this.#steps++;
    if (!this.recordedResult || this.departure) return;
    const [live, now] = [this.recordedResult.effects ?? [], effects].map((list) => list.filter(isAction));
    for (const [at, { id }] of live.slice(0, now.length).entries()) this.#ids.set(id, now[at].id);
    if (live.length === now.length && now.every((action, at) => isSameAction(live[at], action))) return;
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
