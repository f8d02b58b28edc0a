import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { CachedReplay } from '../../src/gate/cached-replay.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { scratch } from '../support/cli.ts';
import { replaceIn } from '../support/moles.ts';
import { playToy, profileWith, scriptWith } from '../support/toy-game.ts';

const BODY = "await game.sleep(1000); await game.click('red'); await game.sleep(1000);";

/** What the gate and then the UI, twice, each get of a live run. */
async function gateThenUi(profile: string, game: object, labels: object[]) {
  process.chdir(scratch());
  const record = join(scratch(), 'run');
  await playToy(profile, game, { record });
  // Long enough for the files' times to be trusted.
  await sleep(60);
  const outcomes = [];
  for (const verify of [false, true, true, false]) {
    const loaded = await loadBot(profile);
    const replay = new CachedReplay(openRecording(record), loaded, labels, { verify, cache: true });
    let hasRun = false;
    const isKept = replay.recall();
    const onStep = () => {
      hasRun = true;
    };
    const { verification } = await replay.get({ observers: [{ onStep }] }).finally(loaded.close);
    outcomes.push([isKept, hasRun, verification && (verification.difference ?? 'verified')]);
  }
  return outcomes;
}

it("a script's approved run is verified apart from its kept replay, and only once", async () => {
  const labels = [{ field: 'action.click', fromMs: 0, toMs: 5000, value: '20 20 20 20', source: 'approved' }];
  expect(await gateThenUi(scriptWith(BODY), { show: () => [{ colour: 'red' }] }, labels)).toEqual([
    [false, true, null],
    [true, true, 'verified'],
    [true, false, 'verified'],
    [true, false, null],
  ]);
});

it('a run that took up a changed profile is another replay when it is verified', async () => {
  const profile = profileWith(`import { defineBot } from 'reelbot';
    const STEP = 1;
    export default defineBot({ reloadable: true, create: ({ size }) => ({
      size, fields: {}, init: () => 0, watch: () => [], pace: () => ({ intervalMs: 100, slowestMs: 100 }),
      see: () => ({}), step: (count) => ({ state: count + STEP, effects: [] }),
    }) });`);
  let isChanged = false;
  const show = () => {
    if (!isChanged) replaceIn(join(profile, 'bot.ts'), 'STEP = 1', 'STEP = 2');
    isChanged = true;
    return [{ colour: 'red' }];
  };
  const signals = [{ kind: 'command', ms: 500, command: { name: 'reload' } }];
  expect(await gateThenUi(profile, { show, signals, endMs: 1500 }, [])).toEqual([
    [false, true, null],
    [false, true, 'verified'],
    [true, false, 'verified'],
    [true, false, null],
  ]);
});
