import { existsSync } from 'node:fs';
import { InputError } from '../core/errors.ts';
import type { Observer } from '../core/loop.ts';
import type { LoadedBot } from '../host/load-bot.ts';
import { type Label, readLabels } from '../recording/labels.ts';
import { footageId, LABELS_FILE, recordingFile } from '../recording/manifest.ts';
import type { Recording } from '../recording/recording.ts';
import { type ReplayResult, replay } from './replay.ts';
import type { TraceFile } from './reports/trace.ts';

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

function failuresOf({ score, verification, latencyMs }: ReplayResult, options: GateOptions): string[] {
  const { assertAccuracy = 0, assertLatency = Number.POSITIVE_INFINITY } = options;
  const failures: string[] = [];
  if (score && score.accuracy < assertAccuracy) {
    failures.push(`${score.weakest} is ${Math.floor(score.accuracy * 1e4) / 1e4}, under ${assertAccuracy}`);
  }
  if (latencyMs.p95 > assertLatency) {
    failures.push(`the 95th percentile of latency is ${latencyMs.p95.toPrecision(3)} ms, over ${assertLatency}`);
  }
  if (verification?.difference) {
    const { step, ms, field, recorded, replayed } = verification.difference;
    const [was, is] = [recorded, replayed].map((value) => JSON.stringify(value));
    failures.push(`step ${step}, at ${ms} ms, differs in ${field}: it was ${was} live and is ${is} now`);
  }
  return failures;
}

function lastReloadMs(recording: Recording): number | null {
  let ms: number | null = null;
  for (const entry of recording.entries()) {
    if (entry.kind === 'input' && entry.input.kind === 'command' && entry.input.command.name === 'reload')
      ms = entry.input.ms - recording.originMs;
  }
  return ms;
}

function warningsOf({ recording, labels, labelsPath }: Job, result: ReplayResult, options: GateOptions): string[] {
  const warnings = recording.loss ? [recording.loss] : [];
  if (options.verify && !result.verification) warnings.push(`${recording.dir} was not verified, as no bot ran in it.`);
  if (result.verification?.statesCompared === false) {
    warnings.push(
      `${recording.dir} is from another version of the bot's state, so only readings and effects were compared.`,
    );
  }
  const reloadMs = result.verification?.difference ? lastReloadMs(recording) : null;
  if (reloadMs !== null && (result.verification?.difference?.ms ?? 0) <= reloadMs) {
    warnings.push(
      `${recording.dir} reloaded its profile at ${reloadMs} ms. The profile from before that is not kept, so those steps cannot be verified.`,
    );
  }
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
    failures: failuresOf(result, options),
  };
}
