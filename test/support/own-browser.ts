import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { findBrowser, QUIET_BROWSER_FLAGS } from '../../src/live/browser/find-browser.ts';
import { scratch } from './cli.ts';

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
