// npm run soak -- [MINUTES]: plays the arena with a bet due in every round, and watches the bot's memory.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import pidusage from 'pidusage';
import { startArena } from '../../src/arena/index.ts';
import { median } from '../../src/core/statistics.ts';
import { auditArena } from '../support/arena-audit.ts';
import { bot } from '../support/cli.ts';
import { ALWAYS_BET, passedWorkspace, spanOf, startLive } from '../support/live.ts';

const MOST_MB = 400;
const MOST_GROWTH = 1.1;

const [minutes = 30] = process.argv.slice(2).map(Number);
const cwd = await passedWorkspace({ patterns: ALWAYS_BET });
const arena = await startArena({ seed: 30, startingScore: 5000 });
const run = await startLive(cwd, arena.url, '--act', '--duration', String(minutes * 60));

const samplesMb: number[] = [];
const sampler = setInterval(async () => {
  const usage = await pidusage(run.child.pid as number).catch(() => null);
  if (usage) samplesMb.push(Math.round(usage.memory / 1e6));
  if (samplesMb.length % 12 === 0)
    console.log(`minute ${samplesMb.length / 12}: ${samplesMb.at(-1)} MB, ${arena.record().bets.length} bets`);
}, 5000);
const { code, stderr } = await run.finished;
clearInterval(sampler);
pidusage.clear();
const { due, violations } = auditArena(arena.record(), { patterns: ALWAYS_BET, ...spanOf(join(cwd, 'run')) });
await arena.close();

// The first sixth is left out, while the heap finds its size.
const sixth = Math.floor(samplesMb.length / 6);
const [earlyMb, lateMb] = [median(samplesMb.slice(sixth, 2 * sixth)), median(samplesMb.slice(-sixth))];
const peakMb = Math.max(...samplesMb);
const required = due.filter((bet) => bet.required);
console.log(
  stderr
    .split('\n')
    .filter((line) => /Alert|not placed|Stopped|failed|expired/.test(line))
    .join('\n'),
);
console.log(
  `${required.filter(({ placed }) => placed).length} of ${required.length} due bets placed, ${violations.length} violations`,
);
console.log(`Memory: ${earlyMb} MB in the second sixth, ${lateMb} MB in the last, ${peakMb} MB at most`);

assert.equal(code, 0, stderr);
assert.ok(required.length > 0, 'no bet was due');
assert.deepEqual(violations, []);
assert.ok(peakMb < MOST_MB && lateMb <= earlyMb * MOST_GROWTH, 'memory is too high, or is growing');
assert.equal((await bot(['replay', 'run', '--verify'], { cwd })).code, 0, 'the recording does not verify');
console.log('The recording verifies.');
