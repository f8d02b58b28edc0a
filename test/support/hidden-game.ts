// A bot that clicks on and on at a game in a user's own browser, which is then put out of sight. Linux only.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findBrowser, QUIET_BROWSER_FLAGS } from '../../src/live/browser/find-browser.ts';
import { scratch, startBot } from './cli.ts';
import { until } from './live.ts';
import { click, puppetWorkspace } from './puppet.ts';
import { paintedCanvas, serveSite } from './site.ts';
import { openVirtualScreen } from './virtual-screen.ts';

/** How long the browser may take to put a hidden tab to rest. */
const SETTLE_MS = 1500;

/** It moves only in animation frames, and reports how many it has had by each click. */
const GAME = `<title>Painter</title>${paintedCanvas()}<script>let frames = 0;
  (function draw() {
    with (game.getContext('2d')) { fillStyle = 'rgb(' + (++frames % 256) + ',0,0)'; fillRect(0, 0, 400, 300); }
    requestAnimationFrame(draw);
  })();
  report('loaded'); game.onclick = () => report({ frames, ms: performance.now() });</script>`;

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

/** For each way of hiding the game, what it reported at `clickCount` clicks in a row. */
export async function playHidden(clickCount: number) {
  const page = await serveSite({ '/': GAME });
  const screen = await openVirtualScreen('1200x900', { managed: true });
  const browser = await startPlainBrowser(page.url, screen.env);
  const hiders = {
    async 'a background tab'() {
      await fetch(`${browser.cdp}/json/new?about:blank`, { method: 'PUT' });
      screen.xdotool('search', '--sync', '--onlyvisible', '--name', '^about:blank');
    },
    'a minimised window': () =>
      screen.xdotool('search', '--onlyvisible', '--name', '^about:blank', 'windowminimize', '--sync'),
  };
  const cwd = puppetWorkspace({ turns: [[click()]], loops: true });
  const spells: { place: string; clicks: { frames: number; ms: number }[] }[] = [];
  try {
    await until('the page', () => page.seen().length > 0);
    const acting = ['live', '--profile', 'profile', '--act', '--unverified', '--record', 'run'];
    const run = startBot([...acting, '--cdp', browser.cdp], { cwd });
    try {
      await until('a first click', () => page.seen().length > 1);
      for (const [place, hide] of Object.entries(hiders)) {
        await hide();
        await sleep(SETTLE_MS);
        const from = page.seen().length;
        await until(`${clickCount} clicks in ${place}`, () => page.seen().length >= from + clickCount);
        spells.push({ place, clicks: page.seen().slice(from, from + clickCount) });
      }
    } finally {
      run.child.kill('SIGINT');
      await run.finished;
    }
    return { spells, stderr: run.output.stderr, recording: join(cwd, 'run') };
  } finally {
    await browser.close();
    screen.close();
    page.close();
  }
}
