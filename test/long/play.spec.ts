import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { profileFor } from '../../src/arena/index.ts';
import { auditArena } from '../support/arena-audit.ts';
import { QUICK_GAME, test } from '../support/arena-fixture.ts';
import { bot, ROOT } from '../support/cli.ts';
import {
  ALWAYS_BET,
  editProfile,
  labelFrom,
  passedWorkspace,
  sessionOf,
  spanOf,
  tablesWorkspace,
  until,
} from '../support/live.ts';

const GAME = { ...QUICK_GAME, results: ['BBP', 'PBB', 'BPBT', 'PPB', 'BP', 'PBPB'] };

for (const { variant, page } of [
  { variant: 'iframe', page: { canvas: 'canvas', viewport: { width: 1400, height: 800 }, deviceScale: 1.25 } },
  { variant: 'webgl', page: {} },
] as const) {
  test(`places every due bet in the ${variant} page, and its recording repeats the run`, async ({ serve, live }) => {
    const cwd = await passedWorkspace({ patterns: ALWAYS_BET, page });
    const arena = await serve(GAME);
    const { code, stderr } = await (await live(cwd, arena.urlFor(variant), '--act', '--duration', '72')).finished;
    expect(code).toBe(0);
    expect(stderr).toContain('Capturing by readback');

    const record = arena.record();
    const { due, violations } = auditArena(record, { patterns: ALWAYS_BET, ...spanOf(join(cwd, 'run')) });
    expect(violations).toEqual([]);
    expect(new Set(due.filter(({ placed }) => placed).map(({ table }) => table)).size).toBe(6);
    expect(record.clicks.filter(({ timer }) => (timer ?? 0) <= 6)).toEqual([]);
    const savedAsPlaced = sessionOf(cwd).tables.flatMap(({ rounds }) => rounds.filter(({ placed }) => placed));
    expect(savedAsPlaced).toHaveLength(record.bets.length);

    labelFrom(arena, join(cwd, 'run'));
    const first = await bot(['replay', 'run', '--verify', '--trace', 'a.jsonl', '--json'], { cwd });
    expect(first.code, first.stdout).toBe(0);
    const { score } = JSON.parse(first.stdout).recordings[0];
    expect(score.events.map(({ missed, falseAlarms }) => missed + falseAlarms)).toEqual([0, 0, 0, 0, 0, 0]);
    await bot(['replay', 'run', '--trace', 'b.jsonl'], { cwd });
    expect(readFileSync(join(cwd, 'a.jsonl')).equals(readFileSync(join(cwd, 'b.jsonl')))).toBe(true);

    editProfile(cwd, { thresholds: { confirmChange: 200 } });
    const changed = await bot(['replay', 'run', '--verify'], { cwd });
    expect(changed.code).toBe(1);
    expect(changed.stdout).toMatch(
      /step \d+, at \d+ ms, differs in table\d\.confirm: it was "yes" live and is null now/,
    );
  });
}

test('Ctrl-C cancels the open choice and closes its files', async ({ serve, live }) => {
  // The button never looks like this, so the choice stays open for as long as the test needs.
  const neverConfirms = { confirmTemplate: 'other.png', timing: { buttonWaitMs: 4000 } };
  const cwd = tablesWorkspace({ patterns: ALWAYS_BET, maxMinutes: 10, ...neverConfirms });
  cpSync(join(ROOT, 'templates/fishing/bobber.png'), join(cwd, 'profile/other.png'));
  const arena = await serve({ ...QUICK_GAME, results: 'BP' });
  const run = await live(cwd, arena.url, '--act', '--unverified');
  // A stop drops a click that has yet to be sent, so this waits for its result.
  const journal = join(cwd, 'run/journal.jsonl');
  await until(
    'a side to be chosen',
    () => /choose\)/.test(run.output.stderr) && readFileSync(journal, 'utf8').includes('"actionResult"'),
  );
  const { code, stderr } = await run.interrupt();

  expect(code).toBe(0);
  expect(stderr).toContain('Stopped: it was interrupted');
  await until('the arena to hear of the cancel', () => arena.record().clicks.length >= 2, 5000);
  expect(arena.record().clicks.map(({ hit }) => hit)).toEqual([expect.stringMatching(/blue|red/), 'cancel']);
  expect(readFileSync(journal, 'utf8')).toMatch(/"name":"stop".*cancel/s);
  const replay = await bot(['replay', 'run', '--verify'], { cwd });
  expect(replay).toMatchObject({ code: 0, stderr: '' });
});

test('stops at the target score, and bets no more', async ({ serve, live }) => {
  const cwd = await passedWorkspace({ patterns: 'BBB-B', targetScore: 1001 });
  const arena = await serve({ ...QUICK_GAME, results: 'B', startingScore: 1000 });
  const { code, stderr } = await (await live(cwd, arena.url, '--act', '--duration', '120')).finished;

  expect(code).toBe(0);
  expect(stderr).toMatch(/Stopped: .*target of 1001/);
  const { bets, startedAtEpochMs } = arena.record();
  const reached = arena
    .labels(startedAtEpochMs, Date.now())
    .find(({ field, value }) => field === 'scoreboard' && Number(value) > 1000);
  expect(bets.length).toBeGreaterThan(0);
  // A confirm that was already on its way may land just after the score changes.
  expect(bets.filter(({ ms }) => ms > (reached?.fromMs ?? 0) + 1000)).toEqual([]);
  expect((await bot(['replay', 'run', '--verify'], { cwd })).code).toBe(0);
});

test('plays one-click strips through a lobby, a reload and a pop-up', async ({ serve, live }) => {
  const game = { ...GAME, wide: true, oneClick: true, lobby: true, askEverySeconds: 52 };
  const { layout, tables, popUps } = profileFor(game);
  const cwd = tablesWorkspace({ layout, tables, popUps, patterns: ALWAYS_BET, betsCloseAt: 3, maxMinutes: 10 });
  const arena = await serve(game);
  const run = await live(cwd, arena.url, '--act', '--unverified');
  const lifted = (name: string) =>
    arena.record().clicks.filter(({ curtain, accepted }) => curtain === name && accepted);
  await until('the lobby to be passed', () => lifted('lobby').length === 1);
  await arena.control({ type: 'reload' });
  await until('the pop-up to be answered', () => lifted('question').length === 1);
  const before = arena.record().bets.length;
  await until('bets after the pop-up', () => arena.record().bets.length >= before + 3);
  await sleep(1500);
  expect((await run.interrupt()).code).toBe(0);

  const { bets, clicks } = arena.record();
  expect(lifted('lobby')).toHaveLength(2);
  expect(clicks.filter(({ curtain, hit, timer }) => !curtain && (!hit || timer <= 3))).toEqual([]);
  expect(new Set(bets.map(({ table, round }) => `${table} ${round}`)).size).toBe(bets.length);
  const saved = sessionOf(cwd).tables.flatMap(({ rounds }) => rounds);
  const [placed, perhaps] = ['placed', 'maybe_placed'].map((key) => saved.filter((round) => round[key]).length);
  expect(placed).toBeGreaterThan(bets.length / 2);
  expect([placed <= bets.length, placed + perhaps >= bets.length]).toEqual([true, true]);
  expect((await bot(['replay', 'run', '--verify'], { cwd })).code).toBe(0);
});
