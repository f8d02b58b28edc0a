import { join } from 'node:path';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { BotView } from '../../core/bot.ts';
import { firstWhere } from '../../core/lists.ts';
import { readCache, writeCache } from '../../files/cache.ts';
import { PackedList } from '../../files/packed-list.ts';
import { CachedReplay } from '../../gate/cached-replay.ts';
import { checkLabelTimes } from '../../gate/job.ts';
import type { ScriptFailure } from '../../gate/play/verdict.ts';
import type { Replayed } from '../../gate/replay.ts';
import type { Mistake } from '../../gate/score/mistakes.ts';
import { scoreReplay } from '../../gate/score/score-replay.ts';
import { askedLabels, type Moment, type OnFrame } from '../../gate/transcript.ts';
import { loadBot } from '../../host/load-bot.ts';
import type { LoadedBot } from '../../host/profile.ts';
import type { Label } from '../../recording/labels.ts';
import { LABELS_FILE } from '../../recording/manifest.ts';
import { type Recording, reopenRecording } from '../../recording/recording.ts';
import { HttpError } from '../http.ts';
import { loadPanels, panelKeys } from '../panels.ts';
import { differenceFromLive } from './difference.ts';
import { labelsOf } from './labels.ts';
import type { Timeline } from './timeline.ts';
import { TimelineBuilder } from './timeline.ts';

/** Questions get their turn this often. */
const TURN_MS = 25;
/** A replay whose page has stopped asking waits, and so costs nothing. */
const UNWANTED_MS = 5000;
const NAP_MS = 200;

export interface ShownMoment extends Moment {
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
  replayed: Replayed;
}

const viewOf = ({ bot }: LoadedBot, moment: Moment | null): BotView | null =>
  (moment && (moment.view ?? bot.view?.(moment.state))) ?? null;

/** One replay, kept so that any frame of it can be looked up, also while it goes on. */
class Analysis {
  readonly recording: Recording;
  readonly loaded: LoadedBot;
  readonly asked: Label[];
  readonly builder: TimelineBuilder;
  moments = new PackedList<Moment>();
  outcome: Outcome | undefined;
  failure: unknown;
  wantedUntil = Number.POSITIVE_INFINITY;
  readonly #replay: CachedReplay;
  #turnAt = 0;

  constructor(recording: Recording, loaded: LoadedBot) {
    this.recording = recording;
    this.loaded = loaded;
    const labels = loaded.bot.seeField || loaded.bot.script ? labelsOf(recording.dir) : [];
    this.asked = askedLabels(loaded.bot, labels);
    this.#replay = new CachedReplay(recording, loaded, labels, { verify: true, cache: true });
    this.builder = new TimelineBuilder(recording, loaded.bot);
  }

  async run(): Promise<Outcome> {
    try {
      this.outcome = await this.#analyse();
      return this.outcome;
    } finally {
      await this.loaded.close();
    }
  }

  async #analyse(): Promise<Outcome> {
    const kept = this.#replay.recallMoments();
    if (kept) this.moments = kept.moments;
    // The lanes call the bot's `view`, which the gate never does, so they are drawn up here and kept for the next visit.
    const lanesKey = this.#replay.key && ['lanes', this.#replay.key];
    const known = kept && readCache<Timeline>(lanesKey);
    if (kept && !known)
      for (const moment of kept.moments) {
        this.builder.addFrame(moment, kept.transcript);
        await this.#giveWay();
      }
    const onFrame: OnFrame = (moment, soFar) => {
      this.builder.addFrame(moment, soFar);
      this.moments.push(moment);
    };
    const replayed = await this.#replay.get({ onFrame, observers: [{ onStep: () => this.#giveWay() }] });
    const lanes = known ?? this.builder.soFar(true);
    if (!known) writeCache(lanesKey, lanes);
    const { script } = replayed;
    const viewAt = (ms: number): BotView | null => {
      const frame = firstWhere(replayed.transcript.times, (time) => time > ms) - 1;
      return viewOf(this.loaded, this.moments.at(Math.max(0, frame)));
    };
    const verifyFailure = differenceFromLive(this.recording, this.loaded, replayed, viewAt);
    const timeline = { ...lanes, verifyFailure, ...(script && { script }) };
    return { timeline, replayed };
  }

  async #giveWay(): Promise<void> {
    if (performance.now() < this.#turnAt) return;
    await nextTurn();
    while (performance.now() > this.wantedUntil) await sleep(NAP_MS);
    this.#turnAt = performance.now() + TURN_MS;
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

/** Answers at once, unless it is wanted whole. The replay goes on for as long as its timeline is asked for. */
export async function beginAnalysis(subject: Subject & { untilWhole?: boolean }): Promise<void> {
  // Between a replay's turns, loading these would hold the first answer up for most of a second.
  const [begun] = await Promise.all([prepare(subject), loadPanels()]);
  if (!subject.untilWhole) begun.wantedUntil = performance.now() + UNWANTED_MS;
  const running = begun.run().catch((error) => Object.assign(begun, { failure: error }));
  if (subject.untilWhole) await running;
}

export function timeline(_: object): Timeline {
  const asked = current();
  asked.wantedUntil = performance.now() + UNWANTED_MS;
  return asked.outcome?.timeline ?? asked.builder.soFar();
}

export async function moment({ frame }: { frame: number }): Promise<ShownMoment | null> {
  const { moments, loaded } = current();
  const kept = moments.at(frame);
  if (!kept) return null;
  return {
    ...kept,
    view: viewOf(loaded, kept),
    status: kept.status ?? loaded.bot.status?.(kept.state) ?? [],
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
  const scored = all.filter((label) => !unasked.has(label));
  const found = scoreReplay(loaded.bot, outcome.replayed, scored, 'runs')?.mistakes ?? [];
  checkLabelTimes(recording, join(recording.dir, LABELS_FILE), all);
  const failure = outcome.timeline.script?.by && outcome.timeline.script.failure;
  return [...found, ...(failure ? [asMistake(failure)] : [])].map((one) => ({ ...one, lastMs: one.lastMs ?? one.ms }));
}
