import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { chromium, expect, test } from '@playwright/test';
import { startArena } from '../../src/arena/index.ts';
import { findBrowser, QUIET_BROWSER_FLAGS } from '../../src/live/browser/find-browser.ts';
import { bot, scratch, startBot } from '../support/cli.ts';
import { inputsOf, until } from '../support/live.ts';
import { pondProfile } from '../support/pond.ts';

test.skip(process.platform !== 'linux', 'Xvfb is for Linux');

/** The game in a real window on a screen of its own. The bot is told only where it is. */
async function openWindow(url: string) {
  const xvfb = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1000x720x24', '-nolisten', 'tcp']);
  const env = { DISPLAY: `:${String((await once(xvfb.stdout, 'data'))[0]).trim()}` };
  const browser = await chromium.launch({
    executablePath: findBrowser(),
    headless: false,
    args: [
      ...QUIET_BROWSER_FLAGS,
      '--window-position=0,0',
      '--window-size=990,710',
      '--ozone-platform=x11',
      '--disable-gpu',
    ],
    env: { ...process.env, ...env },
  });
  const page = await browser.newPage({ viewport: null });
  await page.goto(url);
  const screen = await page.locator('canvas[data-ready]').evaluate((canvas) => {
    const { x, y, width, height } = canvas.getBoundingClientRect();
    const border = (outerWidth - innerWidth) / 2;
    return [screenX + border + x, screenY + outerHeight - innerHeight - border + y, width, height]
      .map(Math.round)
      .join();
  });
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const xdotool = (...args: string[]) => execFileSync('xdotool', args, { env: { ...process.env, ...env } });
  return {
    env,
    screen,
    processId: String(processInfo.find(({ type }) => type === 'browser')?.id),
    focus: () => xdotool('search', '--onlyvisible', '--name', 'Reelbot Arena', 'windowfocus', '--sync'),
    blur: () => xdotool('search', '--maxdepth', '0', '--name', '', 'windowfocus'),
    quit: () => browser.close(),
    close: () => browser.close().finally(() => xvfb.kill()),
  };
}

test('the fishing bot catches fish in a real window, sends nothing while it lacks the focus, and sees it close', async () => {
  const [cwd, profile] = [scratch(), await pondProfile({ reel: { click: 'bobber' }, searchSeconds: 3 })];
  const arena = await startArena({ game: 'pond', seed: 41, waitSeconds: 4 });
  const window = await openWindow(arena.url);
  window.blur();
  const desktop = ['--screen', window.screen, '--window-title', 'reelbot arena', '--process', window.processId];
  const run = startBot(['live', '--profile', profile, ...desktop, '--act', '--unverified', '--record', 'run'], {
    cwd,
    env: window.env,
  });
  try {
    await until('a key to be held back', () => /Action \d+: blocked/.test(run.output.stderr), 30_000);
    expect(arena.record().casts).toEqual([]);

    window.focus();
    await until('three fish', () => arena.record().totals.caught >= 3);
    await window.quit();
    await until('the end of the process to be seen', () => run.output.stderr.includes('The page crashed'), 10_000);
  } finally {
    run.child.kill('SIGINT');
    const { stderr } = await run.finished;
    if (arena.record().totals.caught < 3) console.error(stderr);
    await window.close();
    await arena.close();
  }

  expect(run.child.exitCode).toBe(0);
  expect(inputsOf(join(cwd, 'run'))).toContainEqual({ kind: 'page', event: 'crashed', ms: expect.any(Number) });
  expect((await bot(['replay', 'run', '--profile', profile, '--verify'], { cwd })).code).toBe(0);
});
