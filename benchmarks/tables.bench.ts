import assert from 'node:assert/strict';
import { join } from 'node:path';
import { startArena } from '../src/arena/index.ts';
import { runGate } from '../src/workflows/gate/gate.ts';
import { ROOT } from '../test/support/cli.ts';
import { inputsOf, startLive, tablesWorkspace } from '../test/support/live.ts';
import { type Measurement, summarise } from './measure.ts';

const LIVE_SECONDS = 30;
const REPLAYS = 5;

/** With six staggered tables some timer is always at 6 or less, so the bot asks for a frame every 100 ms. */
async function liveRate(variant: '2D' | 'WebGL'): Promise<Measurement[]> {
  const cwd = tablesWorkspace();
  const arena = await startArena({ roundSeconds: 15, staggerSeconds: 3.5 });
  const url = variant === 'WebGL' ? `${arena.urlFor('webgl')}&fps=30` : arena.url;
  const { code } = await (await startLive(cwd, url, '--duration', String(LIVE_SECONDS))).finished;
  await arena.close();
  assert.equal(code, 0);
  const frames = inputsOf(join(cwd, 'run')).flatMap((input) => (input.kind === 'frame' ? input : []));
  const gaps = frames.slice(1).map(({ ms }, at) => ms - frames[at].ms);
  return [
    summarise(
      `Time between frames, six tables live in ${variant}`,
      'ms',
      gaps,
      `${frames.length} frames in ${LIVE_SECONDS} s`,
    ),
    summarise(
      `Age of a frame on arrival, ${variant}`,
      'ms',
      frames.map(({ ageMs }) => ageMs),
    ),
  ];
}

async function replaySpeed(): Promise<Measurement> {
  const speeds: number[] = [];
  for (let run = 0; run < REPLAYS; run++) {
    const { accuracy, recordings } = await runGate([join(ROOT, 'recordings/tables-check')], {
      profile: join(ROOT, 'templates/tables'),
    });
    assert.equal(accuracy, 1);
    speeds.push(recordings[0].speed);
  }
  return summarise('Replay of six tables, watched regions', 'x real time', speeds, 'every reading and result right');
}

export async function run(): Promise<Measurement[]> {
  return [...(await liveRate('2D')), ...(await liveRate('WebGL')), await replaySpeed()];
}
