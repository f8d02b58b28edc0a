// npm run soak:tasks -- [MINUTES]: the bundled script plays the idle game live, through a reload and a killed browser.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pidusage from 'pidusage';
import { startArena } from '../../src/arena/index.ts';
import { median } from '../../src/core/statistics.ts';
import { recordingBytes } from '../../src/recording/manifest.ts';
import { bot, scratch } from '../support/cli.ts';
import { IDLE_PROFILE } from '../support/idle.ts';
import { startLive, until } from '../support/live.ts';

const MOST_GROWTH = 1.1;

const [minutes = 45] = process.argv.slice(2).map(Number);
const cwd = scratch();
cpSync(IDLE_PROFILE, join(cwd, 'profile'), { recursive: true });
const arena = await startArena({ game: 'idle', offerEvery: 420 });
const run = await startLive(cwd, arena.url, '--act', '--unverified', '--duration', String(minutes * 60));
run.child.stderr.pipe(process.stdout);

const samples: { mb: number; cpu: number }[] = [];
const sampler = setInterval(async () => {
  const usage = await pidusage(run.child.pid as number).catch(() => null);
  if (usage) samples.push({ mb: Math.round(usage.memory / 1e6), cpu: usage.cpu });
}, 10_000);

await until('a tap', () => arena.record().taps > 5);
await arena.control({ type: 'reload' });
await sleep(minutes * 20_000);
const children = execFileSync('ps', ['-o', 'pid=,args=', '--ppid', String(run.child.pid)], { encoding: 'utf8' });
const browser = children.split('\n').find((line) => line.includes('--user-data-dir'));
process.kill(Number.parseInt(String(browser), 10), 'SIGKILL');
const harvestsBefore = arena.record().harvests;

const { code, stderr } = await run.finished;
clearInterval(sampler);
pidusage.clear();
const { gifts, harvests, gems, bought, offers, mistakes } = arena.record();
await arena.close();

const sixth = Math.floor(samples.length / 6);
const [earlyMb, lateMb] = [samples.slice(sixth, 2 * sixth), samples.slice(-sixth)].map((part) =>
  median(part.map(({ mb }) => mb)),
);
console.log(`${gifts.length} gift, ${harvests} harvests, ${gems} gems, ${bought.length} purchase, ${offers} pop-ups`);
console.log(`Memory: ${earlyMb} MB in the second sixth, ${lateMb} MB in the last`);
console.log(`Node's median CPU: ${median(samples.map(({ cpu }) => cpu)).toFixed(1)}% of a core`);
console.log(`The recording has ${Math.round(recordingBytes(join(cwd, 'run')) / 1000)} kB`);

assert.equal(code, 0);
assert.match(stderr, /task\.restarted[\s\S]*The page (closed|crashed)/);
assert.deepEqual([gifts, mistakes], [[0], []]);
assert.ok(minutes < 20 || harvests > harvestsBefore, 'it did not play on in the new browser');
assert.ok(lateMb <= earlyMb * MOST_GROWTH, 'memory is growing');
assert.equal((await bot(['replay', 'run', '--verify'], { cwd })).code, 0, 'the recording does not verify');
console.log('The recording verifies.');
