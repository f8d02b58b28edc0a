import { describeError, errorCode } from '../core/errors.ts';
import type { LoadedBot } from '../host/profile.ts';
import { type Evidence, grantPass, PASS_ACCURACY, revokePass } from '../profile/pass.ts';
import { describeObstacle, type Obstacle, obstacleToActing } from './pass-rules.ts';
import type { Score } from './score/score.ts';

export interface PassReport {
  profile: string;
  /** Whether `bot live --act` is allowed now. */
  mayAct: boolean;
  /** Why not. */
  reason: string | null;
  /** The same as data, where it has a cure that the UI words otherwise. */
  obstacle?: Obstacle;
}

interface ScoredRun {
  evidence: Evidence;
  /** It was scored against the labels in the recording, and not others given for this run. */
  ownLabels: boolean;
  report: { recording: string; score: Score | null; taughtFrom: boolean; failures: string[] };
}

/** Updates the pass, and returns why this run earned none, if it did not. */
function updatePass({ file, fingerprint }: LoadedBot, runs: ScoredRun[], asserted: number): string | null {
  const tooLow = runs.filter(({ report }) => report.score && report.score.accuracy < Math.max(asserted, PASS_ACCURACY));
  // Labels that were given for one run are a trial, unless the pass rests on the very same.
  const undoing = (held: Evidence): ScoredRun | undefined =>
    tooLow.find(({ evidence: { recording, labels }, ownLabels, report }) =>
      ownLabels
        ? recording === held.recording || (report.score?.accuracy ?? 0) < PASS_ACCURACY
        : recording === held.recording && labels === held.labels,
    );
  if (revokePass(file.dir, (held) => undoing(held) !== undefined))
    return `it now fails on ${tooLow[0].report.recording}, which undid its pass`;
  if (runs.some(({ report }) => report.failures.length > 0)) return 'it failed the gate';
  if (asserted < PASS_ACCURACY) return `a pass needs --assert-accuracy ${PASS_ACCURACY} or more`;
  const unseen = runs.filter(({ report }) => report.score && !report.taughtFrom).map(({ evidence }) => evidence);
  if (runs.every(({ report }) => !report.score)) return 'none of its recordings has labels';
  if (unseen.length === 0) return 'it was scored only on footage that it was taught from';
  try {
    const relabelled = runs.filter(({ ownLabels }) => ownLabels).map(({ evidence }) => evidence.recording);
    grantPass(file.dir, fingerprint, unseen, relabelled);
    return null;
  } catch (error) {
    // A read-only checkout can still run the gate.
    if (errorCode(error) === undefined) throw error;
    return `its pass could not be saved (${describeError(error)})`;
  }
}

export function settlePass(loaded: LoadedBot, runs: ScoredRun[], asserted: number): PassReport {
  const notEarned = updatePass(loaded, runs, asserted);
  const profile = loaded.file.dir;
  const found = obstacleToActing(loaded);
  if (!found) return { profile, mayAct: true, reason: null };
  const obstacle = notEarned ? { reason: notEarned } : found;
  return { profile, mayAct: false, reason: describeObstacle(obstacle), ...(obstacle.cure && { obstacle }) };
}
