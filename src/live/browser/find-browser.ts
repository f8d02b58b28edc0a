import { createRequire } from 'node:module';
import { join } from 'node:path';
import { InputError } from '../../core/errors.ts';
import { findOnPath, isProgram } from '../../files/programs.ts';

/** The browser talks to the game's site and to nobody else. */
export const QUIET_BROWSER_FLAGS: string[] = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  '--disable-sync',
  '--no-first-run',
];

function installedCopies(): string[] {
  const windowsFolders = [process.env.PROGRAMFILES, process.env['PROGRAMFILES(X86)'], process.env.LOCALAPPDATA];
  return [
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    ...['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'].flatMap((program) =>
      windowsFolders.flatMap((folder) => (folder ? join(folder, program) : [])),
    ),
  ];
}

function playwrightCopy(): string[] {
  const { chromium } = createRequire(import.meta.url)('playwright-core') as typeof import('playwright-core');
  return [chromium.executablePath()];
}

/** Looks at CHROME_PATH, then PATH, then the usual install folders, then Playwright's own download. */
export function findBrowser(): string {
  const chosen = process.env.CHROME_PATH;
  if (chosen) {
    if (isProgram(chosen)) return chosen;
    throw new InputError('CHROME_PATH', `${chosen} is not a program`, 'Point it at Chrome or Chromium, or unset it.');
  }
  const found =
    findOnPath('chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge') ??
    installedCopies().find(isProgram) ??
    playwrightCopy().find(isProgram);
  if (found) return found;
  throw new InputError(
    'Chromium',
    'neither it, Chrome nor Edge was found',
    'Install Chrome, or run `sudo apt-get install chromium` or `npx playwright-core install chromium`, or set CHROME_PATH.',
  );
}
