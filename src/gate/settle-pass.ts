import { describeError, errorCode } from '../core/errors.ts';
import type { LoadedBot } from '../host/profile.ts';
import { type Evidence, grantPass, PASS_ACCURACY, passProblem, revokePass } from '../profile/pass.ts';
import type { Score } from './score/score.ts';

export interface PassReport {
  profile: string;
  /** Whether `bot live --act` is allowed now. */
  mayAct: boolean;
  /** Why not. */
  reason: string | null;
}

interface ScoredRun {
  evidence: Evidence;
  report: { score: Score | null; taughtFrom: boolean; failures: string[] };
}

/** Why the profile may not act, or null if it may. */
export function whyNotActing({ file, fingerprint, definition, settings, bot }: LoadedBot): string | null {
  return passProblem(file.dir, fingerprint, definition.decidesBy?.(settings) ?? Object.keys(bot.fields));
}

/** Updates the pass, and returns why this run earned none, if it did not. */
function updatePass({ file, fingerprint }: LoadedBot, runs: ScoredRun[], asserted: number): string | null {
  const tooLow = runs.filter(({ report }) => report.score && report.score.accuracy < Math.max(asserted, PASS_ACCURACY));
  if (
    revokePass(
      file.dir,
      tooLow.map(({ evidence }) => evidence),
    )
  )
    return 'it now fails on a recording that its pass rested on';
  if (runs.some(({ report }) => report.failures.length > 0)) return 'it failed the gate';
  if (asserted < PASS_ACCURACY) return `a pass needs --assert-accuracy ${PASS_ACCURACY} or more`;
  const unseen = runs.filter(({ report }) => !report.taughtFrom).map(({ evidence }) => evidence);
  if (unseen.length === 0) return 'it was scored only on footage that it was taught from';
  try {
    grantPass(file.dir, fingerprint, unseen);
    return null;
  } catch (error) {
    // A read-only checkout can still run the gate.
    if (errorCode(error) === undefined) throw error;
    return `its pass could not be saved (${describeError(error)})`;
  }
}

export function settlePass(loaded: LoadedBot, runs: ScoredRun[], asserted: number): PassReport {
  const notEarned = updatePass(loaded, runs, asserted);
  const problem = whyNotActing(loaded);
  return { profile: loaded.file.dir, mayAct: problem === null, reason: problem && (notEarned ?? problem) };
}
