// Whole `bot` processes, from start to exit.

import { cpSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatLabels } from '../src/arena/index.ts';
import { findFfmpeg } from '../src/recording/ffmpeg.ts';
import { readLabels } from '../src/recording/labels.ts';
import { BOT, ROOT, scratch } from '../test/support/cli.ts';
import { IS_SMOKE } from '../test/support/size.ts';
import { ffmpeg } from '../test/support/video.ts';
import { compare, type Finding, inTurn, summarise } from './measure.ts';
import { costOfBot, gateArgs, timeProgram } from './support/process.ts';

/** A folder with profile.json, and teach and test as .mp4 and .csv. It is not in this repository. */
const CLIPS = join(process.env.REELBOT_DATA ?? join(ROOT, '../shared/data'), 'tables');

const SMOKE_MS = 12_000;

/** A folder with the clips, or for a smoke run with only their first seconds. */
function clipFolder(): string {
  if (!IS_SMOKE) return CLIPS;
  const dir = scratch();
  for (const clip of ['teach', 'test']) {
    ffmpeg('-i', join(CLIPS, `${clip}.mp4`), '-t', `${SMOKE_MS}ms`, '-c', 'copy', join(dir, `${clip}.mp4`));
    const labels = readLabels(join(CLIPS, `${clip}.csv`)).filter(({ toMs }) => toMs <= SMOKE_MS);
    writeFileSync(join(dir, `${clip}.csv`), formatLabels(labels));
  }
  return dir;
}

async function againstFfmpeg(): Promise<Finding[]> {
  if (!existsSync(CLIPS)) {
    console.error(`The imported clip is left out, as there is no ${CLIPS}. Set REELBOT_DATA.`);
    return [];
  }
  const [profile, folder, clips] = [scratch(), scratch(), clipFolder()];
  cpSync(join(CLIPS, 'profile.json'), join(profile, 'profile.json'));
  for (const clip of ['teach', 'test']) {
    const [video, labels] = ['mp4', 'csv'].map((type) => join(clips, `${clip}.${type}`));
    costOfBot('import', video, '--labels', labels, '--out', join(folder, clip));
  }
  costOfBot('teach', join(folder, 'teach'), '--profile', profile);
  const oneThread = ['-threads', '1', '-filter_threads', '1'];
  const decode = ['-v', 'error', ...oneThread, '-i', join(clips, 'test.mp4'), '-pix_fmt', 'rgba', '-f', 'null', '-'];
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
