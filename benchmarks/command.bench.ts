// Whole `bot` processes, from start to exit.
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { findFfmpeg } from '../src/recording/ffmpeg.ts';
import { BOT, ROOT, scratch } from '../test/support/cli.ts';
import { compare, type Finding, inTurn, summarise } from './measure.ts';
import { costOfBot, gateArgs, timeProgram } from './support/process.ts';

/** A folder with profile.json, and teach and test as .mp4 and .csv. It is not in this repository. */
const CLIPS = join(process.env.REELBOT_DATA ?? join(ROOT, '../shared/data'), 'tables');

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
    15,
    () => timeProgram(process.execPath, [BOT, ...gateArgs(join(folder, 'test'), profile)]),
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
  return [...(await againstFfmpeg()), ...(await againstBareNode())];
}
