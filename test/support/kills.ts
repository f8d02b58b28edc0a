import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startArena } from '../../src/arena/index.ts';
import { Random } from '../../src/core/random.ts';
import { runGate } from '../../src/gate/gate.ts';
import { sessionOf, spanOf, startLive, tablesWorkspace } from './live.ts';
import { openOwnBrowser } from './own-browser.ts';

/** Rounds so short that history is being written twice a second. */
export const HECTIC_GAME = {
  roundSeconds: 2,
  dealingSeconds: 1.5,
  staggerSeconds: 0.55,
  results: 'BP',
  noticeRate: 0,
  resetRate: 0,
};

/** Checks that every history file parses and holds each round that the log called saved. Returns how many that is. */
export function checkSavedRounds(workspace: string, log: string) {
  const { tables } = sessionOf(workspace);
  assert.equal(tables.length, 6);
  const reported = [...log.matchAll(/Saved table (\d) round (\d+)/g)];
  for (const [line, table, round] of reported) {
    assert.ok(
      tables[Number(table) - 1].rounds.some(({ round_number }) => round_number === Number(round)),
      `lost: ${line}`,
    );
  }
  return reported.length;
}

/** Kills `bot live` at seeded moments, and checks what each run left behind. */
export async function killRepeatedly(kills: number, seed: number) {
  const random = new Random(seed);
  const cwd = tablesWorkspace();
  const arena = await startArena(HECTIC_GAME);
  const browser = await openOwnBrowser(arena.url);
  const totals = { rounds: 0, mostLostMs: 0 };
  try {
    for (let kill = 0; kill < kills; kill++) {
      const run = await startLive(cwd, arena.url, '--cdp', browser.cdp);
      // Half of the kills come right after a round is saved, when the next write is likeliest to be under way.
      if (kill % 2 === 0) await run.says(/Saved table/);
      await sleep(kill % 2 === 0 ? random.between(0, 600) : random.between(1000, 4000));
      const killedAt = Date.now();
      run.child.kill('SIGKILL');
      totals.rounds += checkSavedRounds(cwd, (await run.finished).stderr);

      const report = await runGate([join(cwd, 'run')], { profile: join(cwd, 'profile'), verify: true });
      assert.deepEqual(report.recordings[0].failures, []);
      assert.match(report.recordings[0].warnings[0], /cut short/);
      const lostMs = killedAt - spanOf(join(cwd, 'run')).toEpochMs;
      assert.ok(lostMs < 1000, `kill ${kill + 1} of seed ${seed} lost the last ${lostMs} ms`);
      totals.mostLostMs = Math.max(totals.mostLostMs, lostMs);
      rmSync(join(cwd, 'run'), { recursive: true });
    }
    return totals;
  } finally {
    await browser.close();
    await arena.close();
  }
}
