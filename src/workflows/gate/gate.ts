import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { InputError } from '../../core/errors.ts';
import type { Observer } from '../../core/loop.ts';
import type { Evidence } from '../../profile/pass.ts';
import { type Label, readLabels } from '../../recording/labels.ts';
import { footageId, LABELS_FILE, recordingFile } from '../../recording/manifest.ts';
import { openRecording, type Recording } from '../../recording/recording.ts';
import { type ReplayResult, replay } from '../../replay/replay.ts';
import { testedFields } from '../../replay/score.ts';
import { TraceFile } from '../../replay/trace.ts';
import { type LoadedBot, loadBot } from '../load-bot.ts';
import { findRecordings, profileNamedBy } from './find.ts';
import { type PassReport, settlePass } from './settle-pass.ts';

export interface GateOptions {
  profile?: string;
  labels?: string;
  assertAccuracy?: number;
  assertLatency?: number;
  verify?: boolean;
  trace?: string;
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

export interface GateReport {
  version: 1;
  passed: boolean;
  /** The lowest of the recordings' accuracies, or null if none has labels. */
  accuracy: number | null;
  recordings: RecordingReport[];
  passes: PassReport[];
}

interface Job {
  recording: Recording;
  loaded: LoadedBot;
  labelsPath: string;
  labels: Label[];
  taughtFrom: boolean;
}

function prepareJob(recording: Recording, loaded: LoadedBot, options: GateOptions): Job {
  const labelsPath = options.labels ?? recordingFile(recording.dir, LABELS_FILE);
  const labels = options.labels || existsSync(labelsPath) ? readLabels(labelsPath) : [];
  const { manifest } = recording;
  const taughtFrom = [manifest.id, footageId(manifest)].some((id) => loaded.taughtFrom.includes(id));
  return { recording, loaded, labelsPath, labels, taughtFrom };
}

/** An assertion that has nothing to check is an error, and is found before any time is spent. */
function refuseEmptyAssertions(jobs: Job[], { assertAccuracy, verify, labels }: GateOptions): void {
  if (labels && jobs.length > 1) {
    throw new InputError(
      '--labels',
      `one file cannot label ${jobs.length} recordings`,
      `Give each its own ${LABELS_FILE}.`,
    );
  }
  // Footage that only taught the profile needs no labels, so long as something else is scored.
  const someLabelled = jobs.some((job) => job.labels.length > 0);
  const bare = jobs.find((job) => job.labels.length === 0 && !(job.taughtFrom && someLabelled));
  if (assertAccuracy !== undefined && bare) {
    throw new InputError(
      bare.labelsPath,
      'there are no labels to assert accuracy with',
      'Label the recording; see docs/replay.md.',
    );
  }
  if (verify && !jobs.some(({ recording }) => recording.manifest.bot)) {
    const cause = 'no bot ran when this was made, so there is nothing to verify against';
    throw new InputError(jobs[0].recording.dir, cause, 'Use a recording made by `bot live --record`.');
  }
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

async function runJob(job: Job, options: GateOptions, trace: TraceFile | null): Promise<RecordingReport> {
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

function evidenceOf({ recording, labels }: Job, { score }: RecordingReport): Evidence {
  const rows = labels.map(({ field, fromMs, toMs, value }) => `${field} ${fromMs} ${toMs} ${value}`.toLowerCase());
  const hash = createHash('sha256').update(rows.sort().join('\n')).digest('hex').slice(0, 32);
  return { recording: recording.manifest.id, labels: hash, fields: score ? testedFields(score) : [] };
}

/** Replays recordings, checks the assertions, and grants or removes each profile's pass. */
export async function runGate(paths: string[], options: GateOptions): Promise<GateReport> {
  const bots = new Map<string, LoadedBot>();
  let trace: TraceFile | null = null;
  try {
    const jobs: Job[] = [];
    for (const recording of findRecordings(paths).map(openRecording)) {
      const profile = options.profile ?? profileNamedBy(recording);
      const loaded =
        bots.get(profile) ?? (await loadBot(profile, { reuseAnswers: options.assertLatency === undefined }));
      bots.set(profile, loaded);
      jobs.push(prepareJob(recording, loaded, options));
    }
    refuseEmptyAssertions(jobs, options);

    trace = options.trace ? new TraceFile(options.trace) : null;
    const recordings: RecordingReport[] = [];
    for (const job of jobs) recordings.push(await runJob(job, options, trace));

    const runs = jobs.map((job, at) => ({
      loaded: job.loaded,
      report: recordings[at],
      evidence: evidenceOf(job, recordings[at]),
    }));
    const { assertAccuracy } = options;
    const passes =
      assertAccuracy === undefined
        ? []
        : [...bots.values()].map((loaded) =>
            settlePass(
              loaded,
              runs.filter((run) => run.loaded === loaded),
              assertAccuracy,
            ),
          );
    const accuracies = recordings.flatMap(({ score }) => score?.accuracy ?? []);
    const accuracy = accuracies.length > 0 ? Math.min(...accuracies) : null;
    return {
      version: 1,
      passed: recordings.every(({ failures }) => failures.length === 0),
      accuracy,
      recordings,
      passes,
    };
  } finally {
    trace?.close();
    for (const loaded of bots.values()) await loaded.close();
  }
}
