import type { Bot, Effect, FieldKind, Input, Readings, Value } from '../../core/bot.ts';
import type { Rect, Size } from '../../core/geometry.ts';
import { sameRect } from '../../core/geometry.ts';
import type { Step } from '../../core/loop.ts';
import type { ScriptVerdict } from '../../gate/play/verdict.ts';
import { timeOf } from '../../gate/score/score.ts';
import type { StepResult } from '../../recording/journal.ts';
import type { Recording } from '../../recording/recording.ts';
import type { LogEntry } from '../log-entries.ts';
import { describeEffect, describeInput } from '../log-entries.ts';

/** Each value, with the time from which it held. */
export type Changes = [ms: number, value: Value | null][];

export type TimelineEntry = LogEntry & { ms: number };

export interface ReadingLane {
  changes: Changes;
  /** Where it was first looked for. */
  region: Rect;
  /** It was looked for elsewhere too. */
  moves?: boolean;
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
  /** For a script, on a recording that holds it to steps. */
  script?: ScriptVerdict;
  /** Where `bot replay --verify` fails, and why. */
  parting?: { ms: number; text: string };
}

type Lane = Omit<ReadingLane, 'scores' | 'thresholds'> & { scores: Buffer; thresholds: Buffer };

function noteChange(changes: Changes, ms: number, value: Value | null): void {
  if (changes.at(-1)?.[1] !== value) changes.push([ms, value]);
}

const asByte = (share: number): number => Math.round(255 * Math.max(0, Math.min(1, share)));
const inOrder = (happenings: TimelineEntry[]): TimelineEntry[] => happenings.toSorted((a, b) => a.ms - b.ms);

export class TimelineBuilder {
  frameCount = 0;
  readonly #recording: Recording;
  readonly #bot: Bot;
  readonly #lanes = new Map<string, Lane>();
  readonly #phases: Timeline['phases'] = {};
  readonly #happenings: TimelineEntry[] = [];
  readonly #recorded: NonNullable<Timeline['recorded']> = { happenings: [], readings: {} };

  constructor(recording: Recording, bot: Bot) {
    this.#recording = recording;
    this.#bot = bot;
  }

  /** `readings` are a frame's, with any that its labels ask for. */
  addStep({ input, effects, state }: Step, readings: Readings | null): void {
    this.#happenings.push(...this.#happeningsOf(input, effects));
    if (!readings) return;
    const ms = this.#timeOf(input);
    this.#noteReadings(ms, readings);
    for (const { name, phase } of this.#bot.view?.(state).parts ?? []) {
      this.#phases[name] ??= [];
      noteChange(this.#phases[name], ms, phase);
    }
    this.frameCount++;
  }

  addRecorded(input: Input, { effects = [], readings = {} }: StepResult): void {
    const { happenings, readings: lanes } = this.#recorded;
    happenings.push(...this.#happeningsOf(input, effects));
    for (const [field, value] of Object.entries(readings)) {
      lanes[field] ??= [];
      noteChange(lanes[field], this.#timeOf(input), value);
    }
  }

  soFar(): Timeline {
    const { size, fields, seeField } = this.#bot;
    const { frameCount } = this;
    const { manifest, times } = this.#recording;
    const packed = (bytes: Buffer): string => bytes.toString('base64', 0, frameCount);
    const readings = [...this.#lanes].map(([name, lane]) => [
      name,
      { ...lane, scores: packed(lane.scores), thresholds: packed(lane.thresholds) },
    ]);
    return {
      size,
      fields,
      ...(seeField && { isOnDemand: true }),
      readings: Object.fromEntries(readings),
      phases: this.#phases,
      happenings: inOrder(this.#happenings),
      frameCount,
      reachedMs: times[frameCount - 1] ?? 0,
      isWhole: false,
      ...(manifest.bot && { recorded: { ...this.#recorded, happenings: inOrder(this.#recorded.happenings) } }),
    };
  }

  #timeOf(input: Input): number {
    return Math.max(0, timeOf(input, this.#recording.originMs));
  }

  #happeningsOf(input: Input, effects: Effect[]): TimelineEntry[] {
    return [describeInput(input), ...effects.map(describeEffect)].flatMap((entry) =>
      entry ? { ...entry, ms: this.#timeOf(input) } : [],
    );
  }

  #noteReadings(ms: number, readings: Readings): void {
    const bytes = (): Buffer => Buffer.alloc(this.#recording.frameCount);
    for (const name in readings)
      if (!this.#lanes.has(name))
        this.#lanes.set(name, { changes: [], region: readings[name].region, scores: bytes(), thresholds: bytes() });
    for (const [name, lane] of this.#lanes) {
      const reading = readings[name];
      if (reading && !sameRect(reading.region, lane.region)) lane.moves = true;
      noteChange(lane.changes, ms, reading?.value ?? null);
      lane.scores[this.frameCount] = asByte(reading?.score ?? 0);
      lane.thresholds[this.frameCount] = asByte(reading?.threshold ?? 0);
    }
  }
}
