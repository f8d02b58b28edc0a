import { setImmediate as nextTurn } from 'node:timers/promises';
import { settledStamp } from '../../files/stamps.ts';
import { evidenceOf } from '../../gate/pass-rules.ts';
import { hasSteps } from '../../gate/play/read-play.ts';
import { withVerdict } from '../../gate/play/verdict.ts';
import { Scorer } from '../../gate/score/score.ts';
import type { LoadedBot } from '../../host/profile.ts';
import type { Evidence } from '../../profile/pass.ts';
import { LABELS_FILE, recordingFile } from '../../recording/manifest.ts';
import type { Recording } from '../../recording/recording.ts';
import { labelsOf } from './labels.ts';

/** The same process answers for frames, which must not wait until an hour has been gone through. */
const FRAMES_A_TURN = 100;

const known = new WeakMap<Recording, { loaded: LoadedBot; labelsStamp: string | null; evidence: Evidence }>();

async function weigh(loaded: LoadedBot, recording: Recording): Promise<Evidence> {
  const labels = labelsOf(recording.dir);
  const scorer = new Scorer(loaded.bot, labels);
  for (const [frame, ms] of labels.length > 0 ? recording.times.entries() : []) {
    scorer.addFrame(ms, {}, []);
    if (frame % FRAMES_A_TURN === 0) await nextTurn();
  }
  const score = scorer.finish();
  for (const event of score?.events ?? []) event.hits = event.expected;
  const isBySteps = hasSteps(recording, loaded.bot, labels);
  const script = loaded.bot.script
    ? { by: isBySteps ? ('person' as const) : null, steps: 1, made: Number(isBySteps), failure: null }
    : null;
  return evidenceOf(loaded, recording, labels, { score: withVerdict(score, script), script });
}

/** What a recording's labels would be evidence of, were the bot to get them all right. */
export async function evidenceIfRight(loaded: LoadedBot, recording: Recording): Promise<Evidence> {
  const labelsStamp = settledStamp([recordingFile(recording.dir, LABELS_FILE)]);
  const last = known.get(recording);
  if (labelsStamp !== null && last?.labelsStamp === labelsStamp && last.loaded === loaded) return last.evidence;
  const evidence = await weigh(loaded, recording);
  known.set(recording, { loaded, labelsStamp, evidence });
  return evidence;
}
