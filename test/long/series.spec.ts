import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { parse } from 'csv-parse/sync';
import { test } from '../support/arena-fixture.ts';
import { ROOT, scratch, startBot } from '../support/cli.ts';
import { editProfile, sessionOf } from '../support/live.ts';
import { openOwnBrowser } from '../support/own-browser.ts';

test('a script starts each match, and the monitor beside it fills one table', async ({ serve }) => {
  const cwd = scratch();
  cpSync(join(ROOT, 'templates/monitor'), join(cwd, 'profile'), { recursive: true });
  editProfile(cwd, { stuckAfterMs: 60_000, stopAfterGames: 2 });
  const arena = await serve({ game: 'siege', seed: 40, endings: 'DV', playSeconds: 3, waits: true });
  const { cdp, close } = await openOwnBrowser(arena.url);
  const page = ['--cdp', cdp, '--url', arena.url, '--headless', '--duration', '150'];
  const script = startBot(
    ['live', '--profile', join(ROOT, 'templates/next-match'), '--act', '--unverified', '--data', 'clicks', ...page],
    { cwd },
  );
  try {
    const { code, stderr } = await startBot(['live', '--profile', 'profile', ...page], { cwd }).finished;
    const table = join(sessionOf(cwd).dir, 'games/games.csv');
    expect([code, existsSync(table)], stderr + script.output.stderr).toEqual([0, true]);
    const rows = parse(readFileSync(table), { columns: true, cast: true, bom: true });
    expect(rows).toMatchObject(
      arena
        .record()
        .battles.slice(0, 2)
        .map(({ outcome, stats }) => ({ outcome, ...stats })),
    );
    expect(rows).toHaveLength(2);
  } finally {
    script.child.kill('SIGINT');
    await script.finished;
    await close();
  }
});
