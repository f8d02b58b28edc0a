import type { Rect, Size } from '../../core/geometry.ts';

export const SIZE: Size = { width: 640, height: 400 };
export const BOARD: Rect = { x: 200, y: 110, width: 240, height: 240 };
export const BOARD_SIDE = 6;
export const ENERGY_BAR: Rect = { x: 200, y: 76, width: 240, height: 20 };
export const MILL_BAR: Rect = { x: 340, y: 320, width: 170, height: 12 };
export const LIST: Rect = { x: 120, y: 90, width: 400, height: 240 };

export type Screen = 'title' | 'town' | 'mine' | 'shop' | 'thanks';
export type Caption = 'Play' | 'Dig' | 'Trade' | 'Gift' | 'Harvest' | 'Back';

const button = (x: number, y: number): Rect => ({ x, y, width: 170, height: 52 });
const BACK = { Back: { x: 16, y: 336, width: 96, height: 48 } };

export const BUTTONS: Record<Screen, Partial<Record<Caption, Rect>>> = {
  title: { Play: button(235, 220) },
  town: { Dig: button(130, 130), Trade: button(340, 130), Gift: button(130, 260), Harvest: button(340, 260) },
  mine: BACK,
  shop: BACK,
  thanks: BACK,
};

/** Its Buy lies over the board, where taps that did not stop would go. */
export const OFFER = {
  panel: { x: 150, y: 110, width: 340, height: 190 },
  close: { x: 166, y: 230, width: 120, height: 52 },
  buy: { x: 310, y: 230, width: 164, height: 52 },
};

/** The last is a waste of gold. */
export const WARES = [
  { name: 'Shovel', price: 40 },
  { name: 'Cart', price: 150 },
  { name: 'Drill', price: 600 },
  { name: 'Cursed idol', price: 900 },
];

export function wareRow(at: number): { row: Rect; buy: Rect } {
  const row = { x: LIST.x, y: LIST.y + 60 * at + 3, width: LIST.width, height: 54 };
  return { row, buy: { x: row.x + 300, y: row.y + 8, width: 88, height: 38 } };
}
