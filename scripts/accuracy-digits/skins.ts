import { join } from 'node:path';
import { teachFromCountdown } from '../../src/authoring/teach/from-countdown.ts';
import { openFootage, teachFromLabels } from '../../src/authoring/teach/from-recordings.ts';
import { runGate } from '../../src/gate/gate.ts';
import { writeProfile } from './footage.ts';

export const METHODS = { labels: teachFromLabels, countdown: teachFromCountdown };

export interface SkinResult {
  right: number;
  unread: number;
  wrong: number;
  results: number;
  /** Results that were missed, and results that never happened. */
  resultErrors: number;
  /** The first few mistakes, in words. */
  mistakes: string[];
}

interface Trial {
  skin: string;
  method: keyof typeof METHODS;
  taughtOn: string;
  scoredOn: string;
  workspace: string;
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** Teaches a new profile, then scores the real tables bot as `bot replay` does. */
export async function trySkin({ skin, method, taughtOn, scoredOn, workspace }: Trial): Promise<SkinResult> {
  const profile = join(workspace, `profile-${skin}`);
  writeProfile(profile, skin);
  await METHODS[method](await openFootage([taughtOn], profile));
  const [{ score }] = (await runGate([scoredOn], { profile })).recordings;
  if (!score) throw new Error(`${scoredOn} has no labels.`);
  // With no labels, only timers and scores are promised.
  const isScored = (field: string): boolean =>
    !field.endsWith('confirm') && (method === 'labels' || field !== 'scoreboard');
  const readings = score.readings.filter(({ field }) => isScored(field));
  return {
    right: sum(readings.map((one) => one.right)),
    unread: sum(readings.map((one) => one.unread)),
    wrong: sum(readings.map((one) => one.wrong)),
    results: sum(score.events.map((one) => one.expected)),
    resultErrors: sum(score.events.map((one) => one.missed + one.falseAlarms)),
    mistakes: score.mistakes
      .slice(0, 3)
      .map(
        ({ field, ms, expected, seen, reason }) =>
          `${field} at ${ms} ms is ${expected}, read as ${seen} ${reason ?? ''}`,
      ),
  };
}
