// What the arena's page takes from the machine that a bot shares with it.

import { type Browser, chromium } from 'playwright-core';
import { ARENA_PAGE } from '../src/arena/game.ts';
import { startArena, type Variant } from '../src/arena/index.ts';
import { findBrowser, QUIET_BROWSER_FLAGS } from '../src/live/browser/find-browser.ts';
import { sized } from '../test/support/size.ts';
import { type Measurement, summarise } from './measure.ts';

const SAMPLES = sized(8, 1);
const SAMPLE_MS = sized(1000, 100);

async function measurePage(browser: Browser, skin: string, ...variants: Variant[]): Promise<Measurement> {
  const arena = await startArena({ skin });
  const devtools = await browser.newBrowserCDPSession();
  const cpuSeconds = async (): Promise<number> => {
    const { processInfo } = await devtools.send('SystemInfo.getProcessInfo');
    return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  };
  const page = await browser.newPage({ viewport: ARENA_PAGE.viewport });
  await page.goto(arena.urlFor(...variants));
  await page.waitForSelector('canvas[data-ready]');
  await page.waitForTimeout(2 * SAMPLE_MS);
  const shares: number[] = [];
  while (shares.length < SAMPLES) {
    const [before, startedMs] = [await cpuSeconds(), performance.now()];
    await page.waitForTimeout(SAMPLE_MS);
    shares.push((100 * 1000 * ((await cpuSeconds()) - before)) / (performance.now() - startedMs));
  }
  await page.close();
  await arena.close();
  return summarise(`Arena page, ${[skin, ...variants].join(' in ')}`, '% of a core', shares, 'all browser processes');
}

export async function run(): Promise<Measurement[]> {
  const browser = await chromium.launch({ executablePath: findBrowser(), args: QUIET_BROWSER_FLAGS });
  try {
    return [
      await measurePage(browser, 'classic'),
      await measurePage(browser, 'glass'),
      await measurePage(browser, 'classic', 'webgl'),
    ];
  } finally {
    await browser.close();
  }
}
