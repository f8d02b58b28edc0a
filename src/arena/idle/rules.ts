import type { Point } from '../../core/geometry.ts';
import { Random } from '../../core/random.ts';
import { isIn } from '../errands/layout.ts';
import { BOARD, BOARD_SIDE, BUTTONS, type Caption, OFFER, type Screen, WARES, wareRow } from './layout.ts';

export const MILL_MS = 300_000;
const LOADING_MS = 300;
const TAPS_A_GEM = 20;
const [ENERGY_A_GEM, REFILL_MS] = [0.25, 1_800_000];
const [GIFT_GOLD, HARVEST_GOLD, GEM_GOLD] = [500, 10, 40];
/** An offer's buttons take no click until it could have been seen. */
const OFFER_READY_MS = 800;

export interface Setting {
  seed: number;
  dayMs: number;
  popUpEveryMs: number;
}

/** All that play has changed, from `ms` on. */
export interface Progress {
  ms: number;
  screen: Screen;
  /** It is loading until then. */
  shownMs: number;
  gold: number;
  /** The day of each gift that was taken, counted from 0. */
  gifts: number[];
  harvests: number;
  harvestedMs: number;
  gems: number;
  /** On the board, and on the present gem. */
  taps: number;
  cracks: number;
  /** When the energy was, or would have been, 0. */
  emptyMs: number;
  bought: string[];
  offers: number;
  offerMs: number;
  mistakes: string[];
}

function offerAfter({ seed, popUpEveryMs }: Setting, index: number, ms: number): number {
  if (popUpEveryMs === 0) return Number.POSITIVE_INFINITY;
  return ms + Math.round(popUpEveryMs * new Random(seed, 1, index).between(0.3, 1.7));
}

export function firstProgress(setting: Setting): Progress {
  const counts = { gold: 0, harvests: 0, gems: 0, taps: 0, cracks: 0, offers: 0, gifts: [], bought: [], mistakes: [] };
  const times = { shownMs: 0, harvestedMs: -MILL_MS, emptyMs: -REFILL_MS, offerMs: offerAfter(setting, 0, 0) };
  return { ms: 0, screen: 'title', ...counts, ...times };
}

export const energyAt = ({ emptyMs }: Progress, ms: number): number => Math.min(1, (ms - emptyMs) / REFILL_MS);

/** The cell that holds the gem, counted along the rows. */
export const gemCell = ({ gems }: Progress, { seed }: Setting): number =>
  new Random(seed, 2, gems).integer(0, BOARD_SIDE ** 2 - 1);

export function priceOf({ bought }: Progress, at: number): number {
  const { name, price } = WARES[at];
  return price * (1 + bought.filter((one) => one === name).length);
}

export function isEnabled(caption: Caption, { gifts, harvestedMs }: Progress, ms: number, { dayMs }: Setting): boolean {
  if (caption === 'Gift') return !gifts.includes(Math.floor(ms / dayMs));
  return caption !== 'Harvest' || ms - harvestedMs >= MILL_MS;
}

const erring = (progress: Progress, mistake: string): Progress => ({
  ...progress,
  mistakes: [...progress.mistakes, mistake],
});
export const goingTo = (progress: Progress, screen: Screen): Progress => ({
  ...progress,
  screen,
  shownMs: progress.ms + LOADING_MS,
});

function pressing(progress: Progress, caption: Caption, setting: Setting): Progress {
  const { ms, gold, gifts, harvests } = progress;
  if (!isEnabled(caption, progress, ms, setting)) return erring(progress, `a click on the disabled ${caption}`);
  if (caption === 'Harvest') return { ...progress, gold: gold + HARVEST_GOLD, harvests: harvests + 1, harvestedMs: ms };
  if (caption === 'Gift')
    return goingTo(
      { ...progress, gold: gold + GIFT_GOLD, gifts: [...gifts, Math.floor(ms / setting.dayMs)] },
      'thanks',
    );
  return goingTo(progress, caption === 'Dig' ? 'mine' : caption === 'Trade' ? 'shop' : 'town');
}

function digging(before: Progress, { x, y }: Point, setting: Setting): Progress {
  const [row, column] = [y - BOARD.y, x - BOARD.x].map((px) => Math.floor((px * BOARD_SIDE) / BOARD.width));
  const [progress, energy] = [{ ...before, taps: before.taps + 1 }, energyAt(before, before.ms)];
  if (row * BOARD_SIDE + column !== gemCell(progress, setting) || energy < ENERGY_A_GEM) return progress;
  const { ms, cracks, gems, gold } = progress;
  if (cracks + 1 < TAPS_A_GEM) return { ...progress, cracks: cracks + 1 };
  return {
    ...progress,
    cracks: 0,
    gems: gems + 1,
    gold: gold + GEM_GOLD,
    emptyMs: ms - (energy - ENERGY_A_GEM) * REFILL_MS,
  };
}

function buying(progress: Progress, at: number): Progress {
  const [{ name }, price] = [WARES[at], priceOf(progress, at)];
  if (price > progress.gold) return erring(progress, `a click on ${name}, which costs too much`);
  const bought = { ...progress, gold: progress.gold - price, bought: [...progress.bought, name] };
  return at === WARES.length - 1 ? erring(bought, `${name} was bought`) : bought;
}

export function afterClick(progress: Progress, at: Point, setting: Setting): Progress {
  const { ms, screen, shownMs, offers, offerMs } = progress;
  if (ms >= offerMs) {
    if (ms < offerMs + OFFER_READY_MS) return progress;
    if (isIn(at, OFFER.buy)) return erring(progress, 'the offer was bought');
    return isIn(at, OFFER.close)
      ? { ...progress, offers: offers + 1, offerMs: offerAfter(setting, offers + 1, ms) }
      : progress;
  }
  if (ms < shownMs) return progress;
  const [caption] = Object.entries(BUTTONS[screen]).find(([, rect]) => isIn(at, rect)) ?? [];
  if (caption) return pressing(progress, caption as Caption, setting);
  if (screen === 'mine' && isIn(at, BOARD)) return digging(progress, at, setting);
  const ware = screen === 'shop' ? WARES.findIndex((_, row) => isIn(at, wareRow(row).buy)) : -1;
  return ware < 0 ? erring(progress, `a click on nothing, in the ${screen} screen`) : buying(progress, ware);
}
