// `bot` as a user runs it. Every replay must pass the 0.99 gate.

import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { bot, scratch } from '../test/support/cli.ts';
import { sized } from '../test/support/size.ts';
import { compare, type Finding, inTurn, summarise } from './measure.ts';
import { recordWatched, taughtProfile } from './support/footage.ts';
import { GATE_ACCURACY, replayOnOneCore } from './support/process.ts';

const SECONDS = sized(360, 2);
const CORPUS_SIZE = sized(4, 2);

/** The report's own speed, which leaves out the start of the process. */
function againstRealTime(scene: string, recording: string, profile: string, atLeast: number): Finding[] {
  const reports = Array.from({ length: sized(5, 1) }, () => JSON.parse(replayOnOneCore(recording, profile)));
  const seconds = reports.map(({ recordings }) => SECONDS / recordings[0].speed);
  const note = `accuracy ${reports[0].accuracy}`;
  const ours = summarise(`Replay of six tables for ${SECONDS} s on one core, ${scene}`, 's', seconds, note);
  return [ours, compare(`Real time, ${scene}`, SECONDS / ours.median, 'faster', { atLeast })];
}

/** Two processes that share nothing show the most that the machine's two cores can give. */
async function againstOneWorker(recording: string, profile: string): Promise<Finding[]> {
  const corpus = scratch();
  const copies = Array.from({ length: CORPUS_SIZE }, (_, copy) => join(corpus, `${copy}`));
  for (const copy of copies) cpSync(recording, copy, { recursive: true });
  const replay = async (workers: string, ...shares: string[][]): Promise<number> => {
    const flags = ['--profile', profile, '--assert-accuracy', GATE_ACCURACY, '--no-cache', '--workers', workers];
    const startedMs = performance.now();
    for (const { code } of await Promise.all(shares.map((share) => bot(['replay', ...share, ...flags]))))
      assert.equal(code, 0);
    return (performance.now() - startedMs) / 1000;
  };
  const halves = [copies.slice(0, CORPUS_SIZE / 2), copies.slice(CORPUS_SIZE / 2)];
  const times = await inTurn(
    3,
    () => replay('1', copies),
    () => replay('2', copies),
    () => replay('1', ...halves),
  );
  const [one, two, apart] = ['one worker', 'two workers', 'two processes'].map((name, at) =>
    summarise(`Replay of ${CORPUS_SIZE} such recordings, ${name}`, 's', times[at]),
  );
  return [
    ...[one, two, apart],
    compare('One worker', one.median / two.median, 'faster on two workers', { atLeast: 1.7 }),
    compare('One worker', one.median / apart.median, 'faster as two processes'),
  ];
}

export async function run(): Promise<Finding[]> {
  const footage = async (skin: string): Promise<[string, string]> => [
    await recordWatched({ skin, seed: 2, seconds: SECONDS }),
    await taughtProfile(skin),
  ];
  const [flat, moving, video] = [await footage('flat'), await footage('classic'), await footage('glass')];
  return [
    ...againstRealTime('flat skin', ...flat, 200),
    ...againstRealTime('moving background', ...moving, 50),
    ...againstRealTime('video behind every box', ...video, 100),
    ...(await againstOneWorker(...video)),
  ];
}
