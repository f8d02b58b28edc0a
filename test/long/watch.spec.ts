import { join } from 'node:path';
import { expect } from '@playwright/test';
import { QUICK_GAME, test } from '../support/arena-fixture.ts';
import { bot } from '../support/cli.ts';
import { ALWAYS_BET, inputsOf, sessionOf, tablesWorkspace } from '../support/live.ts';

test('without --act it decides, sends nothing, obeys typed commands and saves its rounds', async ({ serve, live }) => {
  const cwd = tablesWorkspace();
  const arena = await serve({ ...QUICK_GAME, roundSeconds: 10, dealingSeconds: 1.5, results: 'BP' });
  const run = await live(cwd, arena.url);
  run.child.stdin.write(`patterns ${ALWAYS_BET.toLowerCase()};\npause 3\npatterns 1 BBX-P\n`);
  await run.says(/Saved table \d round \d: .*not placed: watch only/);
  run.child.stdin.write('stop\n');
  const { code, stdout, stderr } = await run.finished;

  expect({ code, stdout }).toEqual({ code: 0, stdout: '' });
  expect(stderr).toMatch(/Would click \d+,\d+ \(table\d choose\)/);
  expect(stderr).toMatch(/refused: .*position 3/);
  expect(arena.record().clicks).toEqual([]);

  const { tables } = sessionOf(cwd);
  expect(tables.map(({ table_id, patterns }) => [table_id, patterns])).toEqual(
    [1, 2, 3, 4, 5, 6].map((id) => [id, ALWAYS_BET]),
  );
  const decided = tables.flatMap(({ rounds }) => rounds).filter(({ decision_made, winner }) => decision_made && winner);
  expect(decided[0]).toMatchObject({ placed: false, timer_start: 10, result: expect.stringMatching(/correct/) });
  expect(tables[2].rounds.length).toBeGreaterThanOrEqual(2);
  expect(tables[2].statistics.total_decisions).toBe(0);

  const commands = inputsOf(join(cwd, 'run')).flatMap((input) => (input.kind === 'command' ? input.command.name : []));
  expect(commands).toEqual(['patterns', 'pause', 'patterns', 'stop']);
  expect((await bot(['replay', 'run', '--verify'], { cwd })).code).toBe(0);
  expect((await bot(['history'], { cwd })).stdout).toMatch(/watch .*the operator stopped it/);
});
