import type { Point } from '../../core/geometry.ts';
import type { Action } from '../game.ts';
import { isIn, type Layout, LIST, placeAt, ROW_HEIGHT, SCREENS, type Screen, WANTED_ITEM } from './layout.ts';
import type { PopUp } from './pop-ups.ts';

const LONGEST_NAME = 14;

/** All that play has changed, from `ms` on. */
export interface Progress {
  ms: number;
  screen: Screen;
  /** It is loading until then. */
  shownMs: number;
  name: string;
  scrolled: number;
  /** A press that began before a pop-up came is the game's, wherever the pop-up's buttons then are. */
  pressedOn: 'game' | 'popUp' | null;
  /** Where the chest is, while it is held. */
  carriedTo: Point | null;
  popUp: PopUp;
  /** Each wrong thing that was done. */
  mistakes: string[];
  /** Presses and scrolls that a pop-up took. */
  swallowed: number;
}

export interface Setting {
  layout: Layout;
  nextPopUp(index: number, closedMs: number): PopUp;
}

const erring = (progress: Progress, mistake: string): Progress => ({
  ...progress,
  mistakes: [...progress.mistakes, mistake],
});

function onward(progress: Progress, { loadingMs }: Layout): Progress {
  const screen = SCREENS[SCREENS.indexOf(progress.screen) + 1];
  return { ...progress, screen, shownMs: progress.ms + loadingMs[screen] };
}

function click(progress: Progress, at: Point, { layout, nextPopUp }: Setting, isOnPopUp: boolean): Progress {
  const { ms, screen, shownMs, popUp, name, scrolled } = progress;
  if (isOnPopUp) return { ...progress, popUp: nextPopUp(popUp.index + 1, ms) };
  if (ms < shownMs) return erring(progress, 'a click while it was loading');
  if (screen === 'shop' && isIn(at, LIST)) {
    const item = layout.items[Math.floor((at.y - LIST.y + scrolled) / ROW_HEIGHT)];
    return item === WANTED_ITEM ? onward(progress, layout) : erring(progress, `a click on ${item}`);
  }
  const buttons = layout.buttons[screen] ?? [];
  const hit = buttons.find(({ rect }) => isIn(at, placeAt(rect, ms - shownMs)));
  if (!hit) return screen === 'name' ? progress : erring(progress, `a click on nothing, in the ${screen} screen`);
  if (hit !== buttons[0]) return erring(progress, `a click on ${hit.caption}`);
  return screen === 'name' && name === '' ? erring(progress, 'no name was typed') : onward(progress, layout);
}

/** A pop-up takes every press and scroll that begins while it is up. The name's field keeps the keyboard. */
export function after(before: Progress, action: Action, setting: Setting): Progress {
  const progress = { ...before, ms: action.ms };
  const { ms, screen, shownMs, popUp, pressedOn, carriedTo, name } = progress;
  const { layout } = setting;
  const [isCovered, isShown] = [ms >= popUp.fromMs, ms >= shownMs];
  const swallowed = { ...progress, swallowed: progress.swallowed + 1 };
  switch (action.type) {
    case 'press': {
      const at = { x: action.x, y: action.y };
      // Its buttons take no press until it could have been seen.
      const isReady = ms >= popUp.fromMs + 400;
      if (isCovered && isReady && isIn(at, popUp.buy)) return erring(progress, 'the offer was bought');
      if (isCovered && !(isReady && isIn(at, popUp.close))) return swallowed;
      const isOnChest = !isCovered && isShown && screen === 'yard' && isIn(at, layout.chest);
      return { ...progress, pressedOn: isCovered ? 'popUp' : 'game', carriedTo: isOnChest ? at : null };
    }
    case 'pull':
      return carriedTo ? { ...progress, carriedTo: { x: action.x, y: action.y } } : before;
    case 'release': {
      const released = { ...progress, pressedOn: null, carriedTo: null };
      if (!carriedTo) return pressedOn ? click(released, action, setting, pressedOn === 'popUp') : released;
      return isIn(action, layout.cart) ? onward(released, layout) : erring(released, 'the chest was dropped');
    }
    case 'wheel': {
      if (isCovered) return swallowed;
      if (screen !== 'shop' || !isShown || !isIn(action, LIST)) return before;
      const most = layout.items.length * ROW_HEIGHT - LIST.height;
      return { ...progress, scrolled: Math.round(Math.min(most, Math.max(0, progress.scrolled + action.dy))) };
    }
    case 'typed':
      if (screen !== 'name' || !isShown) return before;
      if (action.key === 'Backspace') return { ...progress, name: name.slice(0, -1) };
      return [...action.key].length === 1 ? { ...progress, name: (name + action.key).slice(0, LONGEST_NAME) } : before;
    default:
      return before;
  }
}
