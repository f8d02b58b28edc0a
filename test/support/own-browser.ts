import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Page } from 'playwright-core';
import { findBrowser, QUIET_BROWSER_FLAGS } from '../../src/live/browser/find-browser.ts';
import { scratch, startBot } from './cli.ts';
import { until } from './live.ts';

/** A browser such as a user would have open, showing `url`, for a bot to attach to at `cdp`. */
export async function openOwnBrowser(url: string) {
  const profile = scratch();
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: findBrowser(),
    args: [...QUIET_BROWSER_FLAGS, '--remote-debugging-port=0'],
    viewport: { width: 1400, height: 800 },
  });
  const [page] = context.pages();
  await page.goto(url);
  const [port] = readFileSync(join(profile, 'DevToolsActivePort'), 'utf8').split('\n');
  return { page, cdp: `http://127.0.0.1:${port}`, close: () => context.close() };
}

/** Records what `play` does in such a browser. The page's dialogs wait for it to answer them. */
export async function recordPlayer(url: string, play: (tab: Page) => Promise<unknown>) {
  const cwd = scratch();
  const { page, cdp, close } = await openOwnBrowser(url);
  page.on('dialog', () => {});
  const run = startBot(['record', '--out', 'rec', '--cdp', cdp], { cwd });
  try {
    await until('the first frame', () => run.output.stderr.includes('Recording.'));
    await sleep(500);
    await play(page);
    await sleep(500);
  } finally {
    run.child.kill('SIGINT');
    await run.finished.then(close);
  }
  return { cwd, dir: join(cwd, 'rec'), ...(await run.finished) };
}
