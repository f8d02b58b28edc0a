import { defineConfig } from '@playwright/test';
import { findBrowser, QUIET_BROWSER_FLAGS } from './src/live/browser/find-browser.ts';
import './test/support/kits.ts';
import { useLeanBrowser } from './test/support/lean-browser.ts';

useLeanBrowser();

/** These mostly wait for a game that runs in real time. They run three at once, with no heavy test beside them to slow the game. */
const REAL_TIME = /\/(durability|fishing|monitor|play|recovery|series|watch)\.spec\.ts$/;

export default defineConfig({
  workers: 3,
  timeout: 120_000,
  reporter: 'list',
  forbidOnly: true,
  use: { launchOptions: { executablePath: findBrowser(), args: QUIET_BROWSER_FLAGS } },
  projects: [
    { name: 'quick', testDir: 'test/browser', workers: 2, fullyParallel: true },
    { name: 'long', testDir: 'test/long', testIgnore: REAL_TIME, timeout: 300_000, workers: 2 },
    { name: 'real-time', testDir: 'test/long', testMatch: REAL_TIME, timeout: 300_000, fullyParallel: true },
  ],
});
