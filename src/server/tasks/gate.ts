import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { illustrate } from '../../authoring/action-pictures.ts';
import { approve, type Proposal, proposeActions } from '../../authoring/approve.ts';
import { teachProfileUnlabelled } from '../../authoring/teach/auto.ts';
import { failureNotes, reportNotes, reportRows } from '../../authoring/teach/describe.ts';
import { teachFromCountdown } from '../../authoring/teach/from-countdown.ts';
import { openFootage, teachFromLabels } from '../../authoring/teach/from-recordings.ts';
import { stampOf } from '../../files/stamps.ts';
import { type GateReport, type RecordingReport, runGate } from '../../gate/gate.ts';
import { describeObstacle } from '../../gate/pass-rules.ts';
import { failurePicture } from '../../gate/reports/failure-picture.ts';
import { PASS_ACCURACY } from '../../profile/pass.ts';
import { FONT_FOLDER } from '../../profile/profile.ts';
import { TAUGHT_FOOTAGE_FILE } from '../../profile/taught-footage.ts';
import { readManifest } from '../../recording/manifest.ts';
import { classifierFile } from '../../vision/classes/index.ts';
import { readImage } from '../../vision/image-file.ts';
import { PAGE_WORDS } from '../cures.ts';
import { describeDifference } from './difference.ts';
import { undoably } from './file-changes.ts';
import { botAt } from './known-bot.ts';
import { changeBetween, type LabelChange, labels } from './labels.ts';
import { pngUrl } from './look-alikes.ts';
import { profileStamp } from './profile-stamp.ts';
import { recordingAt } from './recordings.ts';

const SHOWN_MISTAKES = 3;

export interface TeachSummary {
  /** A table, with its headings first. */
  rows: string[][];
  notes: string[];
  /** Why it cannot be used, if so. */
  failures: string[];
  contactSheet: string | null;
}

export interface Grade {
  accuracy: number | null;
  passed: boolean;
  /** As the Replay view counts them. */
  errors: number;
  taughtFrom: boolean;
  /** For a live run: why `bot replay --verify` fails, if it does. */
  verifyFailure?: string | null;
}

interface Lesson {
  profile: string;
  recordings: string[];
  fromCountdown: boolean;
  auto?: boolean;
}

export type ShownReport = Omit<GateReport, 'recordings'> & { recordings: (RecordingReport & { errors: number })[] };

async function learn(input: Lesson): Promise<TeachSummary> {
  const footage = await openFootage(input.recordings, input.profile);
  const taught = await (input.auto
    ? teachProfileUnlabelled
    : input.fromCountdown
      ? teachFromCountdown
      : teachFromLabels)(footage);
  return {
    rows: reportRows(taught.groups),
    failures: failureNotes(taught),
    notes: [...taught.warnings, ...reportNotes(taught)],
    contactSheet: taught.contactSheet ? await pngUrl(await readImage(taught.contactSheet)) : null,
  };
}

/** It takes a while, and what is edited or cut meanwhile is no part of it. */
export function teach(input: Lesson): Promise<TeachSummary & { change: string }> {
  const also = [join(input.profile, TAUGHT_FOOTAGE_FILE)];
  return undoably(input.profile, () => learn(input), { only: [FONT_FOLDER, dirname(classifierFile(''))], also });
}

const errorsIn = ({ score, script }: RecordingReport): number =>
  score ? score.mistakes.length + Number(Boolean(script?.failure)) : 0;

/** The same as `bot replay --assert-accuracy 0.99`, so it grants and removes the pass. */
export async function gate(
  { profile, recordings }: { profile: string; recordings: string[] },
  onProgress: (share: number) => void,
): Promise<ShownReport> {
  const report = await runGate(recordings, {
    profile,
    assertAccuracy: PASS_ACCURACY,
    cache: true,
    listing: 'runs',
    onProgress: (dir, share) => onProgress((recordings.indexOf(dir) + share) / recordings.length),
  });
  const pictureUrl = (path?: string): string | undefined =>
    path && `data:image/png;base64,${readFileSync(path, 'base64')}`;
  return {
    ...report,
    recordings: report.recordings.map((one) => ({
      ...one,
      score: one.score && { ...one.score, mistakes: one.score.mistakes.slice(0, SHOWN_MISTAKES) },
      errors: errorsIn(one),
      picture: pictureUrl(one.picture),
    })),
    passes: report.passes.map(({ obstacle, ...pass }) =>
      obstacle ? { ...pass, reason: describeObstacle(obstacle, PAGE_WORDS) } : pass,
    ),
  };
}

/** Scores one recording for the list, and leaves the pass alone. */
export async function grade({ profile, recording }: { profile: string; recording: string }): Promise<Grade> {
  const verify = readManifest(recording).bot !== undefined;
  const { accuracy, recordings } = await runGate([recording], { profile, verify, cache: true, listing: 'runs' });
  const [report] = recordings;
  return {
    accuracy,
    passed: (accuracy ?? 0) >= PASS_ACCURACY,
    errors: errorsIn(report),
    taughtFrom: report.taughtFrom,
    ...(verify && { verifyFailure: describeDifference(recordingAt(recording), await botAt(profile), report) }),
  };
}

const grades = new Map<string, Grade>();

export function knownGrade(input: { profile: string; recording: string }): { stamp: string; grade?: Grade } {
  const stamp = profileStamp(input.profile) + stampOf(input.recording);
  return { stamp, grade: grades.get(stamp) };
}

export function keepGrade(input: { stamp: string; grade: Grade }): void {
  grades.set(input.stamp, input.grade);
}

export interface ShownProposal extends Proposal {
  /** Of each new action, in order, or else of where a script went wrong. */
  pictures: string[];
}

export async function propose(input: { profile: string; recording: string }): Promise<ShownProposal> {
  const proposal = await proposeActions(input.recording, input.profile);
  const { failure, size } = proposal;
  const pictures = failure
    ? [
        `data:image/png;base64,${(await failurePicture(recordingAt(input.recording), size, failure)).toString('base64')}`,
      ]
    : await Promise.all((await illustrate(proposal)).map(({ image }) => pngUrl(image)));
  return { ...proposal, pictures };
}

/** The page sends back the rows that it showed, so nothing else can be approved. */
export function approveRows(input: Pick<Proposal, 'recording' | 'rows'>): LabelChange {
  readManifest(input.recording);
  const before = labels(input).labels;
  approve(input);
  return changeBetween(before, labels(input).labels);
}
