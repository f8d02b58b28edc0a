import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import type { Arena } from '../../src/arena/index.ts';
import { auditArena } from '../support/arena-audit.ts';
import { QUICK_GAME, test } from '../support/arena-fixture.ts';
import { bot } from '../support/cli.ts';
import { ALWAYS_BET, inputsOf, passedWorkspace, sessionOf, spanOf, until } from '../support/live.ts';

const GAME = { ...QUICK_GAME, results: ['BBP', 'PB', 'BPP'] };

/** Every process under `pid`, with its command line. */
function descendantsOf(pid: number) {
  const rows = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' }).trim().split('\n');
  const all = rows
    .map((row) => /(\d+) +(\d+) (.*)/.exec(row) as string[])
    .map(([, id, parent, args]) => ({ id: +id, parent: +parent, args }));
  const under = (parent: number): typeof all =>
    all.filter((each) => each.parent === parent).flatMap((each) => [each, ...under(each.id)]);
  return under(pid);
}

function nextBets(arena: Arena, count: number) {
  const before = arena.record().bets.length;
  return until(`${count} more bets`, () => arena.record().bets.length >= before + count);
}

/** Runs a disturbance, and returns the span in which it excuses a missed bet. */
async function during(disturbance: () => Promise<unknown>) {
  const fromEpochMs = Date.now() - 2000;
  await disturbance();
  return { fromEpochMs, toEpochMs: Date.now() + 2000 };
}

const pageEvents = (cwd: string) =>
  inputsOf(join(cwd, 'run')).flatMap((input) => (input.kind === 'page' ? input.event : []));

test('plays on after a reload, a crashed tab and a closed browser', async ({ serve, live }) => {
  const cwd = await passedWorkspace({ patterns: ALWAYS_BET, maxMinutes: 10 });
  const arena = await serve(GAME);
  const run = await live(cwd, arena.url, '--act');
  const kill = (pattern: RegExp) => {
    for (const { id, args } of descendantsOf(run.child.pid as number))
      if (pattern.test(args)) process.kill(id, 'SIGKILL');
  };
  const disturbances = {
    reloaded: () => arena.control({ type: 'reload' }),
    crashed: () => kill(/--type=renderer/),
    closed: () => kill(/^(?!.*--type=).*--remote-debugging-pipe/),
  };

  const excused = [];
  await nextBets(arena, 1);
  for (const [event, disturb] of Object.entries(disturbances)) {
    excused.push(
      await during(async () => {
        await disturb();
        await run.says(new RegExp(`The page ${event}.*in view again`, 's'));
      }),
    );
    await nextBets(arena, 2);
  }
  expect((await run.interrupt()).code).toBe(0);

  expect(pageEvents(cwd)).toEqual(['reloaded', 'ready', 'crashed', 'ready', 'closed', 'ready']);
  expect(auditArena(arena.record(), { patterns: ALWAYS_BET, ...spanOf(join(cwd, 'run')), excused }).violations).toEqual(
    [],
  );
  expect((await bot(['replay', 'run', '--verify'], { cwd })).code).toBe(0);
});

test('follows a moved canvas, never clicks a dialog, and pauses a frozen table alone', async ({ serve, live }) => {
  const cwd = await passedWorkspace({ patterns: ALWAYS_BET, maxMinutes: 10 });
  const arena = await serve(GAME);
  const run = await live(cwd, arena.url, '--act');
  await nextBets(arena, 1);

  const moved = await during(async () => {
    await arena.control({ type: 'move', x: 70, y: 45 });
    await run.says(/The page moved.*in view again/s);
  });
  await nextBets(arena, 2);
  const covered = await during(async () => {
    await arena.control({ type: 'dialog', show: true });
    await run.says(/Action \d+: blocked/);
    await sleep(3000);
    await arena.control({ type: 'dialog', show: false });
  });
  await nextBets(arena, 1);
  await until('table 2 to be counting', () =>
    arena.labels(Date.now() - 400, Date.now()).some(({ field, value }) => field === 'table2.timer' && value === '4'),
  );
  await arena.control({ type: 'freeze', table: 2 });
  await run.says(/table2\.paused: stuck/);
  await nextBets(arena, 2);
  const { code, stderr } = await run.interrupt();

  expect(code).toBe(0);
  expect(stderr.match(/table\d\.paused/g)).toEqual(['table2.paused']);
  const record = arena.record();
  expect(record.pageClicks).toEqual([]);
  expect(
    auditArena(record, { patterns: ALWAYS_BET, ...spanOf(join(cwd, 'run')), excused: [moved, covered] }).violations,
  ).toEqual([]);
  expect((await bot(['replay', 'run', '--verify'], { cwd })).code).toBe(0);

  const folder = join(sessionOf(cwd).dir, 'incidents');
  const incidents = readdirSync(folder).map((name) => join(folder, name));
  const pause = incidents.find((dir) =>
    /Table 2: paused/.test(readFileSync(join(dir, 'what-happened.txt'), 'utf8')),
  ) as string;
  expect(existsSync(join(pause, 'picture.png'))).toBe(true);
  expect((await bot(['replay', pause, '--verify'], { cwd })).code).toBe(0);
  const clip = spanOf(pause);
  expect(clip.fromEpochMs).toBeLessThanOrEqual(Math.max(clip.toEpochMs - 60_000, spanOf(join(cwd, 'run')).fromEpochMs));
});
