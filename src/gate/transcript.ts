import type { BotView, Effect, Input, Readings, SignalInput } from '../core/bot.ts';
import type { Rect } from '../core/geometry.ts';
import { sameRect } from '../core/geometry.ts';
import type { Observer, Step } from '../core/loop.ts';
import type { Label } from '../recording/labels.ts';
import { IGNORE } from '../recording/labels.ts';
import { withLabelledFields } from './score/asked-readings.ts';
import type { Scored } from './score/label-checks.ts';
import { sortLabels } from './score/label-checks.ts';
import type { Seen } from './score/reading-score.ts';
import { unwatchedIn } from './watched-only.ts';

/** These come all the time, so they are written down only where the bot answers one. */
const ROUTINE_INPUTS = new Set<Input['kind']>(['frame', 'tick', 'audio', 'cpu']);

/** What a bot read and did in one replay. It is plain data, and owes nothing to the labels' values. Times are the labels'. */
export interface Transcript {
  /** Of each frame that the bot was given. */
  times: number[];
  /** Each reading that differs from the frame before, in order. */
  changes: [frame: number, field: string, seen: Seen | undefined][];
  unwatched: Map<number, readonly Rect[]>;
  /** The steps in which something happened. A frame stands here as a tick. */
  steps: { ms: number; input: SignalInput; effects: Effect[] }[];
}

/** The bot just after it took one frame. The gate has no use for it, and the UI shows it. */
export interface Moment {
  readings: Readings;
  state: unknown;
  /** For a script, since they name its line, which only the process that ran it knows. */
  view?: BotView | null;
  status?: string[];
}

export type OnFrame = (moment: Moment, soFar: Transcript) => void;

/** On the labels' clock. A frame counts at the time it was taken, not the time it arrived. */
export function timeOf(input: { ms: number; ageMs?: number }, originMs: number): number {
  return input.ms - (input.ageMs ?? 0) - originMs;
}

function isSame(a: Seen | undefined, b: Seen | undefined): boolean {
  if (!a || !b) return a === b;
  const isAlike = a.value === b.value && a.text === b.text && a.alias === b.alias && a.reason === b.reason;
  return isAlike && (a.region === b.region || sameRect(a.region, b.region));
}

const withoutData = (effect: Effect): Effect =>
  effect.kind === 'event' ? { kind: 'event', name: effect.name, value: effect.value } : effect;

/** For a bot that looks only for what it needs, the labels whose fields it is asked for. */
export function askedLabels(bot: Scored, labels: Label[]): Label[] {
  if (!bot.seeField) return [];
  return [...sortLabels(labels, bot).own.values()]
    .flat()
    .filter(({ field, value }) => bot.fields[field] !== 'event' && value !== IGNORE);
}

export class Transcriber implements Observer {
  readonly transcript: Transcript = { times: [], changes: [], unwatched: new Map(), steps: [] };
  readonly #bot: Scored;
  readonly #fields: string[];
  readonly #last: (Seen | undefined)[] = [];
  readonly #asked: Label[];
  readonly #originMs: number;
  readonly #onFrame: OnFrame | undefined;

  /** `labels` say only where a bot that looks for what it needs is asked for more. */
  constructor(bot: Scored, labels: Label[], originMs: number, onFrame?: OnFrame) {
    this.#bot = bot;
    this.#fields = Object.keys(bot.fields).filter((field) => bot.fields[field] !== 'event');
    this.#asked = askedLabels(bot, labels);
    this.#originMs = originMs;
    this.#onFrame = onFrame;
  }

  onStep(step: Step): void | Promise<void> {
    const { input, effects, readings } = step;
    const ms = timeOf(input, this.#originMs);
    if (effects.length > 0 || !ROUTINE_INPUTS.has(input.kind)) {
      const kept: SignalInput = input.kind === 'frame' ? { kind: 'tick', ms: input.ms } : input;
      this.transcript.steps.push({ ms, input: kept, effects: effects.map(withoutData) });
    }
    if (!readings) return;
    if (this.#asked.length === 0) return this.#addFrame(ms, step, readings);
    return withLabelledFields(this.#bot, this.#asked, step, ms).then((all) => this.#addFrame(ms, step, all));
  }

  #addFrame(ms: number, { input, state }: Step, readings: Readings): void {
    const frame = this.transcript.times.push(ms) - 1;
    const unwatched = unwatchedIn(input);
    if (unwatched.length > 0) this.transcript.unwatched.set(frame, [...unwatched]);
    for (const [at, field] of this.#fields.entries()) {
      const now: Seen | undefined = readings[field];
      if (isSame(now, this.#last[at])) continue;
      this.#last[at] = now && {
        value: now.value,
        text: now.text,
        alias: now.alias,
        reason: now.reason,
        region: now.region,
      };
      this.transcript.changes.push([frame, field, this.#last[at]]);
    }
    this.#onFrame?.({ readings, state }, this.transcript);
  }
}
