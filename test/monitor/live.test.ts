import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { createRenderer, SiegeGame } from '../../src/arena/index.ts';
import { samePixels } from '../../src/core/image.ts';
import { runGate } from '../../src/gate/gate.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { type LiveRun, runOnStage } from '../../src/live/run/live.ts';
import { readImage } from '../../src/vision/image-file.ts';
import { scratch } from '../support/cli.ts';
import { inputsOf, readJsonFile, until } from '../support/live.ts';
import { siegeProfile, timeOf } from '../support/siege.ts';
import { stageShowing } from '../support/stage.ts';

it('reloads templates in a live run, saves each outcome, and verifies from the reload on', async () => {
  const profile = await siegeProfile({ keys: { stats: undefined, stuckAfterMs: 600_000, intervalMs: 20 } });
  const [path, folder] = [join(profile, 'profile.json'), scratch()];
  const full = readJsonFile(path);
  writeFileSync(path, JSON.stringify({ ...full, templates: { in_game: full.templates.in_game } }));
  const game = new SiegeGame({ seed: 5, endings: 'V' });
  const renderer = await createRenderer(game, { scale: 0.5 });
  const [menu, play, won] = ['main_menu', 'in_game', 'victory'].map((screen) => renderer.frame(timeOf(game, screen)));
  let [shown, frames] = [play, 0];
  const stage = stageShowing(() => shown);
  const notes: string[] = [];
  let run: LiveRun;
  const operator = {
    note: (message: string) => notes.push(message),
    resources() {},
    started(started) {
      run = started;
      return {
        onStep: ({ readings }) => {
          if (readings) frames++;
        },
      };
    },
  };
  const says = (text: string) => until(text, () => notes.some((note) => note.includes(text)));
  const show = (image) => {
    const from = frames;
    shown = image;
    return until('some frames', () => frames > from + 5);
  };

  const loaded = await loadBot(profile);
  const flags = { data: join(folder, 'data'), record: join(folder, 'run'), flightBudget: 50 };
  const finished = runOnStage(loaded, stage, flags, operator);
  await show(play);
  await show(won);
  rmSync(path);
  run.command({ name: 'reload' });
  await says('was not reloaded');
  writeFileSync(path, JSON.stringify(full));
  run.command({ name: 'reload' });
  await says('Saved game 1');
  await show(menu);
  await show(play);
  run.stop('the test is over');
  const games = join((await finished).sessionDir, 'games');

  expect(readdirSync(games)).toEqual([
    'game_0001.json',
    'game_0001.png',
    'game_0002.json',
    'game_0002.png',
    'games.csv',
  ]);
  const saved = readJsonFile(join(games, 'game_0001.json'));
  expect(saved).toMatchObject({
    version: 1,
    outcome: 'victory',
    state_history: [{ to: 'in_game' }, { to: 'victory' }],
  });
  expect(Date.parse(saved.ended_at) - Date.parse(saved.started_at)).toBe(saved.duration_ms);
  expect(samePixels(await readImage(join(games, saved.final_frame.file)), won)).toBe(true);
  expect(readJsonFile(join(games, 'game_0002.json'))).toMatchObject({
    outcome: 'cancelled',
    reason: 'the test is over',
  });
  const { passed, recordings } = await runGate([flags.record], { profile, verify: true });
  expect([passed, recordings[0].warnings]).toEqual([true, [expect.stringContaining('reloaded its profile at')]]);
  expect(recordings[0].verification?.steps).toBeGreaterThan(5);
  const reloads = inputsOf(flags.record).filter((input) => input.command?.name === 'reload');
  expect(reloads.map(({ reloaded }) => Object.keys(reloaded?.settings.templates ?? {}))).toEqual([
    [],
    Object.keys(full.templates),
  ]);

  writeFileSync(path, JSON.stringify({ ...full, templates: { in_game: full.templates.in_game } }));
  expect(await runGate([flags.record], { profile, verify: true })).toMatchObject({
    passed: false,
    recordings: [{ warnings: [expect.any(String), expect.stringContaining('has changed since')] }],
  });
}, 120_000);
