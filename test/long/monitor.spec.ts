import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from '../support/arena-fixture.ts';
import { bot, ROOT, scratch } from '../support/cli.ts';
import { editProfile, readJsonFile, sessionOf } from '../support/live.ts';

test('the monitor follows a game from the menu to its stats, and the run verifies', async ({ serve, live }) => {
  const cwd = scratch();
  cpSync(join(ROOT, 'templates/monitor'), join(cwd, 'profile'), { recursive: true });
  // A busy machine may capture only one frame of a menu that shows for two seconds.
  editProfile(cwd, { confirmFrames: 1, stuckAfterMs: 60_000 });
  const arena = await serve({ game: 'siege', seed: 40, endings: 'DV', playSeconds: 4 });
  const run = await live(cwd, arena.url);
  // The run may join a game halfway, so it is the first one after a menu that counts.
  await run.says(/state: main_menu\n(?:(?!outcome: )[\s\S])*state: in_game[\s\S]*stats: \d+ of 10 read\n/);
  expect((await run.interrupt()).code).toBe(0);

  const games = join(sessionOf(cwd).dir, 'games');
  const saved = readJsonFile(
    join(games, `${[...run.output.stderr.matchAll(/the stats of .*(game_\d+)/g)].at(-1)?.[1]}.json`),
  );
  const endedMs = Date.parse(saved.ended_at) - arena.startedAtEpochMs;
  const truth = arena.record().battles.findLast((battle) => battle.endedMs <= endedMs);
  expect(saved.outcome).toBe(truth.outcome);
  expect(saved.state_history.map(({ to }) => to).join(' ')).toMatch(/main_menu.*in_game.*(victory|defeat)$/);
  expect(Object.fromEntries(Object.entries(saved.stats.fields).map(([name, { value }]) => [name, value]))).toEqual(
    truth.stats,
  );
  expect(existsSync(join(games, saved.final_frame.file))).toBe(true);
  expect(await bot(['replay', 'run', '--verify'], { cwd })).toMatchObject({ code: 0 });
});

test('a template is captured from the live page', async ({ serve }) => {
  const cwd = scratch();
  const arena = await serve({ game: 'siege' });
  const flags = ['--profile', 'new', '--url', arena.url, '--headless', '--region', '500,656,280,58'];
  expect(await bot(['templates', 'capture', 'in_game', ...flags], { cwd })).toMatchObject({ code: 0 });
  expect(readJsonFile(join(cwd, 'new/profile.json')).templates.in_game.sourceSize).toEqual({
    width: 1280,
    height: 720,
  });
  expect((await bot(['templates', 'verify', '--profile', 'new'], { cwd })).code).toBe(0);
});
