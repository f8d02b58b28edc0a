import { type BrowserContext, chromium } from 'playwright-core';
import { describeError, InputError } from '../core/errors.ts';
import { findBrowser, QUIET_BROWSER_FLAGS } from '../live/browser/find-browser.ts';
import { withSandboxIfAllowed } from '../live/browser/session.ts';

/** Opens the UI in a window with no tabs or address bar. Returns the function that closes it. */
export async function openWindow(
  url: string,
  onClosed: () => void,
  onNote: (message: string) => void,
): Promise<() => Promise<void>> {
  const executablePath = findBrowser();
  const start = (chromiumSandbox: boolean): Promise<BrowserContext> =>
    chromium.launchPersistentContext('', {
      executablePath,
      chromiumSandbox,
      headless: false,
      viewport: null,
      colorScheme: null,
      // The address is given afterwards, since anyone on the machine can read a command line and it holds the token.
      args: [...QUIET_BROWSER_FLAGS, '--app=data:text/html,', '--window-size=1440,900'],
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
  const context = await withSandboxIfAllowed(start, onNote).catch((error) => {
    const cause = /X ?server|DISPLAY/i.test(String(error)) ? 'there is no display' : describeError(error);
    throw new InputError(
      '--window',
      `no window could be opened: ${cause}`,
      'Leave the flag out, and open the address in a browser.',
    );
  });
  const page = context.pages()[0] ?? (await context.waitForEvent('page'));
  page.on('close', onClosed);
  // The user may close the window before the page has loaded.
  await page.goto(url, { waitUntil: 'commit' });
  return () => {
    page.off('close', onClosed);
    return context.close();
  };
}
