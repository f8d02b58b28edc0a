import type { Frame } from 'playwright-core';
import { withinTime } from '../time-limit.ts';

const LOOK_LIMIT_MS = 2000;

/**
 * Whether a document has buttons, fields or menus of its own, on show or ready to be shown. A link to another page is
 * no part of a game, and a game that draws its own fields keeps a hidden one.
 */
export function hasHtmlControls(frame: Frame): Promise<boolean> {
  const looking = frame.evaluate(() =>
    [...document.body.querySelectorAll<HTMLElement>('*')].some((element) => {
      if (element.closest('canvas') || element.querySelector('canvas')) return false;
      const link = element.closest('a')?.getAttribute('href');
      if (link && !/^(#|javascript:)/.test(link)) return false;
      const { width, height } = element.getBoundingClientRect();
      const isShown = Math.min(width, height) >= 8 && element.checkVisibility({ opacityProperty: true });
      if (element.matches('input, select, textarea')) return isShown;
      const hasCaption = Boolean(element.textContent?.trim()) || element.matches('img, svg');
      if (element.matches('button, [role=button]')) return isShown || hasCaption;
      return hasCaption && (element.onclick !== null || getComputedStyle(element).cursor === 'pointer');
    }),
  );
  return withinTime(LOOK_LIMIT_MS, 'a look', looking).catch(() => false);
}
