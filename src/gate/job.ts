import { existsSync } from 'node:fs';
import { InputError } from '../core/errors.ts';
import { firstWhere } from '../core/lists.ts';
import type { Observer } from '../core/loop.ts';
import { shellWord } from '../files/shell-word.ts';
import type { LoadedBot } from '../host/profile.ts';
import { wasTaughtFrom } from '../profile/taught-footage.ts';
import { isActionField, type Label, readLabels } from '../recording/labels.ts';
import { LABELS_FILE, recordingFile } from '../recording/manifest.ts';
import type { Recording } from '../recording/recording.ts';
import { NOT_EXACT } from '../recording/video/track.ts';
import { CachedReplay } from './cached-replay.ts';
import { hasSteps } from './play/read-play.ts';
import type { ReplayResult } from './replay.ts';
import type { TraceFile } from './reports/trace.ts';
import { describeDeparture, describeFailedStop } from './reports/wording.ts';
import { hintsFor } from './score/hints.ts';
import { checkLabelsMeetFrames } from './score/label-checks.ts';
import type { Listing } from './score/mistakes.ts';
import { checkLabels, scoreReplay, timedLabels } from './score/score-replay.ts';
import { verifyFailure, verifyWarnings } from './verify-wording.ts';

export interface GateOptions {
  profile?: string;
  labels?: string;
  assertAccuracy?: number;
  assertLatency?: number;
  verify?: boolean;
  /** Gates whatever has labels and verifies whatever was live. Each profile must end up with its pass. */
  all?: boolean;
  trace?: string;
  /** Reports the lines and locators that no recording exercised. */
  coverage?: boolean;
  /** Keeps each replay on disk, and scores from that while the recording and the bot stay the same. */
  cache?: boolean;
  /** How many recordings may replay at once. By default it is one a core, when there is enough work to share. */
  workers?: number;
  /** Which mistakes a score lists. The default is the first few. */
  listing?: Listing;
  onProgress?(recording: string, share: number): void;
}

export interface RecordingReport extends ReplayResult {
  recording: string;
  profile: string;
  bot: string;
  frames: number;
  durationMs: number;
  /** The profile was taught from this footage, so its score does not count toward a pass. */
  taughtFrom: boolean;
  /** Set when it was scored from an earlier replay, whose latency this is. */
  cached?: true;
  /** The file that shows where a script went wrong. */
  picture?: string;
  warnings: string[];
  /** The assertions that applied to it. */
  asserted: string[];
  /** Those that failed. */
  failures: string[];
  /** What to try, if its accuracy is too low. */
  hints: string[];
}

export interface Job {
  recording: Recording;
  loaded: LoadedBot;
  labelsPath: string;
  labels: Label[];
  /** It is a play or an approved run, which waits for a script. */
  isBySteps: boolean;
  replay: CachedReplay;
  cached: boolean;
}

/** `all`, coverage, tracing and timing bypass the cache. */
export function mayUseCache({ cache, all, coverage, trace, assertLatency }: GateOptions): boolean {
  return Boolean(cache) && !all && !coverage && trace === undefined && assertLatency === undefined;
}

export function prepareJob(recording: Recording, loaded: LoadedBot, options: GateOptions): Job {
  const labelsPath = options.labels ?? recordingFile(recording.dir, LABELS_FILE);
  const labels = options.labels || existsSync(labelsPath) ? readLabels(labelsPath) : [];
  const isBySteps = hasSteps(recording, loaded.bot, labels);
  // A script's approved run is there to allow another pace, which verifying would not.
  const verify = Boolean(options.verify || (options.all && !isBySteps));
  const replay = new CachedReplay(recording, loaded, labels, { verify, cache: mayUseCache(options) });
  return { recording, loaded, labelsPath, labels, isBySteps, replay, cached: replay.recall() };
}

/** It may decode the footage, so it is left to whichever process runs the job. */
export const isTaughtFrom = ({ loaded, recording }: Job): Promise<boolean> =>
  wasTaughtFrom(loaded.file.dir, loaded.taughtFrom, recording);

function failuresOf(
  job: Job,
  { score, script, verification, latencyMs }: ReplayResult,
  options: GateOptions,
): string[] {
  const { assertAccuracy = 0, assertLatency = Number.POSITIVE_INFINITY } = options;
  const failures: string[] = [];
  if (score && script?.failure && options.assertAccuracy !== undefined) {
    failures.push(script.failure.message);
  } else if (score && score.accuracy < assertAccuracy) {
    failures.push(`${score.weakest} is ${Math.floor(score.accuracy * 1e4) / 1e4}, under ${assertAccuracy}`);
  }
  if (latencyMs.p95 > assertLatency) {
    failures.push(`the 95th percentile of latency is ${latencyMs.p95.toPrecision(3)} ms, over ${assertLatency}`);
  }
  const unverified = verification && verifyFailure(job.recording, job.loaded, verification);
  return unverified ? [...failures, unverified] : failures;
}

function hintsOf(
  { recording, loaded, labels }: Job,
  { score }: ReplayResult,
  { assertAccuracy }: GateOptions,
): string[] {
  if (!score || assertAccuracy === undefined) return [];
  const { definition, settings, file } = loaded;
  const isTunable = Object.keys(definition.tunables?.(settings) ?? {}).length > 0;
  return hintsFor(score, {
    hints: definition.hints,
    tuneCommand: isTunable ? `bot tune ${shellWord(recording.dir)} --profile ${shellWord(file.dir)}` : null,
    isFromTruth: labels.some(({ source }) => source === 'truth'),
    least: assertAccuracy,
  });
}

function assertionsOf({ score, verification }: ReplayResult, { assertAccuracy, assertLatency }: GateOptions): string[] {
  return [
    ...(score && assertAccuracy !== undefined ? [`accuracy of ${assertAccuracy} or more`] : []),
    ...(assertLatency === undefined ? [] : [`latency of ${assertLatency} ms or less`]),
    ...(verification ? ['repeating the live run'] : []),
  ];
}

function warningsOf(
  { recording, loaded, labels }: Job,
  result: ReplayResult,
  taughtFrom: boolean,
  options: GateOptions,
): string[] {
  const { dir, loss } = recording;
  const { score, script, verification, departure, failedStop } = result;
  const warnings = [...(loss ? [loss] : []), ...loaded.warnings.splice(0)];
  if (recording.manifest.video?.lossy) warnings.push(`${dir} ${NOT_EXACT}`);
  if (verification) warnings.push(...verifyWarnings(recording, loaded, verification));
  // Beside an accuracy gate, it is plain that only live runs are verified.
  else if (options.verify && options.assertAccuracy === undefined)
    warnings.push(`${dir} was not verified, as no bot ran in it.`);
  else if (options.all && !score && !taughtFrom)
    warnings.push(`${dir} was not checked, as it has no labels and no bot ran in it.`);
  if (departure && labels.some(({ field }) => isActionField(field))) warnings.push(describeDeparture(dir, departure));
  if (script?.failure && !(score && options.assertAccuracy !== undefined) && !verification)
    warnings.push(`In ${dir}, ${script.failure.message}.`);
  if (failedStop && !script) warnings.push(describeFailedStop(dir, failedStop));
  const unwatched = score?.readings.filter((reading) => reading.unwatched > 0).map(({ field }) => field) ?? [];
  if (unwatched.length > 0)
    warnings.push(
      `In ${dir}, the region was not watched for ${unwatched.join(', ')}, so live the bot would be blind there. Return it from \`watch\`.`,
    );
  return warnings;
}

/** Refuses labels that mostly meet no frame, and returns a warning if any do not. */
export function checkLabelTimes({ loss, durationMs, times }: Recording, path: string, labels: Label[]): string | null {
  // The loss has its own warning, and is no fault of the labels.
  return checkLabelsMeetFrames(path, loss ? labels.filter(({ fromMs }) => fromMs <= durationMs) : labels, times);
}

export async function runJob(job: Job, options: GateOptions, trace: TraceFile | null): Promise<RecordingReport> {
  const { recording, loaded } = job;
  const labels = timedLabels(job.labels, job.isBySteps);
  const { originMs, durationMs, dir, times } = recording;
  checkLabels(loaded.bot, labels);
  const taughtFrom = await isTaughtFrom(job);
  const startedMs = performance.now();
  const progress: Observer = { onStep: ({ input }) => options.onProgress?.(dir, (input.ms - originMs) / durationMs) };
  const observers = [progress, ...(trace ? [trace.observer(originMs)] : [])];
  const { transcript, ...replayed } = await job.replay.get({ observers });
  const result = { score: scoreReplay(loaded.bot, { transcript, ...replayed }, labels, options.listing), ...replayed };
  for (const mistake of result.score?.mistakes ?? [])
    mistake.frame = Math.max(
      1,
      firstWhere(times, (ms) => ms > mistake.ms),
    );
  const unmet = checkLabelTimes(recording, job.labelsPath, labels);
  if (options.assertAccuracy !== undefined && labels.length > 0 && !result.score) {
    const cause = `no label meets a frame of the recording, which is ${durationMs} ms long`;
    throw new InputError(job.labelsPath, cause, 'Times are in milliseconds from the first frame.');
  }
  return {
    recording: dir,
    profile: loaded.file.dir,
    bot: loaded.definition.name,
    frames: recording.frameCount,
    durationMs,
    taughtFrom,
    ...result,
    ...(job.cached && { cached: true, speed: durationMs / (performance.now() - startedMs) }),
    warnings: [...warningsOf(job, result, taughtFrom, options), ...(unmet ? [unmet] : [])],
    asserted: assertionsOf(result, options),
    failures: failuresOf(job, result, options),
    hints: hintsOf(job, result, options),
  };
}
