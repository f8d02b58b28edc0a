import { defineConfig } from '@playwright/test';
import { findBrowser, QUIET_BROWSER_FLAGS } from './src/live/browser/find-browser.ts';
import './test/support/kits.ts';

/** These keep up with a game in real time, or need both cores to meet their time limits, so each runs alone. */
const HURRIED = /\/(fishing|monitor|play|script|series|ui-journey)\.spec\.ts$/;

export default defineConfig({
  workers: 2,
  timeout: 120_000,
  reporter: 'list',
  forbidOnly: true,
  use: { launchOptions: { executablePath: findBrowser(), args: QUIET_BROWSER_FLAGS } },
  projects: [
    { name: 'quick', testDir: 'test/browser' },
    { name: 'long', testDir: 'test/long', testIgnore: HURRIED, timeout: 300_000 },
    { name: 'hurried', testDir: 'test/long', testMatch: HURRIED, timeout: 300_000, workers: 1 },
  ],
});
