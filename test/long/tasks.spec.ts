import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { scratch } from '../support/cli.ts';
import { startLive } from '../support/live.ts';
import { serveSite } from '../support/site.ts';
import { definitionWith } from '../support/toy-game.ts';

/** Its red square is elsewhere 4 s after each click, when the screencast has been stopped. */
const PAGE = `<body style="margin:0"><canvas id="game" width="320" height="180" style="display:block"></canvas><script>
const context = game.getContext('2d');
function draw(x) {
  for (const [colour, ...box] of [['black', 0, 0, 320, 180], ['red', x, 20, 40, 40]]) {
    context.fillStyle = colour;
    context.fillRect(...box);
  }
}
draw(20);
game.onclick = ({ offsetX }) => report(offsetX) && setTimeout(() => draw(200), 4000);
</script>`;

test('after a rest, a task sees the page as it is then', async () => {
  const [site, cwd] = [await serveSite({ '/': PAGE }), scratch()];
  const tasks = "tasks: { click: { every: '12s', run: (game) => game.click('red') } }";
  renameSync(definitionWith(tasks, { page: { capture: 'screencast' } }), join(cwd, 'profile'));
  const run = await startLive(cwd, site.url, '--act', '--unverified');
  await run.says(/task\.done[\s\S]*task\.done/).finally(run.interrupt);
  site.close();
  expect(site.seen()).toEqual([40, 220]);
  expect(await run.finished).toMatchObject({ code: 0, stderr: expect.not.stringContaining('Alert') });
});

test('a task that times out twice has the page reloaded, and is then done', async () => {
  const hangsOnce = PAGE.replace(
    'draw(20);',
    "draw(sessionStorage.wasLoaded ? 20 : -99); sessionStorage.wasLoaded = 'yes';",
  );
  const [site, cwd] = [await serveSite({ '/': hangsOnce }), scratch()];
  const tasks = "tasks: { click: { every: '1h', run: (game) => game.click('red', { timeoutMs: 1000 }) } }";
  renameSync(definitionWith(tasks), join(cwd, 'profile'));
  const run = await startLive(cwd, site.url, '--act', '--unverified');
  await run.says(/task\.failed[\s\S]*task\.failed[\s\S]*page\.reload[\s\S]*task\.done/).finally(run.interrupt);
  site.close();
  expect([site.seen(), (await run.finished).code]).toEqual([[40], 0]);
});
