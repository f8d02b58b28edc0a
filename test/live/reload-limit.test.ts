import { join } from 'node:path';
import { expect, it } from 'vitest';
import { writeJsonDurably } from '../../src/files/durable.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { runOnStage } from '../../src/live/run/live.ts';
import { scratch } from '../support/cli.ts';
import { grey } from '../support/footage.ts';
import { readJsonFile, until } from '../support/live.ts';
import { stageShowing } from '../support/stage.ts';
import { profileWith, SIZE } from '../support/toy-game.ts';

const SPENDER = `import { z } from 'reelbot';
export default { reloadable: true, settings: { most: z.number().optional() }, limitKeys: ['most'],
  create: () => ({ fields: {}, init: () => 0, watch: () => [], step: (state) => ({ state, effects: [] }) }) };`;

it('a reload that would take away the last limit of an acting run is refused', async () => {
  const profile = profileWith(SPENDER, { most: 3 });
  const stage = stageShowing(() => grey(SIZE, 1));
  const [notes, runs] = [[], []];
  const operator = { note: (note) => notes.push(note), resources() {}, started: (run) => runs.push(run) && {} };
  const flags = { data: scratch(), flightBudget: 50, act: true, unverified: true };
  const finished = runOnStage(await loadBot(profile), stage, flags, operator);
  await until('the start', () => runs.length > 0);
  const path = join(profile, 'profile.json');
  writeJsonDurably(path, { ...readJsonFile(path), most: undefined });
  runs[0].command({ name: 'reload' });
  await until('an answer', () => notes.some((note) => /reloaded/i.test(note)));
  runs[0].stop('the test is over');
  await finished;
  expect(notes).toContainEqual(expect.stringMatching(/was not reloaded.*it has no limit/));
});
