import { existsSync } from 'node:fs';
import { InputError } from '../core/errors.ts';
import type { Observer } from '../core/loop.ts';
import type { LoadedBot } from '../host/profile.ts';
import { type Label, readLabels } from '../recording/labels.ts';
import { footageId, LABELS_FILE, recordingFile } from '../recording/manifest.ts';
import type { Recording } from '../recording/recording.ts';
import { type ReplayResult, replay } from './replay.ts';
import type { TraceFile } from './reports/trace.ts';
import { verifyFailure, verifyWarnings } from './verify-wording.ts';

export interface GateOptions {
  profile?: string;
  labels?: string;
  assertAccuracy?: number;
  assertLatency?: number;
  verify?: boolean;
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
  /** The assertions that failed. */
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
  const { manifest } = recording;
  const taughtFrom = [manifest.id, footageId(manifest)].some((id) => loaded.taughtFrom.includes(id));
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

function warningsOf(
  { recording, loaded, labels, labelsPath }: Job,
  result: ReplayResult,
  options: GateOptions,
): string[] {
  const warnings = recording.loss ? [recording.loss] : [];
  // Beside an accuracy gate, it is plain that only live runs are verified.
  if (options.verify && !result.verification && options.assertAccuracy === undefined)
    warnings.push(`${recording.dir} was not verified, as no bot ran in it.`);
  if (result.verification) warnings.push(...verifyWarnings(recording, loaded, result.verification));
  warnings.push(...loaded.warnings.splice(0));
  const lateLabel = labels.find(({ fromMs }) => fromMs > recording.durationMs + 1000);
  if (lateLabel)
    warnings.push(`${labelsPath} goes on past the last frame, at ${recording.durationMs} ms (${lateLabel.where}).`);
  return warnings;
}

export async function runJob(job: Job, options: GateOptions, trace: TraceFile | null): Promise<RecordingReport> {
  const { recording, loaded, labels } = job;
  const { originMs, durationMs, dir } = recording;
  const progress: Observer = { onStep: ({ input }) => options.onProgress?.(dir, (input.ms - originMs) / durationMs) };
  const result = await replay(recording, loaded.bot, {
    identity: loaded.definition,
    labels,
    verify: options.verify && recording.manifest.bot !== undefined,
    observers: [progress, ...(trace ? [trace.observer(originMs)] : [])],
  });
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
    warnings: warningsOf(job, result, options),
    failures: failuresOf(job, result, options),
  };
}
