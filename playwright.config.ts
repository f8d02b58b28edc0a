import { defineConfig } from '@playwright/test';
import { findBrowser, QUIET_BROWSER_FLAGS } from './src/live/browser/find-browser.ts';
import './test/support/kits.ts';

/** Nothing in these must happen in time, so two may run at once. */
const UNHURRIED = /(install|pages|ui-(calibrate|editing|recordings|truth))\.spec\.ts$/;

export default defineConfig({
  workers: 2,
  timeout: 120_000,
  reporter: 'list',
  forbidOnly: true,
  use: { launchOptions: { executablePath: findBrowser(), args: QUIET_BROWSER_FLAGS } },
  projects: [
    // The games run in real time, so a second browser would steal the time that a bet needs.
    { name: 'quick', testDir: 'test/browser', workers: 1 },
    { name: 'long', testDir: 'test/long', testIgnore: UNHURRIED, timeout: 300_000, workers: 1 },
    { name: 'unhurried', testDir: 'test/long', testMatch: UNHURRIED, timeout: 300_000 },
  ],
});
