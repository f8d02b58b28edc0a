import type { Page } from 'playwright-core';
import { withinTime } from '../time-limit.ts';

const SCREENCAST_QUALITY = 95;
const FIRST_FRAME_LIMIT_MS = 3000;
const SCREENSHOT_LIMIT_MS = 4000;
/** A change may be this far along its way to us even when no frame has come. */
const LEAST_SCREENCAST_LAG_MS = 60;
/** How long after a change, and after no change, a silent screencast is asked for the picture again. */
const ASK_AGAIN_MS = { changed: 300, still: 2000 };
const SILENCE_LIMIT_MS = 6000;
/** A screencast that nobody has looked at for this long is stopped, as each of its frames costs CPU. */
const UNWANTED_MS = 3000;

/** An encoded picture of the whole viewport. */
interface EncodedView {
  bytes: Buffer;
  takenAt: number;
}

export interface ScreenSource {
  latest(): Promise<EncodedView>;
  close(): Promise<void>;
}

export async function screenshots(page: Page): Promise<ScreenSource> {
  const session = await page.context().newCDPSession(page);
  return {
    async latest() {
      const takenAt = performance.now();
      // Not `page.screenshot`, which clips. A clip corrupts a running screencast, and under an emulated device scale
      // it leaves Chromium sending every later click in a cross-site frame to the wrong place.
      const shot = session.send('Page.captureScreenshot', { format: 'png', optimizeForSpeed: true });
      const { data } = await withinTime(SCREENSHOT_LIMIT_MS, 'a screenshot', shot);
      return { takenAt, bytes: Buffer.from(data, 'base64') };
    },
    close: () => session.detach().catch(() => {}),
  };
}

/**
 * A still page sends no frames, and nor does one whose last change was dropped. `sendLastFrame` keeps that change
 * where the browser has it. Starting again makes any browser send what it shows now, which also proves it alive.
 */
export async function screencast(page: Page): Promise<ScreenSource> {
  const session = await page.context().newCDPSession(page);
  const start = (): Promise<unknown> =>
    session.send('Page.startScreencast', { format: 'jpeg', quality: SCREENCAST_QUALITY, sendLastFrame: true });
  let newest: EncodedView & { data: string; lagMs: number };
  let [closed, isStopped, wantedAt] = [false, false, performance.now()];
  let arrived = (): void => {};
  let timer: NodeJS.Timeout | undefined;
  const askAgainIn = (ms: number): void => {
    clearTimeout(timer);
    isStopped ||= performance.now() - wantedAt > UNWANTED_MS;
    if (isStopped) session.send('Page.stopScreencast').catch(() => {});
    if (closed || isStopped) return;
    timer = setTimeout(() => {
      askAgainIn(ASK_AGAIN_MS.still);
      if (!isStopped) Promise.all([session.send('Page.stopScreencast'), start()]).catch(() => {});
    }, ms).unref();
  };
  const close = (): Promise<void> => {
    clearTimeout(timer);
    closed = true;
    return session.detach().catch(() => {});
  };
  session.on('Page.screencastFrame', ({ data, metadata, sessionId }) => {
    const changed = data !== newest?.data;
    const lagMs = Math.max(0, Date.now() - 1000 * (metadata.timestamp ?? Date.now() / 1000));
    const bytes = changed ? Buffer.from(data, 'base64') : newest.bytes;
    newest = { data, bytes, takenAt: performance.now() - lagMs, lagMs };
    session.send('Page.screencastFrameAck', { sessionId }).catch(() => {});
    askAgainIn(changed ? ASK_AGAIN_MS.changed : ASK_AGAIN_MS.still);
    arrived();
  });
  const begin = async (): Promise<void> => {
    const firstFrame = new Promise<void>((resolve) => (arrived = resolve));
    [isStopped, wantedAt] = [false, performance.now()];
    askAgainIn(ASK_AGAIN_MS.still);
    await start();
    await withinTime(FIRST_FRAME_LIMIT_MS, "the screencast's first frame", firstFrame);
  };
  let beginning = begin();
  try {
    await beginning;
  } catch (error) {
    await close();
    throw error;
  }
  return {
    async latest() {
      wantedAt = performance.now();
      // A first frame that never comes is a silence like any other.
      if (isStopped) beginning = begin().catch(() => {});
      await beginning;
      const { bytes, takenAt, lagMs } = newest;
      if (performance.now() - takenAt > SILENCE_LIMIT_MS)
        throw new Error(`the browser has sent no picture for ${SILENCE_LIMIT_MS / 1000} s`);
      return { bytes, takenAt: Math.max(takenAt, performance.now() - Math.max(lagMs, LEAST_SCREENCAST_LAG_MS)) };
    },
    close,
  };
}
