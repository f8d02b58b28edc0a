import type { Input, Readings } from '../core/bot.ts';
import type { Rect } from '../core/geometry.ts';
import { sameRect } from '../core/geometry.ts';
import type { Observer, Step } from '../core/loop.ts';
import type { Label } from '../recording/labels.ts';
import { IGNORE } from '../recording/labels.ts';
import { withLabelledFields } from './score/asked-readings.ts';
import type { Scored } from './score/label-checks.ts';
import { sortLabels } from './score/label-checks.ts';
import type { Seen } from './score/reading-score.ts';
import type { Deed, Score } from './score/score.ts';
import { deedsOf, type Scorer, timeOf } from './score/score.ts';
import { unwatchedIn } from './watched-only.ts';

/** All that labels can be held against in one replay. It is plain data, and owes nothing to their values. */
export interface Transcript {
  frameCount: number;
  /** Each reading that differs from the frame before, in order. */
  changes: [frame: number, field: string, seen: Seen | undefined][];
  unwatched: Map<number, readonly Rect[]>;
  deeds: [ms: number, deed: Deed][];
}

function isSame(a: Seen | undefined, b: Seen | undefined): boolean {
  if (!a || !b) return a === b;
  const isAlike = a.value === b.value && a.text === b.text && a.alias === b.alias && a.reason === b.reason;
  return isAlike && (a.region === b.region || sameRect(a.region, b.region));
}

/** For a bot that looks only for what it needs, the labels whose fields it is asked for. */
export function askedLabels(bot: Scored, labels: Label[]): Label[] {
  if (!bot.seeField) return [];
  return [...sortLabels(labels, bot).own.values()]
    .flat()
    .filter(({ field, value }) => bot.fields[field] !== 'event' && value !== IGNORE);
}

export class Transcriber implements Observer {
  readonly transcript: Transcript = { frameCount: 0, changes: [], unwatched: new Map(), deeds: [] };
  /** Of the last frame, with the fields that were asked for. */
  readings: Readings = {};
  readonly #bot: Scored;
  readonly #fields: string[];
  readonly #last: (Seen | undefined)[] = [];
  readonly #asked: Label[];
  readonly #originMs: number;

  constructor(bot: Scored, asked: Label[], originMs: number) {
    this.#bot = bot;
    this.#fields = Object.keys(bot.fields).filter((field) => bot.fields[field] !== 'event');
    this.#asked = asked;
    this.#originMs = originMs;
  }

  onStep(step: Step): void | Promise<void> {
    const ms = timeOf(step.input, this.#originMs);
    for (const deed of deedsOf(step))
      this.transcript.deeds.push([
        ms,
        deed.kind === 'event' ? { kind: 'event', name: deed.name, value: deed.value } : deed,
      ]);
    if (!step.readings) return;
    if (this.#asked.length === 0) return this.#addFrame(step.input, step.readings);
    return withLabelledFields(this.#bot, this.#asked, step, ms).then((all) => this.#addFrame(step.input, all));
  }

  #addFrame(input: Input, readings: Readings): void {
    const frame = this.transcript.frameCount++;
    const unwatched = unwatchedIn(input);
    if (unwatched.length > 0) this.transcript.unwatched.set(frame, [...unwatched]);
    this.readings = readings;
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
  }
}

/** `times` are those of the recording's frames. */
export function scoreTranscript(scorer: Scorer, transcript: Transcript, times: ArrayLike<number>): Score | null {
  const { frameCount, changes, unwatched, deeds } = transcript;
  const readings: Record<string, Seen | undefined> = Object.create(null);
  for (let [frame, next] = [0, 0]; frame < frameCount; frame++) {
    for (; changes[next]?.[0] === frame; next++) readings[changes[next][1]] = changes[next][2];
    scorer.addFrame(times[frame], readings, unwatched.get(frame) ?? []);
  }
  for (const [ms, deed] of deeds) scorer.addDeed(ms, deed);
  return scorer.finish();
}
