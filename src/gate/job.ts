import { existsSync } from 'node:fs';
import { InputError } from '../core/errors.ts';
import type { Observer } from '../core/loop.ts';
import type { LoadedBot } from '../host/profile.ts';
import { wasTaughtFrom } from '../profile/taught-footage.ts';
import { isActionField, type Label, readLabels } from '../recording/labels.ts';
import { LABELS_FILE, recordingFile } from '../recording/manifest.ts';
import type { Recording } from '../recording/recording.ts';
import { PaceCheck } from './pace-check.ts';
import { type ReplayResult, replay } from './replay.ts';
import type { TraceFile } from './reports/trace.ts';
import { describeDeparture, describeFailedStop } from './reports/wording.ts';
import { checkLabelsMeetFrames } from './score/label-checks.ts';
import { timeOf } from './score/score.ts';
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
  /** How many recordings may replay at once. By default it is one a core, when there is enough work to share. */
  workers?: number;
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
  warnings: string[];
  /** The assertions that applied to it. */
  asserted: string[];
  /** Those that failed. */
  failures: string[];
}

export interface Job {
  recording: Recording;
  loaded: LoadedBot;
  labelsPath: string;
  labels: Label[];
  taughtFrom: boolean;
}

export function prepareJob(recording: Recording, loaded: LoadedBot, options: GateOptions): Job {
  const labelsPath = options.labels ?? recordingFile(recording.dir, LABELS_FILE);
  const labels = options.labels || existsSync(labelsPath) ? readLabels(labelsPath) : [];
  const taughtFrom = wasTaughtFrom(loaded.file.dir, loaded.taughtFrom, recording);
  return { recording, loaded, labelsPath, labels, taughtFrom };
}

function failuresOf(job: Job, { score, verification, latencyMs }: ReplayResult, options: GateOptions): string[] {
  const { assertAccuracy = 0, assertLatency = Number.POSITIVE_INFINITY } = options;
  const failures: string[] = [];
  if (score && score.accuracy < assertAccuracy) {
    failures.push(`${score.weakest} is ${Math.floor(score.accuracy * 1e4) / 1e4}, under ${assertAccuracy}`);
  }
  if (latencyMs.p95 > assertLatency) {
    failures.push(`the 95th percentile of latency is ${latencyMs.p95.toPrecision(3)} ms, over ${assertLatency}`);
  }
  const unverified = verification && verifyFailure(job.recording, job.loaded, verification);
  return unverified ? [...failures, unverified] : failures;
}

function assertionsOf({ score, verification }: ReplayResult, { assertAccuracy, assertLatency }: GateOptions): string[] {
  return [
    ...(score && assertAccuracy !== undefined ? [`accuracy of ${assertAccuracy} or more`] : []),
    ...(assertLatency === undefined ? [] : [`latency of ${assertLatency} ms or less`]),
    ...(verification ? ['repeating the live run'] : []),
  ];
}

function warningsOf(
  { recording, loaded, labels, taughtFrom }: Job,
  result: ReplayResult,
  options: GateOptions,
): string[] {
  const { dir, loss } = recording;
  const { score, verification, departure, failedStop } = result;
  const warnings = [...(loss ? [loss] : []), ...loaded.warnings.splice(0)];
  if (verification) warnings.push(...verifyWarnings(recording, loaded, verification));
  // Beside an accuracy gate, it is plain that only live runs are verified.
  else if (options.verify && options.assertAccuracy === undefined)
    warnings.push(`${dir} was not verified, as no bot ran in it.`);
  else if (options.all && !score && !taughtFrom)
    warnings.push(`${dir} was not checked, as it has no labels and no bot ran in it.`);
  if (departure && labels.some(({ field }) => isActionField(field))) warnings.push(describeDeparture(dir, departure));
  if (failedStop) warnings.push(describeFailedStop(dir, failedStop));
  const unwatched = score?.readings.filter((reading) => reading.unwatched > 0).map(({ field }) => field) ?? [];
  if (unwatched.length > 0)
    warnings.push(
      `In ${dir}, the region was not watched for ${unwatched.join(', ')}, so live the bot would be blind there. Return it from \`watch\`.`,
    );
  return warnings;
}

export async function runJob(job: Job, options: GateOptions, trace: TraceFile | null): Promise<RecordingReport> {
  const { recording, loaded, labels } = job;
  const { originMs, durationMs, dir } = recording;
  const frameTimes: number[] = [];
  const progress: Observer = {
    onStep({ input }) {
      if (input.kind === 'frame') frameTimes.push(timeOf(input, originMs));
      options.onProgress?.(dir, (input.ms - originMs) / durationMs);
    },
  };
  const pace = new PaceCheck(recording, loaded.bot);
  const result = await replay(recording, loaded.bot, {
    identity: loaded.definition,
    labels,
    verify: options.verify && recording.manifest.bot !== undefined,
    observers: [progress, pace, ...(trace ? [trace.observer(originMs)] : [])],
  });
  for (const mistake of result.score?.mistakes ?? [])
    mistake.frame = Math.max(1, frameTimes.findLastIndex((ms) => ms <= mistake.ms) + 1);
  // The loss has its own warning, and is no fault of the labels.
  const reachable = recording.loss ? labels.filter(({ fromMs }) => fromMs <= durationMs) : labels;
  const unmet = checkLabelsMeetFrames(job.labelsPath, reachable, frameTimes);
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
    taughtFrom: job.taughtFrom,
    ...result,
    warnings: [...warningsOf(job, result, options), ...[unmet, pace.warning].flatMap((warning) => warning ?? [])],
    asserted: assertionsOf(result, options),
    failures: failuresOf(job, result, options),
  };
}
