import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { bot } from '../support/cli.ts';
import { playHidden } from '../support/hidden-game.ts';
import { until } from '../support/live.ts';
import { click, coloursOf, puppetWorkspace, resultsOf, test } from '../support/puppet.ts';
import { INPUT_LOG, paintedCanvas, withReporter } from '../support/site.ts';
import { openVirtualScreen } from '../support/virtual-screen.ts';

test.skip(process.platform !== 'linux', 'Xvfb is for Linux');

test('a game goes on being seen and played in a background tab, and in a minimised window', async () => {
  const { spells, stderr, recording } = await playHidden(10);
  expect(spells).toHaveLength(2);
  // A tab at rest would show the same frame to one click after another.
  for (const { place, clicks } of spells)
    expect(new Set(clicks.map(({ frames }) => frames)).size, place).toBeGreaterThan(7);
  expect(stderr).not.toContain('Alert');
  const lastFrames = (await coloursOf(recording)).slice(-10);
  expect(new Set(lastFrames.map(String)).size).toBeGreaterThan(7);
});

test('page.setup logs in, and again after a logout, while no click or password goes astray', async ({ site, play }) => {
  let session = 0;
  const login = `<form action="/login"><input name="word" type="password"><button>Log in</button></form>
    <script>onclick = ({ target }) => target.matches('button') || report('stray');</script>`;
  const game = `${paintedCanvas()}${INPUT_LOG}
    <button id="cookies" style="position:fixed;inset:0" onclick="this.remove()">Accept</button>
    <script>setInterval(async () => (await fetch('/session')).ok || location.reload(), 300);</script>`;
  const isIn = ({ headers }) => session > 0 && headers.cookie === `session=${session}`;
  const page = await site({
    '/': (request, response) => response.end(withReporter(isIn(request) ? game : login)),
    '/session': (request, response) => response.writeHead(isIn(request) ? 200 : 401).end(),
    '/login': ({ url }, response) => {
      if (url?.endsWith('word=sesame')) response.setHeader('set-cookie', `session=${++session}`);
      response.writeHead(302, { location: '/' }).end();
    },
  });
  const setup = `export default async function (page) {
    if (await page.isVisible('[name=word]')) {
      await page.fill('[name=word]', process.env.WORD);
      await page.click('button');
    } else await page.click('#cookies');
  }`;
  const cwd = puppetWorkspace({ page: { setup: 'setup.ts' }, turns: [[click()]], loops: true }, { 'setup.ts': setup });
  const screen = await openVirtualScreen('1500x1000');
  try {
    const run = play(cwd, ['--url', page.url], { ...screen.env, WORD: 'sesame' });
    await until('clicks', () => page.seen().length >= 3);
    session++;
    await run.says(/The page reloaded.*in view again/s);
    const before = page.seen().length;
    await until('clicks after the second login', () => page.seen().length >= before + 3);
    run.child.kill('SIGINT');
    expect((await run.finished).code).toBe(0);
  } finally {
    screen.close();
  }
  expect([session, new Set(page.seen())]).toEqual([3, new Set(['click 200,150'])]);
  expect(resultsOf(cwd).filter(({ status, reason }) => status !== 'done' && !reason)).toEqual([]);
  expect(readFileSync(join(cwd, 'run/journal.jsonl'), 'utf8')).not.toMatch(/sesame|userKey|userClick/);
  expect((await bot(['replay', 'run', '--verify'], { cwd })).code).toBe(0);
});

test('a logout with no setup raises an alert, and the login page is never played', async ({ site, play }) => {
  const page = await site({
    '/': `${paintedCanvas()}<script>game.onclick = () => setTimeout(() => (location = '/login'), 200);</script>`,
    '/login': `<input type="password">${'<p>News</p>'.repeat(20)}<script>onclick = () => report('stray');</script>`,
  });
  const run = play(puppetWorkspace({ turns: [[click()]], loops: true }), ['--url', page.url, '--headless']);
  await run.says(/Alert: The game has gone from its page: it asks for a password/);
  expect(page.seen()).toEqual([]);
});
