import { defineConfig } from '@playwright/test';
import { findBrowser, QUIET_BROWSER_FLAGS } from './src/live/browser/find-browser.ts';

export default defineConfig({
  // The games run in real time, so a second browser would steal the time that a bet needs.
  workers: 1,
  timeout: 120_000,
  reporter: 'list',
  forbidOnly: true,
  use: { launchOptions: { executablePath: findBrowser(), args: QUIET_BROWSER_FLAGS } },
  projects: [
    { name: 'quick', testDir: 'test/browser', testMatch: '**/*.spec.ts' },
    { name: 'long', testDir: 'test/long', testMatch: '**/*.spec.ts', timeout: 300_000 },
  ],
});
