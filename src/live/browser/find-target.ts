import { setTimeout as sleep } from 'node:timers/promises';
import type { ElementHandle, Frame, Page } from 'playwright-core';
import { describeError, InputError } from '../../core/errors.ts';
import { withinTime } from '../time-limit.ts';
import { Target } from './target.ts';

const POLL_MS = 100;
const FRAME_LIMIT_MS = 2000;

interface Candidate {
  frame: Frame;
  element: ElementHandle;
  area: number;
}

async function candidatesIn(frame: Frame, selector: string): Promise<Candidate[]> {
  const elements = await frame.$$(`css=${selector}`);
  return Promise.all(
    elements.map(async (element) => {
      const area = await element.evaluate((node) => {
        const { width, height } = node.getBoundingClientRect();
        return node.checkVisibility({ visibilityProperty: true }) ? width * height : 0;
      });
      return { frame, element, area };
    }),
  );
}

async function largestMatch(pages: Page[], selector: string): Promise<Candidate | undefined> {
  const searches = pages
    .flatMap((page) => page.frames())
    .map((frame) =>
      withinTime(FRAME_LIMIT_MS, 'a frame', candidatesIn(frame, selector)).catch((error): Candidate[] => {
        // A frame that is loading or going away has nothing to offer yet.
        if (!/while parsing (css )?selector|not a valid selector/i.test(describeError(error))) return [];
        throw new InputError('page.canvas', `"${selector}" is not a CSS selector`, 'Correct it in profile.json.');
      }),
    );
  const [largest, ...others] = (await Promise.all(searches)).flat().sort((a, b) => b.area - a.area);
  await Promise.allSettled(others.map(({ element }) => element.dispose()));
  return largest?.area > 0 ? largest : undefined;
}

/** Waits for the largest visible match in any frame of any of the pages. Null if none comes in time. */
export async function findTarget(pages: () => Page[], selector: string, waitMs: number): Promise<Target | null> {
  const giveUpAt = performance.now() + waitMs;
  let areaBefore = 0;
  while (performance.now() < giveUpAt && pages().length > 0) {
    const found = await largestMatch(pages(), selector);
    // A canvas is often made at one size and then given its real one, so it must hold still for one look.
    if (found && found.area === areaBefore) {
      await found.element.evaluate((node) =>
        (node as Element).scrollIntoView({ block: 'nearest', behavior: 'instant' }),
      );
      return Target.of(found.frame, found.element);
    }
    areaBefore = found?.area ?? 0;
    await sleep(POLL_MS);
  }
  return null;
}
