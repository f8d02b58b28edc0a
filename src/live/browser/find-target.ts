import { setTimeout as sleep } from 'node:timers/promises';
import type { ElementHandle, Frame, Page } from 'playwright-core';
import { describeError, InputError } from '../../core/errors.ts';
import { withinTime } from '../time-limit.ts';
import { hasHtmlControls } from './html-controls.ts';
import { type PageKind, pageKindOf } from './page-kind.ts';
import type { GameTabs } from './tabs.ts';
import { Target } from './target.ts';

const POLL_MS = 100;
const FRAME_LIMIT_MS = 2000;
const TAKE_LIMIT_MS = 30_000;
/** A smaller canvas is more often an icon, a spinner or a chart than a game. */
export const LEAST_GAME_AREA = 120 * 120;
/** How long a page that has finished loading gets to bring up a canvas, before it is taken to be the game itself. */
const CANVAS_WAIT_MS: Record<PageKind, number> = { content: 3000, lobby: 30_000, login: Number.POSITIVE_INFINITY };
const NOTE_AFTER_MS = 5000;

export interface Candidate {
  frame: Frame;
  element: ElementHandle;
  area: number;
}

export interface Search {
  /** Without one, it is the largest canvas. */
  selector: string | undefined;
  /** `withControls` is also where a canvas has HTML controls beside it, or a menu before it. */
  wholePage: 'always' | 'never' | 'withoutCanvas' | 'withControls';
  waitMs: number;
  isCalledOff?(): boolean;
  /** Told once, if the game is slow to come, what the page shows in its place. */
  onWaiting?(kind: PageKind): void;
}

async function candidatesIn(frame: Frame, selector: string): Promise<Candidate[]> {
  const elements = await frame.$$(`css=${selector}`);
  return Promise.all(
    elements.map(async (element) => {
      const area = await element.evaluate((node) => {
        const { width, height } = node.getBoundingClientRect();
        return node.checkVisibility({ visibilityProperty: true }) && innerWidth > 0 ? width * height : 0;
      });
      return { frame, element, area };
    }),
  );
}

/** The largest visible match in any frame of any of the pages. Of two as large, it is the one in the newer tab. */
export async function largestMatch(pages: Page[], selector: string): Promise<Candidate | undefined> {
  const searches = pages
    .toReversed()
    .flatMap((page) => page.frames())
    .map((frame) =>
      withinTime(FRAME_LIMIT_MS, 'a frame', candidatesIn(frame, selector)).catch((error): Candidate[] => {
        // A frame that is loading or going away has nothing to offer yet.
        if (!/while parsing (css )?selector|not a valid selector/i.test(describeError(error))) return [];
        throw new InputError(
          'page.canvas',
          `"${selector}" is not a CSS selector`,
          'Correct it in profile.json, or after --canvas.',
        );
      }),
    );
  const all = (await Promise.all(searches)).flat().sort((a, b) => b.area - a.area);
  const largest = all[0]?.area > 0 ? all.shift() : undefined;
  await Promise.allSettled(all.map(({ element }) => element.dispose()));
  return largest;
}

const unlessHung = (taking: Promise<Target>): Promise<Target | null> =>
  withinTime(TAKE_LIMIT_MS, 'the page', taking).catch(() => null);

/** Waits for the game to show. If it does not in time, this gives the kind of page that was there in its place. */
export async function findTarget(tabs: GameTabs, search: Search): Promise<Target | PageKind> {
  const { selector, wholePage, waitMs } = search;
  let { onWaiting } = search;
  await tabs.setup?.settled();
  const startedAt = performance.now();
  let areaBefore = 0;
  let kind: PageKind = 'lobby';
  let loadedAt = startedAt;
  while (!search.isCalledOff?.() && tabs.searched().length > 0) {
    await tabs.setup?.settled();
    const waitedMs = performance.now() - startedAt;
    const found = wholePage === 'always' ? undefined : await largestMatch(tabs.searched(), selector ?? 'canvas');
    // A canvas is often made at one size and then given its real one, so it must hold still for one look.
    const steady = found?.area === areaBefore ? found : undefined;
    const take = async (): Promise<Target | null> => {
      if (!steady) return null;
      const { frame, element } = steady;
      const isPart = wholePage === 'withControls' && (await hasHtmlControls(frame));
      return unlessHung(isPart ? Target.ofPage(frame.page()) : Target.of(frame, element));
    };
    const plain =
      steady && (selector !== undefined || wholePage === 'never' || steady.area >= LEAST_GAME_AREA) && (await take());
    if (plain) return plain;

    const page = tabs.newest();
    const look = page && (await pageKindOf(page));
    kind = look?.kind ?? 'lobby';
    if (!look?.loaded) loadedAt = performance.now();
    const quietMs = performance.now() - loadedAt;
    const small = look?.sparse && quietMs >= CANVAS_WAIT_MS.content && (await take());
    if (small) return small;
    const isMenu =
      page && kind === 'lobby' && wholePage === 'withControls' && (await hasHtmlControls(page.mainFrame()));
    const waitedEnough =
      wholePage === 'always' ||
      quietMs >= CANVAS_WAIT_MS[isMenu ? 'content' : kind] ||
      waitedMs >= CANVAS_WAIT_MS.lobby;
    if (page && look && wholePage !== 'never' && kind !== 'login' && waitedEnough) {
      const whole = await unlessHung(Target.ofPage(page));
      if (whole) return whole;
    }
    if (waitedMs >= waitMs) break;
    if (waitedMs >= NOTE_AFTER_MS) {
      onWaiting?.(kind);
      onWaiting = undefined;
    }
    areaBefore = found?.area ?? 0;
    await found?.element.dispose().catch(() => {});
    await sleep(POLL_MS);
  }
  return kind;
}
