import type { Bot, Effect, FieldKind, Readings, SignalInput, Value } from '../../core/bot.ts';
import type { Rect, Size } from '../../core/geometry.ts';
import { sameRect } from '../../core/geometry.ts';
import type { ScriptVerdict } from '../../gate/play/verdict.ts';
import { type Moment, type Transcript, timeOf } from '../../gate/transcript.ts';
import type { Entry, Recording } from '../../recording/recording.ts';
import type { LogEntry } from '../log-entries.ts';
import { describeEffect, describeInput } from '../log-entries.ts';
import type { DifferenceFromLive } from './difference.ts';

/** Each value, with the time from which it held. */
export type Changes = [ms: number, value: Value | null][];

export type TimelineEntry = LogEntry & { ms: number };

export interface ReadingLane {
  changes: Changes;
  /** Where it was first looked for. */
  region: Rect;
  /** It was looked for elsewhere too. */
  moves?: boolean;
  /** For one that moves, where it was at each of its changes. */
  places: Rect[];
  /** Base64 of a byte for each frame, from 0 to 255. A threshold of 0 is none. */
  scores: string;
  thresholds: string;
}

/** What the bot makes of a recording now. */
export interface Timeline {
  size: Size;
  fields: Record<string, FieldKind>;
  /** The bot looks only for what it needs, so a field has no usual place. */
  isOnDemand?: boolean;
  readings: Record<string, ReadingLane>;
  phases: Record<string, Changes>;
  happenings: TimelineEntry[];
  /** How far the replay has come. */
  frameCount: number;
  reachedMs: number;
  isWhole: boolean;
  /** What the bot of a live run really read and did. */
  recorded?: { happenings: TimelineEntry[]; readings: Record<string, Changes> };
  /** For a script. */
  script?: ScriptVerdict;
  /** Set if `bot replay --verify` fails. */
  verifyFailure?: DifferenceFromLive;
}

type Lane = Omit<ReadingLane, 'scores' | 'thresholds'> & { scores: Buffer; thresholds: Buffer };

function noteChange(changes: Changes, ms: number, value: Value | null): void {
  if (changes.at(-1)?.[1] !== value) changes.push([ms, value]);
}

const asByte = (share: number): number => Math.round(255 * Math.max(0, Math.min(1, share)));
const inOrder = (happenings: TimelineEntry[]): TimelineEntry[] => happenings.toSorted((a, b) => a.ms - b.ms);

function happeningsOf({
  ms,
  input,
  effects,
}: {
  ms: number;
  input: SignalInput | null;
  effects: Effect[];
}): TimelineEntry[] {
  const entries = [input && describeInput(input), ...effects.map(describeEffect)];
  return entries.flatMap((entry) => (entry ? { ...entry, ms: Math.max(0, ms) } : []));
}

/** Turns a replay into lanes, a frame at a time. The frames may come from the bot or from the cache. */
export class TimelineBuilder {
  #frameCount = 0;
  #steps: Transcript['steps'] = [];
  readonly #recording: Recording;
  readonly #bot: Bot;
  readonly #lanes = new Map<string, Lane>();
  readonly #phases: Timeline['phases'] = {};
  readonly #journal: Generator<Entry> | undefined;
  #lastInput: Extract<Entry, { kind: 'input' }>['input'] | undefined;
  readonly #recorded: NonNullable<Timeline['recorded']> = { happenings: [], readings: {} };

  constructor(recording: Recording, bot: Bot) {
    this.#recording = recording;
    this.#bot = bot;
    this.#journal = recording.manifest.bot && recording.entries();
  }

  addFrame({ readings, state }: Moment, { times, steps }: Transcript): void {
    const ms = Math.max(0, times[this.#frameCount]);
    this.#steps = steps;
    this.#noteReadings(ms, readings);
    for (const { name, phase } of this.#bot.view?.(state).parts ?? []) {
      this.#phases[name] ??= [];
      noteChange(this.#phases[name], ms, phase);
    }
    this.#readJournal(ms);
    this.#frameCount++;
  }

  soFar(isWhole = false): Timeline {
    if (isWhole) this.#readJournal(Number.POSITIVE_INFINITY);
    const { size, fields, seeField } = this.#bot;
    const frameCount = this.#frameCount;
    const { manifest, times } = this.#recording;
    const reachedMs = times[frameCount - 1] ?? 0;
    const packed = (bytes: Buffer): string => bytes.toString('base64', 0, frameCount);
    const readings = [...this.#lanes].map(([name, lane]) => [
      name,
      {
        ...lane,
        places: lane.moves ? lane.places : [],
        scores: packed(lane.scores),
        thresholds: packed(lane.thresholds),
      },
    ]);
    return {
      size,
      fields,
      ...(seeField && { isOnDemand: true }),
      readings: Object.fromEntries(readings),
      phases: this.#phases,
      happenings: inOrder(this.#steps.flatMap(happeningsOf).filter(({ ms }) => isWhole || ms <= reachedMs)),
      frameCount,
      reachedMs,
      isWhole,
      ...(manifest.bot && { recorded: { ...this.#recorded, happenings: inOrder(this.#recorded.happenings) } }),
    };
  }

  /** Takes in what the live run read and did up to that time. */
  #readJournal(untilMs: number): void {
    const { happenings, readings: lanes } = this.#recorded;
    for (;;) {
      const input = this.#lastInput;
      const ms = input ? Math.max(0, timeOf(input, this.#recording.originMs)) : 0;
      const entry: Entry | undefined = ms <= untilMs ? this.#journal?.next().value : undefined;
      if (!entry) return;
      if (entry.kind === 'input') this.#lastInput = entry.input;
      if (entry.kind !== 'result' || !input) continue;
      const { effects = [], readings = {} } = entry.result;
      happenings.push(...happeningsOf({ ms, input: input.kind === 'frame' ? null : input, effects }));
      for (const [field, value] of Object.entries(readings)) {
        lanes[field] ??= [];
        noteChange(lanes[field], ms, value);
      }
    }
  }

  #noteReadings(ms: number, readings: Readings): void {
    const bytes = (): Buffer => Buffer.alloc(this.#recording.frameCount);
    for (const name in readings)
      if (!this.#lanes.has(name))
        this.#lanes.set(name, {
          changes: [],
          places: [],
          region: readings[name].region,
          scores: bytes(),
          thresholds: bytes(),
        });
    for (const [name, lane] of this.#lanes) {
      const reading = readings[name];
      if (reading && !sameRect(reading.region, lane.region)) lane.moves = true;
      noteChange(lane.changes, ms, reading?.value ?? null);
      lane.places[lane.changes.length - 1] ??= reading?.region ?? lane.region;
      lane.scores[this.#frameCount] = asByte(reading?.score ?? 0);
      lane.thresholds[this.#frameCount] = asByte(reading?.threshold ?? 0);
    }
  }
}
