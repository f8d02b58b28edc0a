// `bot` as a user runs it. Every replay must pass the 0.99 gate.
import assert from 'node:assert/strict';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { findFfmpeg } from '../src/recording/ffmpeg.ts';
import { BOT, bot, ROOT, scratch } from '../test/support/cli.ts';
import { compare, type Finding, inTurn, summarise } from './measure.ts';
import { recordWatched, taughtProfile } from './support/footage.ts';
import { costOfBot, costOfReplay, replayOnOneCore, timeProgram } from './support/process.ts';

const SECONDS = 360;
const CORPUS_SIZE = 4;
/** A folder with profile.json, and teach and test as .mp4 and .csv. It is not in this repository. */
const CLIPS = join(process.env.REELBOT_DATA ?? join(ROOT, '../shared/data'), 'tables');

/** The report's own speed, which leaves out the start of the process. */
function againstRealTime(scene: string, recording: string, profile: string, atLeast: number): Finding[] {
  const reports = Array.from({ length: 5 }, () => JSON.parse(replayOnOneCore(recording, profile)));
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
    const flags = ['--profile', profile, '--assert-accuracy', '0.99', '--workers', workers];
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

async function againstFfmpeg(): Promise<Finding[]> {
  if (!existsSync(CLIPS)) {
    console.error(`The imported clip is left out, as there is no ${CLIPS}. Set REELBOT_DATA.`);
    return [];
  }
  const [profile, folder] = [scratch(), scratch()];
  cpSync(join(CLIPS, 'profile.json'), join(profile, 'profile.json'));
  for (const clip of ['teach', 'test']) {
    const [video, labels] = ['mp4', 'csv'].map((type) => join(CLIPS, `${clip}.${type}`));
    costOfBot('import', video, '--labels', labels, '--out', join(folder, clip));
  }
  costOfBot('teach', join(folder, 'teach'), '--profile', profile);
  const oneThread = ['-threads', '1', '-filter_threads', '1'];
  const decode = ['-v', 'error', ...oneThread, '-i', join(CLIPS, 'test.mp4'), '-pix_fmt', 'rgba', '-f', 'null', '-'];
  const [replays, decodes] = await inTurn(
    7,
    () => costOfReplay(join(folder, 'test'), profile).wallMs,
    () => timeProgram(findFfmpeg(), decode),
  );
  const ours = summarise('Replay of an imported clip', 'ms', replays);
  const baseline = summarise('One-thread ffmpeg decoding that clip to RGBA', 'ms', decodes);
  return [ours, baseline, compare(baseline.name, ours.median / baseline.median, 'its time', { atMost: 1.5 })];
}

async function againstBareNode(): Promise<Finding[]> {
  const node = (...args: string[]) => timeProgram(process.execPath, args);
  const [helps, bare] = await inTurn(
    30,
    () => node(BOT, '--help'),
    () => node('-e', '0'),
  );
  const [ours, baseline] = [summarise('bot --help', 'ms', helps), summarise('node -e 0', 'ms', bare)];
  return [ours, baseline, compare(baseline.name, ours.median / baseline.median, 'its time', { atMost: 3 })];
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
    ...againstRealTime('video behind every box', ...video, 50),
    ...(await againstOneWorker(...video)),
    ...(await againstFfmpeg()),
    ...(await againstBareNode()),
  ];
}
