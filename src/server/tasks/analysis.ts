import { join } from 'node:path';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { BotView, Readings } from '../../core/bot.ts';
import type { Step } from '../../core/loop.ts';
import { readCache, writeCache } from '../../files/cache.ts';
import { checkLabelTimes } from '../../gate/job.ts';
import type { ScriptFailure } from '../../gate/play/verdict.ts';
import { replay, timedLabels } from '../../gate/replay.ts';
import { replayKey } from '../../gate/replay-key.ts';
import type { Mistake } from '../../gate/score/mistakes.ts';
import { Scorer } from '../../gate/score/score.ts';
import type { Transcript } from '../../gate/transcript.ts';
import { askedLabels, scoreTranscript, Transcriber } from '../../gate/transcript.ts';
import { verifyFailure } from '../../gate/verify-wording.ts';
import { loadBot } from '../../host/load-bot.ts';
import type { LoadedBot } from '../../host/profile.ts';
import type { Label } from '../../recording/labels.ts';
import { LABELS_FILE } from '../../recording/manifest.ts';
import { type Recording, reopenRecording } from '../../recording/recording.ts';
import { HttpError } from '../http.ts';
import { loadPanels, panelKeys } from '../panels.ts';
import { labelsOf } from './labels.ts';
import type { Packed } from './packed-list.ts';
import { PackedList } from './packed-list.ts';
import type { Timeline } from './timeline.ts';
import { TimelineBuilder } from './timeline.ts';

/** Questions get their turn this often. */
const TURN_MS = 25;
/** A replay whose page has stopped asking waits, and so costs nothing. */
const UNWANTED_MS = 5000;
const NAP_MS = 200;

/** The bot just after it took one frame. */
export interface Moment {
  readings: Readings;
  state: unknown;
  view: BotView | null;
  status: string[];
}

export type MistakeSpan = Mistake & { lastMs: number };

interface Subject {
  recording: string;
  profile: string;
}

interface Outcome {
  timeline: Timeline;
  transcript: Transcript;
  moments: Packed;
}

/** One replay, kept so that any frame of it can be looked up, also while it goes on. */
class Analysis {
  readonly recording: Recording;
  readonly loaded: LoadedBot;
  readonly asked: Label[];
  readonly moments: PackedList<Pick<Moment, 'readings' | 'state'>>;
  readonly builder: TimelineBuilder;
  outcome: Outcome | undefined;
  failure: unknown;
  wantedUntil = Number.POSITIVE_INFINITY;
  readonly #key: unknown;

  constructor(recording: Recording, loaded: LoadedBot) {
    this.recording = recording;
    this.loaded = loaded;
    const labels = loaded.bot.seeField ? labelsOf(recording.dir) : [];
    this.asked = askedLabels(loaded.bot, labels);
    this.#key = replayKey('timeline', recording, loaded, labels);
    this.outcome = readCache(this.#key);
    this.moments = new PackedList(this.outcome?.moments);
    this.builder = new TimelineBuilder(recording, loaded.bot);
  }

  async run(): Promise<Outcome> {
    try {
      this.outcome ??= await this.#replay();
      return this.outcome;
    } finally {
      await this.loaded.close();
    }
  }

  async #replay(): Promise<Outcome> {
    const { recording, loaded, builder, moments } = this;
    const transcriber = new Transcriber(loaded.bot, this.asked, recording.originMs);
    let turnAt = 0;
    const onStep = async (step: Step): Promise<void> => {
      const readings = step.readings && transcriber.readings;
      builder.addStep(step, readings);
      if (readings) moments.push({ readings, state: step.state });
      if (performance.now() < turnAt) return;
      await nextTurn();
      while (performance.now() > this.wantedUntil) await sleep(NAP_MS);
      turnAt = performance.now() + TURN_MS;
    };
    const { verification, departure, script } = await replay(recording, loaded.bot, {
      identity: loaded.definition,
      verify: recording.manifest.bot !== undefined,
      observers: [transcriber, { onStep }],
      onRecorded: (input, result) => builder.addRecorded(input, result),
    });
    const isAction = departure !== null && departure.step === verification?.difference?.step;
    const text = isAction
      ? `in step ${departure.step}, at ${verification?.difference?.ms} ms, it would ${departure.is}, where live it chose to ${departure.was}`
      : verification && verifyFailure(recording, loaded, verification);
    const parting = text ? { ms: verification?.difference?.ms ?? 0, text } : undefined;
    const timeline = { ...builder.soFar(), isWhole: true, parting, ...(script?.by && { script }) };
    const outcome = { timeline, transcript: transcriber.transcript, moments: moments.packed };
    writeCache(this.#key, outcome);
    return outcome;
  }
}

/** A process makes one analysis, and answers questions about it. */
let analysis: Analysis | undefined;

function current(): Analysis {
  if (!analysis) throw new HttpError(409, 'Nothing has been replayed.');
  if (analysis.failure) throw analysis.failure;
  return analysis;
}

async function prepare({ recording, profile }: Subject): Promise<Analysis> {
  analysis = new Analysis(reopenRecording(recording), await loadBot(profile));
  return analysis;
}

/** Answers at once. The replay goes on for as long as its timeline is asked for. */
export async function beginAnalysis(subject: Subject): Promise<void> {
  // Between a replay's turns, loading these would hold the first answer up for most of a second.
  const [begun] = await Promise.all([prepare(subject), loadPanels()]);
  begun.wantedUntil = performance.now() + UNWANTED_MS;
  begun.run().catch((error) => Object.assign(begun, { failure: error }));
}

export function timeline(_: object): Timeline {
  const asked = current();
  asked.wantedUntil = performance.now() + UNWANTED_MS;
  return asked.outcome?.timeline ?? asked.builder.soFar();
}

export async function moment({ frame }: { frame: number }): Promise<Moment | null> {
  const { moments, loaded } = current();
  const kept = moments.at(frame);
  if (!kept) return null;
  return {
    ...kept,
    view: loaded.bot.view?.(kept.state) ?? null,
    status: loaded.bot.status?.(kept.state) ?? [],
    ...(await panelKeys((panel) => panel.ofMoment?.(loaded, kept.state))),
  };
}

function asMistake({ ms, message, expected, actual }: ScriptFailure): Mistake {
  const [region, endRegion] = expected?.boxes ?? [];
  const texts = { expected: expected?.text ?? null, seen: actual?.text ?? null };
  return { ms, field: 'action.step', ...texts, reason: message, region, endRegion, points: actual?.points };
}

/** By the gate's own scorer, against the labels as they are on disk now. It refuses what the gate would. */
export function mistakes(_: object): MistakeSpan[] {
  const { recording, loaded, asked, outcome } = current();
  if (!outcome) throw new HttpError(409, 'The replay is not over yet.');
  const all = labelsOf(recording.dir);
  // A reading that was labelled since the replay was not looked for.
  const wasAsked = (label: Label): boolean =>
    asked.some(({ field, fromMs, toMs }) => field === label.field && fromMs <= label.fromMs && label.toMs <= toMs);
  const unasked = new Set(askedLabels(loaded.bot, all).filter((label) => !wasAsked(label)));
  const scorer = new Scorer(
    loaded.bot,
    timedLabels(all, outcome.timeline.script !== undefined).filter((label) => !unasked.has(label)),
    recording.originMs,
    'runs',
  );
  checkLabelTimes(recording, join(recording.dir, LABELS_FILE), all);
  const found = scoreTranscript(scorer, outcome.transcript, recording.times)?.mistakes ?? [];
  const failure = outcome.timeline.script?.failure;
  return [...found, ...(failure ? [asMistake(failure)] : [])].map((one) => ({ ...one, lastMs: one.lastMs ?? one.ms }));
}
