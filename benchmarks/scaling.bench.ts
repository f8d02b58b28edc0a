// Ten times the length, and four times the tables. Figures are for whole processes, except those of seeking.

import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { median } from '../src/core/statistics.ts';
import { findFfmpeg } from '../src/recording/ffmpeg.ts';
import { openRecording } from '../src/recording/recording.ts';
import { scratch } from '../test/support/cli.ts';
import { sized } from '../test/support/size.ts';
import { compare, type Finding, inTurn, summarise, timeRuns } from './measure.ts';
import { FRAME_MS, recordWatched, taughtProfile, writeProfile } from './support/footage.ts';
import { type Cost, costOfBot, costOfNode, costOfReplay, timeProgram } from './support/process.ts';

const LENGTHS = [
  { name: '6 minutes', seconds: sized(360, 1) },
  { name: 'an hour', seconds: sized(3600, 2) },
];
const VIDEO_RATE = 5;
/** Two runs of the same work differ by up to this much. */
const SAME_TIME = { atMost: 1.1 };
/** The collector lets a longer run's heap grow somewhat. Memory that followed the length would be several times. */
const FLAT_MEMORY = { atMost: 1.5 };

function growth(what: string, unit: string, values: number[][], target: { atMost: number }): Finding[] {
  const [short, long] = LENGTHS.map(({ name }, at) => summarise(`${what}, ${name}`, unit, values[at]));
  return [short, long, compare(short.name, long.median / short.median, 'at ten times the length', target)];
}

async function costByLength(what: string, framesPerSecond: number, work: (length: number) => Cost): Promise<Finding[]> {
  const costs = await inTurn(3, ...LENGTHS.map((_, length) => () => work(length)));
  const perFrame = costs.map((runs, at) => runs.map(({ wallMs }) => wallMs / (LENGTHS[at].seconds * framesPerSecond)));
  const peaks = costs.map((runs) => runs.map(({ peakMb }) => peakMb));
  return [
    ...growth(what, 'ms a frame', perFrame, SAME_TIME),
    ...growth(`${what}, peak memory`, 'MB', peaks, FLAT_MEMORY),
  ];
}

function record(source: string, seconds: number): Cost {
  const cost = costOfNode([join(import.meta.dirname, 'support/rerecord.mjs'), source, join(scratch(), 'rec')]);
  assert.equal(Number(cost.stdout), (seconds * 1000) / FRAME_MS);
  return cost;
}

/** A small one, as an hour of 720p would take ten minutes and gigabytes for each run. */
function makeVideo(seconds: number): string {
  const path = join(scratch(), 'clip.mp4');
  const source = `testsrc=size=320x180:rate=${VIDEO_RATE}:duration=${seconds}`;
  timeProgram(findFfmpeg(), ['-v', 'error', '-f', 'lavfi', '-i', source, '-preset', 'ultrafast', path]);
  return path;
}

function importVideo(video: string, seconds: number, out: string): Cost {
  const cost = costOfBot('import', video, '--out', out, '--force');
  assert.equal(openRecording(out).frameCount, seconds * VIDEO_RATE);
  return cost;
}

function timeSeeks(dir: string): Promise<number[]> {
  const recording = openRecording(dir);
  return timeRuns(300, async (run) => {
    const ms = ((run * 7919) % recording.frameCount) * FRAME_MS;
    const found = recording.frameAt(ms);
    assert.equal(found.ms, ms);
    await found.stored.picture();
  });
}

async function costByTables(six: string, profile: string): Promise<Finding[]> {
  const wide = scratch();
  cpSync(profile, wide, { recursive: true });
  writeProfile('flat', 4, wide);
  const twentyFour = await recordWatched({ skin: 'flat', seed: 2, seconds: LENGTHS[0].seconds, games: 4 });
  // The report's own speed leaves out the start-up, which would flatter the ratio.
  const secondsOf = (...run: [string, string]) =>
    LENGTHS[0].seconds / JSON.parse(costOfReplay(...run).stdout).recordings[0].speed;
  const [few, many] = await inTurn(
    5,
    () => secondsOf(six, profile),
    () => secondsOf(twentyFour, wide),
  );
  return [
    summarise('Replay loop, 6 tables', 's', few),
    summarise('Replay loop, 24 tables', 's', many),
    compare('Replay loop, 6 tables', median(many) / median(few), 'with four times the tables', { atMost: 4 }),
  ];
}

export async function run(): Promise<Finding[]> {
  const profile = await taughtProfile('flat');
  const recordings: string[] = [];
  for (const { seconds } of LENGTHS) recordings.push(await recordWatched({ skin: 'flat', seed: 2, seconds }));
  const [videos, imported] = [LENGTHS.map(({ seconds }) => makeVideo(seconds)), join(scratch(), 'rec')];
  const rate = 1000 / FRAME_MS;
  return [
    ...(await costByLength('Record', rate, (at) => record(recordings[at], LENGTHS[at].seconds))),
    ...(await costByLength('Replay', rate, (at) => costOfReplay(recordings[at], profile))),
    ...(await costByLength('Import', VIDEO_RATE, (at) => importVideo(videos[at], LENGTHS[at].seconds, imported))),
    ...growth('Seek', 'ms', [await timeSeeks(recordings[0]), await timeSeeks(recordings[1])], SAME_TIME),
    ...(await costByTables(recordings[0], profile)),
  ];
}
