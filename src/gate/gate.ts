import { resolve } from 'node:path';
import { errorCode, InputError } from '../core/errors.ts';
import { loadBot } from '../host/load-bot.ts';
import type { LoadedBot } from '../host/profile.ts';
import { PASS_ACCURACY } from '../profile/pass.ts';
import { LABELS_FILE } from '../recording/manifest.ts';
import { openRecording, type Recording, reopenRecording } from '../recording/recording.ts';
import type { Coverage, CoverageMeter } from './coverage/coverage.ts';
import { findRecordings, isUnassigned, profileNamedBy } from './find.ts';
import {
  type GateOptions,
  isTaughtFrom,
  type Job,
  mayUseCache,
  prepareJob,
  type RecordingReport,
  runJob,
} from './job.ts';
import { runJobsInParallel, workerCountFor } from './parallel.ts';
import { evidenceOf } from './pass-rules.ts';
import { isMeantForGate, searchProject } from './project.ts';
import { TraceFile } from './reports/trace.ts';
import { type PassReport, settlePass } from './settle-pass.ts';

export type { GateOptions, RecordingReport };

export interface GateReport {
  version: 1;
  passed: boolean;
  /** The lowest of the recordings' accuracies, or null if none has labels. */
  accuracy: number | null;
  recordings: RecordingReport[];
  passes: PassReport[];
  /** With `all`, the profiles that no recording names. */
  unchecked?: string[];
  /** The recordings that were left out, as they have neither a profile nor labels. */
  skipped?: string[];
  coverage?: Coverage[];
}

const isScorable = ({ labels, isBySteps }: Job): boolean => labels.length > 0 || isBySteps;

/** An assertion that has nothing to check is an error, and is found before any time is spent. */
async function refuseEmptyAssertions(jobs: Job[], { assertAccuracy, verify, labels, all }: GateOptions): Promise<void> {
  if (labels && jobs.length > 1) {
    throw new InputError(
      '--labels',
      `one file cannot label ${jobs.length} recordings`,
      `Give each its own ${LABELS_FILE}.`,
    );
  }
  if (all) {
    if (jobs.some((job) => isScorable(job) || job.recording.manifest.bot)) return;
    throw new InputError('--all', 'no recording has labels or a live run to check', 'Label one; see docs/replay.md.');
  }
  // Footage that only taught the profile needs no labels, so long as something else is scored.
  const someLabelled = jobs.some(isScorable);
  for (const bare of assertAccuracy === undefined ? [] : jobs.filter((job) => !isScorable(job))) {
    if (someLabelled && (await isTaughtFrom(bare))) continue;
    throw new InputError(
      bare.labelsPath,
      'there are no labels to assert accuracy with',
      bare.loaded.bot.script && !bare.recording.wasActedOn
        ? 'Nobody plays in it either. Play the game in its browser window while `bot record` runs.'
        : { kind: 'approveOrLabel' },
    );
  }
  if (verify && !jobs.some(({ recording }) => recording.manifest.bot)) {
    const cause = 'no bot ran when this was made, so there is nothing to verify against';
    throw new InputError(jobs[0].recording.dir, cause, 'Use a recording made by `bot live --record`.');
  }
}

/** One that was asked for by name is never left out, and nor are all. */
function skippedAmong(found: Recording[], paths: string[]): string[] {
  const skipped = found.filter((recording) => isUnassigned(recording) && !paths.includes(recording.dir));
  return skipped.length < found.length ? skipped.map(({ dir }) => dir) : [];
}

async function runJobs(
  jobs: Job[],
  options: GateOptions,
  trace: TraceFile | null,
  meter: CoverageMeter | null,
): Promise<RecordingReport[]> {
  const due = jobs.filter(({ cached }) => !cached);
  const workerCount = workerCountFor(due, options);
  const done = workerCount > 1 ? await runJobsInParallel(due, options, workerCount) : [];
  const reports: RecordingReport[] = [];
  for (const job of jobs) {
    meter?.begin(job.recording.dir);
    reports.push(done[due.indexOf(job)] ?? (await runJob(job, options, trace)));
  }
  return reports;
}

async function addPicture({ recording, loaded }: Job, report: RecordingReport): Promise<void> {
  const failure = report.score && report.script?.failure;
  if (!failure) return;
  const { saveFailurePicture } = await import('./reports/failure-picture.ts');
  // A read-only checkout can still run the gate.
  report.picture = await saveFailurePicture(recording, loaded.bot.size, failure).catch((error) => {
    if (errorCode(error) === undefined) throw error;
    return undefined;
  });
}

/** Replays recordings, checks the assertions, and grants or removes each profile's pass. */
export async function runGate(paths: string[], given: GateOptions): Promise<GateReport> {
  const options = given.all ? { ...given, assertAccuracy: given.assertAccuracy ?? PASS_ACCURACY } : given;
  const project = options.all && paths.length === 0 ? searchProject() : null;
  const bots = new Map<string, LoadedBot>();
  const open = mayUseCache(options) ? reopenRecording : openRecording;
  let trace: TraceFile | null = null;
  const meter = options.coverage ? await (await import('./coverage/coverage.ts')).CoverageMeter.start() : null;
  const load = async (profile: string): Promise<LoadedBot> => {
    const loaded = await loadBot(profile, { reuseAnswers: options.assertLatency === undefined });
    return meter?.watching(loaded) ?? loaded;
  };
  try {
    const jobs: Job[] = [];
    const found = findRecordings(project?.recordings.filter(isMeantForGate) ?? paths).map(open);
    const skipped = options.profile === undefined ? skippedAmong(found, paths) : [];
    for (const recording of found.filter(({ dir }) => !skipped.includes(dir))) {
      const profile = options.profile ?? profileNamedBy(recording);
      const loaded = bots.get(profile) ?? (await load(profile));
      bots.set(profile, loaded);
      jobs.push(prepareJob(recording, loaded, options));
    }
    await refuseEmptyAssertions(jobs, options);

    trace = options.trace ? new TraceFile(options.trace) : null;
    const recordings = await runJobs(jobs, options, trace, meter);

    for (const [at, report] of recordings.entries()) await addPicture(jobs[at], report);

    const runs = jobs.map((job, at) => ({
      loaded: job.loaded,
      report: recordings[at],
      evidence: evidenceOf(job.loaded, job.recording, job.labels, recordings[at]),
      ownLabels: resolve(job.labelsPath) === resolve(job.recording.dir, LABELS_FILE),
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
      passed:
        recordings.every(({ failures }) => failures.length === 0) &&
        !(options.all && passes.some(({ mayAct }) => !mayAct)),
      accuracy,
      recordings,
      passes,
      unchecked: project?.profiles.filter((dir) => ![...bots.keys()].some((used) => resolve(used) === resolve(dir))),
      ...(skipped.length > 0 && { skipped }),
      coverage: await meter?.results(),
    };
  } finally {
    meter?.close();
    trace?.close();
    for (const loaded of bots.values()) await loaded.close();
  }
}
