import type { CDPSession } from 'playwright-core';
import { sleep } from '../time-limit.ts';

const FINISH_LIMIT_MS = 10_000;
const FINISH_CHECK_MS = 50;

/**
 * Has the browser save downloads as it usually does, where Playwright would delete them as it closes. Returns the
 * function that waits for those under way.
 */
export async function keepDownloads(
  browser: CDPSession,
  onNote: (message: string) => void,
): Promise<() => Promise<void>> {
  const underWay = new Map<string, string>();
  browser.on('Browser.downloadWillBegin', ({ guid, suggestedFilename }) => underWay.set(guid, suggestedFilename));
  browser.on('Browser.downloadProgress', ({ guid, state, filePath }) => {
    const name = underWay.get(guid);
    if (state === 'inProgress' || !underWay.delete(guid)) return;
    onNote(state === 'completed' ? `Downloaded ${filePath ?? name}` : `The download of ${name} was cancelled.`);
  });
  await browser.send('Browser.setDownloadBehavior', { behavior: 'default', eventsEnabled: true });
  return async () => {
    for (const endAt = performance.now() + FINISH_LIMIT_MS; underWay.size > 0 && performance.now() < endAt; )
      await sleep(FINISH_CHECK_MS);
    for (const name of underWay.values()) onNote(`The download of ${name} had not finished, and is lost.`);
    underWay.clear();
  };
}
