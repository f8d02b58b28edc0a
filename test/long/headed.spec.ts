import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { findBrowser, QUIET_BROWSER_FLAGS } from '../../src/live/browser/find-browser.ts';
import { bot, scratch } from '../support/cli.ts';
import { until } from '../support/live.ts';
import { click, coloursOf, puppetWorkspace, resultsOf, test } from '../support/puppet.ts';
import { INPUT_LOG, paintedCanvas, withReporter } from '../support/site.ts';
import { openVirtualScreen } from '../support/virtual-screen.ts';

test.skip(process.platform !== 'linux', 'Xvfb is for Linux');

/** A browser as a user starts it. Playwright's own would keep its tabs awake. */
async function startPlainBrowser(url: string, env: object) {
  const profile = scratch();
  const flags = [...QUIET_BROWSER_FLAGS, `--user-data-dir=${profile}`, '--remote-debugging-port=0'];
  if (process.getuid?.() === 0) flags.push('--no-sandbox');
  const browser = spawn(findBrowser(), [...flags, url], { env: { ...process.env, ...env }, stdio: 'ignore' });
  const portFile = join(profile, 'DevToolsActivePort');
  await until('the browser', () => existsSync(portFile) && readFileSync(portFile, 'utf8').includes('\n'));
  const cdp = `http://127.0.0.1:${readFileSync(portFile, 'utf8').split('\n')[0]}`;
  return { cdp, close: () => browser.kill() && once(browser, 'exit') };
}

test('a game goes on being seen and played in a background tab, and in a minimised window', async ({ site, play }) => {
  // The game moves only in animation frames, and reports how many it has had by each click.
  const page = await site(`<title>Painter</title>${paintedCanvas()}<script>let frames = 0;
    (function draw() {
      with (game.getContext('2d')) { fillStyle = 'rgb(' + (++frames % 256) + ',0,0)'; fillRect(0, 0, 400, 300); }
      requestAnimationFrame(draw);
    })();
    report('loaded'); game.onclick = () => report(frames);</script>`);
  const screen = await openVirtualScreen('1200x900', { managed: true });
  const browser = await startPlainBrowser(page.url, screen.env);
  try {
    await until('the page', () => page.seen().length > 0);
    const cwd = puppetWorkspace({ turns: [[click()]], loops: true });
    const run = play(cwd, ['--cdp', browser.cdp]);
    await until('a first click', () => page.seen().length > 1);
    const hiders = [
      async () => {
        await fetch(`${browser.cdp}/json/new?about:blank`, { method: 'PUT' });
        screen.xdotool('search', '--sync', '--onlyvisible', '--name', '^about:blank');
      },
      () => screen.xdotool('search', '--onlyvisible', '--name', '^about:blank', 'windowminimize', '--sync'),
    ];
    for (const hide of hiders) {
      await hide();
      await sleep(1500);
      const [from, startedAt] = [page.seen().length, Date.now()];
      await until('ten more clicks', () => page.seen().length > from + 10);
      // A tab at rest gets one frame a second.
      const frames = page.seen()[from + 10] - page.seen()[from];
      expect(frames).toBeGreaterThan((5 * (Date.now() - startedAt)) / 1000);
    }
    run.child.kill('SIGINT');
    expect((await run.finished).stderr).not.toContain('Alert');
    const lastFrames = (await coloursOf(join(cwd, 'run'))).slice(-10);
    expect(new Set(lastFrames.map(String)).size).toBeGreaterThan(7);
  } finally {
    await browser.close();
    screen.close();
  }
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
