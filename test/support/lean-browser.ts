import { join } from 'node:path';
import { findBrowser } from '../../src/live/browser/find-browser.ts';
import { ROOT } from './cli.ts';

/** Has this process, and all that it starts, open the browser through `lean-browser.sh`. */
export function useLeanBrowser(): void {
  if (process.platform !== 'linux') return;
  process.env.REAL_BROWSER ??= findBrowser();
  process.env.CHROME_PATH = join(ROOT, 'test/support/lean-browser.sh');
}
