// What a script costs between its tasks, and how fast it taps by the page's own count. The page never stops moving.
import assert from 'node:assert/strict';
import { readdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pidusage from 'pidusage';
import { scratch } from '../test/support/cli.ts';
import { startLive } from '../test/support/live.ts';
import { serveSite } from '../test/support/site.ts';
import { sized } from '../test/support/size.ts';
import { definitionWith } from '../test/support/toy-game.ts';
import { compare, type Finding, summarise } from './measure.ts';

const [TAPS, SETTLING_MS, SPANS, SPAN_MS] = sized([400, 12_000, 4, 10_000], [10, 0, 1, 500]);
const SCRIPT = `tasks: { tap: { every: '1h', run: (game) => game.tap('red', { times: ${TAPS} }) } }`;
const PAGE = `<body style="margin:0"><canvas id="game" width="320" height="180" style="display:block"></canvas><script>
const [context, taps] = [game.getContext('2d'), []];
game.onclick = () => taps.push(performance.now()) === ${TAPS} && report(taps);
(function draw(ms) {
  for (const [colour, ...box] of [['black', 0, 0, 320, 180], ['red', 20, 20, 60, 60], ['blue', (ms / 10) % 300, 150, 20, 20]]) {
    context.fillStyle = colour;
    context.fillRect(...box);
  }
  requestAnimationFrame(draw);
})(0);
</script>`;

const bytesIn = (dir: string): number =>
  readdirSync(dir, { recursive: true }).reduce((sum, name) => sum + statSync(join(dir, String(name))).size, 0);

async function measure(capture: string): Promise<Finding[]> {
  const [site, cwd] = [await serveSite({ '/': PAGE }), scratch()];
  renameSync(definitionWith(SCRIPT, { page: { capture } }), join(cwd, 'profile'));
  const run = await startLive(cwd, site.url, '--act', '--unverified');
  try {
    await run.says(/task\.done/);
    await sleep(SETTLING_MS);
    const written = (): number => bytesIn(join(cwd, 'data')) + bytesIn(join(cwd, 'run'));
    const [pid, bytesBefore, shares] = [run.child.pid as number, written(), [] as number[]];
    await pidusage(pid);
    while (shares.length < SPANS) shares.push((await sleep(SPAN_MS).then(() => pidusage(pid))).cpu);
    const [taps]: number[][] = site.seen();
    assert.equal(taps?.length, TAPS);
    const rate = (1000 * (TAPS - 1)) / (taps[TAPS - 1] - taps[0]);
    const idle = summarise(`Node between tasks, with ${capture}`, '% of a core', shares);
    return [
      idle,
      compare(idle.name, idle.median, '% of a core', { atMost: 2 }),
      summarise('What it writes meanwhile', 'bytes/s', [(1000 * (written() - bytesBefore)) / (SPANS * SPAN_MS)]),
      compare(`${TAPS} taps, with ${capture}`, rate, "a second, by the page's count", { atLeast: 19 }),
    ];
  } finally {
    pidusage.clear();
    await run.interrupt();
    site.close();
  }
}

export const run = async (): Promise<Finding[]> => [
  ...(await measure('screencast')),
  ...(await sized(
    () => measure('readback'),
    () => [],
  )()),
];
