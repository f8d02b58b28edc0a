// npm run soak:week -- [DAYS] [SEED]: the bundled script plays the idle game on a virtual clock, under faults.
import assert from 'node:assert/strict';
import { playIdleDays } from '../support/idle.ts';

const [days = 7, seed = 1] = process.argv.slice(2).map(Number);
const startedMs = performance.now();
const { record, faults, frames, stateBytes, alerts } = await playIdleDays(days, seed);
const { gifts, harvests, gems, bought, offers, mistakes } = record;
const cpuSeconds = (process.cpuUsage().user + process.cpuUsage().system) / 1e6;
console.log(
  `${days} days took ${((performance.now() - startedMs) / 1000).toFixed(0)} s, ${cpuSeconds.toFixed(0)} s of CPU and ${frames} frames`,
);
console.log(`${faults.lost} lost clicks, ${faults.reloads} reloads, ${faults.restarts} restarts, ${offers} pop-ups`);
console.log(`Gifts on days ${gifts}; ${harvests} harvests, ${gems} gems, ${bought.length} purchases`);
console.log(`The largest state between tasks, by day: ${stateBytes.join(', ')} bytes`);
console.log([`${alerts.length} alerts`, ...alerts].join('\n  '));

assert.deepEqual(mistakes, []);
assert.deepEqual(gifts, [...Array(days).keys()]);
assert.ok(bought.length > 0 && Math.max(...stateBytes) < 2 * Math.min(...stateBytes));
