// A game of plain menus on a virtual clock, made from a map of its screens.
import { isIn } from '../../src/arena/errands/layout.ts';
import type { Rect } from '../../src/core/geometry.ts';
import type { Image } from '../../src/core/image.ts';
import { button, drawMenu, type Part } from './menus.ts';

/** Each button has its middle, the screen that it leads to, and perhaps a drawing in place of its words. */
type Screen = Record<string, [x: number, y: number, to: string, look?: Part] | Part[]>;

export interface MenuPopUp {
  fromMs: number;
  parts: Part[];
  closer: Rect;
}

export const centred = (x: number, y: number, across: number, down = across): Rect => ({
  x: x - across,
  y: y - down,
  width: 2 * across,
  height: 2 * down,
});

/** It starts on the first screen. A screen's `parts` are drawn on it, and a pop-up takes every click until it is closed. */
export function menuGame(screens: Record<string, Screen>, popUp?: MenuPopUp) {
  let [screen, isClosed] = [Object.keys(screens)[0], false];
  const [pressed, drawn] = [[] as string[], new Map<string, Image>()];
  const isUp = (ms: number) => popUp !== undefined && ms >= popUp.fromMs && !isClosed;
  const buttons = () => Object.entries(screens[screen]).filter(([name]) => name !== 'parts');
  return {
    pressed,
    isClosed: () => isClosed,
    show(ms: number) {
      const key = `${screen} ${isUp(ms)}`;
      const own = buttons().map(([name, [x, y, , look]]) => look ?? button(name, x, y));
      if (!drawn.has(key))
        drawn.set(key, drawMenu(...(screens[screen].parts ?? []), ...own, ...(isUp(ms) ? popUp.parts : [])));
      return drawn.get(key);
    },
    act(action, ms: number) {
      if (action.kind !== 'click') return;
      if (isUp(ms)) {
        isClosed = isIn(action, popUp.closer);
        return;
      }
      const [name, [, , to] = []] = buttons().find(([, [x, y]]) => isIn(action, centred(x, y, 90, 23))) ?? ['nothing'];
      pressed.push(name);
      screen = to ?? screen;
    },
  };
}
