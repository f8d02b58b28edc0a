import type { Page } from 'playwright-core';
import { withinTime } from '../time-limit.ts';

const LOOK_LIMIT_MS = 2000;
/** A loading screen or a Play button takes fewer elements than this, and a board takes more. */
const FEW_ELEMENTS = 12;
const LOBBY_WORDS = /load|wait|play|start|launch|connect/i;

/** What a page with no game canvas is: one that asks for a password, one that promises more, or perhaps the game. */
export type PageKind = 'login' | 'lobby' | 'content';

export interface PageLook {
  kind: PageKind;
  sparse: boolean;
  /** It has stopped fetching. */
  loaded: boolean;
}

/** Null while the page cannot be looked at, as in the middle of a load. */
export async function pageKindOf(page: Page): Promise<PageLook | null> {
  const looking = page.evaluate(() => {
    const shown = [...document.body.querySelectorAll('*')].filter(
      (element) => element.checkVisibility({ visibilityProperty: true }) && element.getClientRects()[0]?.height > 0,
    );
    const has = (selector: string): boolean => shown.some((element) => element.matches(selector));
    return {
      count: shown.length,
      // biome-ignore lint/performance/useDomNodeTextContent: only the words on show count.
      text: document.body.innerText.slice(0, 2000),
      password: has('input[type=password]'),
      progress: has('progress, [role=progressbar]'),
    };
  });
  const facts = await withinTime(LOOK_LIMIT_MS, 'a look', looking).catch(() => null);
  if (!facts) return null;
  const sparse = facts.count < FEW_ELEMENTS;
  const promisesMore = sparse && (facts.count === 0 || facts.progress || LOBBY_WORDS.test(facts.text));
  const loaded = await page.waitForLoadState('networkidle', { timeout: 20 }).then(
    () => true,
    () => false,
  );
  return { kind: facts.password ? 'login' : promisesMore ? 'lobby' : 'content', sparse, loaded };
}
