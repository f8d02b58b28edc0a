import { canBeSent } from '../../core/actions.ts';
import type { Bot, BotView, FieldKind, Readings, Value } from '../../core/bot.ts';
import type { Rect, Size } from '../../core/geometry.ts';
import type { Observer, Step } from '../../core/loop.ts';
import { replay } from '../../gate/replay.ts';
import type { SeenAction } from '../../gate/score/action-score.ts';
import { withLabelledFields } from '../../gate/score/asked-readings.ts';
import type { SeenEvent } from '../../gate/score/event-score.ts';
import { sortLabels } from '../../gate/score/label-checks.ts';
import { timeOf } from '../../gate/score/score.ts';
import { loadBot } from '../../host/load-bot.ts';
import type { LoadedBot } from '../../host/profile.ts';
import { panelKeys } from '../../kits/registry.ts';
import type { Label } from '../../recording/labels.ts';
import { openRecording, type Recording } from '../../recording/recording.ts';
import { HttpError } from '../http.ts';
import { describeEffect, describeInput, type LogEntry } from '../log-entries.ts';
import { labelsOf } from './labels.ts';
import { type Changes, findMistakes, type MistakeSpan } from './mistakes.ts';
import { PackedList } from './packed-list.ts';

export interface ReadingLane {
  changes: Changes;
  /** Where it was first looked for. */
  region: Rect;
  /** Base64 of a byte for each frame, from 0 to 255. A threshold of 0 is none. */
  scores: string;
  thresholds: string;
}

export interface Timeline {
  size: Size;
  fields: Record<string, FieldKind>;
  /** The bot looks only for what it needs, so a field has no usual place. */
  isOnDemand?: boolean;
  readings: Record<string, ReadingLane>;
  phases: Record<string, Changes>;
  happenings: (LogEntry & { ms: number })[];
}

/** The bot just after it took one frame. */
export interface Moment {
  readings: Readings;
  state: unknown;
  view: BotView | null;
  status: string[];
}

function noteChange(changes: Changes, ms: number, value: Value | null): void {
  if (changes.at(-1)?.[1] !== value) changes.push([ms, value]);
}

const asByte = (share: number): number => Math.round(255 * Math.max(0, Math.min(1, share)));

/** One replay, kept so that any frame of it can be looked up. */
class Analysis implements Observer {
  readonly recording: Recording;
  readonly loaded: LoadedBot;
  readonly bot: Bot;
  /** For a bot that looks only for what it needs, the labels whose fields it is asked for. */
  readonly askedLabels: Label[];
  readonly times: number[] = [];
  readonly moments = new PackedList<Pick<Moment, 'readings' | 'state'>>();
  readonly events = new Map<string, SeenEvent[]>();
  readonly actions: SeenAction[] = [];
  readonly lanes = new Map<
    string,
    { changes: Changes; region: Rect; scores: Buffer; thresholds: Buffer; alias?: Value }
  >();
  readonly #phases: Timeline['phases'] = {};
  readonly #happenings: Timeline['happenings'] = [];

  constructor(recording: Recording, loaded: LoadedBot) {
    this.recording = recording;
    this.loaded = loaded;
    this.bot = loaded.bot;
    this.askedLabels = this.bot.seeField ? sortLabels(labelsOf(recording.dir), this.bot).own : [];
  }

  async onStep(step: Step): Promise<void> {
    const { input, effects, state } = step;
    const ms = timeOf(input, this.recording.originMs);
    for (const entry of [describeInput(input), ...effects.map(describeEffect)])
      if (entry) this.#happenings.push({ ...entry, ms: Math.max(0, ms) });
    for (const effect of effects) {
      if (canBeSent(effect, input.ms)) this.actions.push({ ms: Math.max(0, ms), gesture: effect });
      if (effect.kind !== 'event') continue;
      if (!this.events.has(effect.name)) this.events.set(effect.name, []);
      this.events.get(effect.name)?.push({ ms, value: effect.value });
    }
    if (!step.readings) return;
    const readings = await withLabelledFields(this.bot, this.askedLabels, step, ms);
    this.#noteReadings(ms, readings);
    for (const { name, phase } of this.bot.view?.(state).parts ?? []) {
      this.#phases[name] ??= [];
      noteChange(this.#phases[name], ms, phase);
    }
    this.moments.push({ readings, state });
    this.times.push(ms);
  }

  timeline(): Timeline {
    const readings = [...this.lanes].map(([name, lane]) => [
      name,
      { ...lane, scores: lane.scores.toString('base64'), thresholds: lane.thresholds.toString('base64') },
    ]);
    return {
      size: this.bot.size,
      fields: this.bot.fields,
      ...(this.bot.seeField && { isOnDemand: true }),
      readings: Object.fromEntries(readings),
      phases: this.#phases,
      happenings: this.#happenings.toSorted((a, b) => a.ms - b.ms),
    };
  }

  #noteReadings(ms: number, readings: Readings): void {
    const { frameCount } = this.recording;
    for (const [name, { region }] of Object.entries(readings)) {
      if (this.lanes.has(name)) continue;
      this.lanes.set(name, {
        changes: [],
        region,
        scores: Buffer.alloc(frameCount),
        thresholds: Buffer.alloc(frameCount),
      });
    }
    for (const [name, lane] of this.lanes) {
      const [{ changes, scores, thresholds }, reading] = [lane, readings[name]];
      lane.alias ??= reading?.alias;
      noteChange(changes, ms, reading?.value ?? null);
      scores[this.times.length] = asByte(reading?.score ?? 0);
      thresholds[this.times.length] = asByte(reading?.threshold ?? 0);
    }
  }
}

/** A process makes one analysis, and then answers questions about it. */
let analysis: Analysis | undefined;

function finished(): Analysis {
  if (!analysis) throw new HttpError(409, 'Nothing has been replayed.');
  return analysis;
}

export async function analyse(
  input: { recording: string; profile: string },
  onProgress: (share: number) => void,
): Promise<Timeline> {
  const recording = openRecording(input.recording);
  const loaded = await loadBot(input.profile);
  const made = new Analysis(recording, loaded);
  const progress = { onStep: () => onProgress(made.times.length / recording.frameCount) };
  await replay(recording, loaded.bot, { identity: loaded.definition, observers: [made, progress] }).finally(() =>
    loaded.close(),
  );
  analysis = made;
  return made.timeline();
}

export async function moment({ frame }: { frame: number }): Promise<Moment | null> {
  const { moments, bot, loaded } = finished();
  const kept = moments.at(frame);
  if (!kept) return null;
  return {
    ...kept,
    view: bot.view?.(kept.state) ?? null,
    status: bot.status?.(kept.state) ?? [],
    ...(await panelKeys((panel) => panel.ofMoment?.(loaded, kept.state))),
  };
}

/** Against the labels as they are on disk now. */
export function mistakes(_: object): MistakeSpan[] {
  const { recording, bot, times, lanes, events, actions, askedLabels } = finished();
  // A reading that was labelled since the replay was not looked for.
  const wasSeen = (label: Label): boolean =>
    !bot.seeField ||
    (bot.fields[label.field] ?? 'event') === 'event' ||
    askedLabels.some(
      ({ field, fromMs, toMs }) => field === label.field && fromMs <= label.fromMs && label.toMs <= toMs,
    );
  return findMistakes(labelsOf(recording.dir).filter(wasSeen), { ...bot, times, lanes, events, actions });
}
