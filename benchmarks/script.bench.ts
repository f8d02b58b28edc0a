import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import type { Step } from '../src/core/loop.ts';
import { openRecording } from '../src/recording/recording.ts';
import { ROOT, scratch } from '../test/support/cli.ts';
import { errandsPerson, errandsToy } from '../test/support/errands.ts';
import { recordPlay } from '../test/support/plays.ts';
import { sized } from '../test/support/size.ts';
import { playToy, scriptWith } from '../test/support/toy-game.ts';
import { compare, type Finding, inTurn, summarise } from './measure.ts';
import { costOfReplay } from './support/process.ts';

const [EARLY, LATE, SPAN] = sized([100, 10_000, 100], [5, 20, 5]);
const ENDLESS = `await game.forever(async (count) => {
  await game.click('red');
  game.emit('round', count);
  return count + 1;
}, 0);`;

/** A person who takes five minutes over the errands, and closes each pop-up meanwhile. */
async function firstGate(): Promise<Finding[]> {
  const [toy, profile] = [await errandsToy({ seed: 5 }), scratch()];
  cpSync(join(ROOT, 'templates/errands'), profile, { recursive: true });
  const play = await recordPlay(toy, errandsPerson(toy.game, { dawdleMs: sized(39_000, 0) }));
  const { durationMs } = openRecording(play);
  const [costs] = await inTurn(3, () => costOfReplay(play, profile));
  const name = `The first gate of an errands play of ${Math.round(durationMs / 1000)} s`;
  const time = summarise(
    name,
    's',
    costs.map(({ wallMs }) => wallMs / 1000),
  );
  return [
    time,
    compare(name, durationMs / 1000 / time.median, 'real time', { atLeast: 20 }),
    summarise(
      'Its peak memory',
      'MB',
      costs.map(({ peakMb }) => peakMb),
      'aim: under 450',
    ),
  ];
}

/** An endless script, over the hundred rounds after its 100th and those after its 10,000th. */
async function endless(): Promise<Finding[]> {
  const spans = [EARLY, LATE].map((from) => ({ from, ms: [] as number[], bytes: [] as number[] }));
  let [round, frames, startedMs] = [0, 0, performance.now()];
  const onStep = ({ input, effects, state }: Step): void => {
    frames += Number(input.kind === 'frame');
    if (!effects.some(({ kind }) => kind === 'event')) return;
    const span = spans.find(({ from }) => round >= from && round < from + SPAN);
    span?.ms.push((performance.now() - startedMs) / frames);
    span?.bytes.push(JSON.stringify(state).length);
    [round, frames, startedMs] = [round + 1, 0, performance.now()];
  };
  const game = { show: () => [{ colour: 'red' as const }], endMs: 400 * (LATE + 2 * SPAN) };
  await playToy(scriptWith(ENDLESS), game, { observers: [{ onStep }] });
  assert.ok(round >= LATE + SPAN, `It went round only ${round} times.`);
  return (['ms', 'bytes'] as const).flatMap((unit) => {
    const what = unit === 'ms' ? 'A frame of an endless script' : 'Its state';
    const [early, late] = spans.map((span) => summarise(`${what}, at round ${span.from}`, unit, span[unit]));
    return [early, late, compare(early.name, late.median / early.median, `of it at round ${LATE}`, { atMost: 1.2 })];
  });
}

export const run = async (): Promise<Finding[]> => [...(await endless()), ...(await firstGate())];
