import type { Point, Rect, Size } from '../../core/geometry.ts';
import { Random } from '../../core/random.ts';

export const SIZE: Size = { width: 640, height: 400 };
export const LIST: Rect = { x: 170, y: 90, width: 300, height: 240 };
export const ROW_HEIGHT = 48;
export const WANTED_ITEM = 'Lantern';
const OTHER_ITEMS = 'Rope Bread Compass Shovel Blanket Kettle Apples Boots Candle Hammer Saddle Honey Mirror'.split(
  ' ',
);
const SLIDE_MS = 700;

export type Screen = 'title' | 'name' | 'yard' | 'shop' | 'reward' | 'done';
export const SCREENS: readonly Screen[] = ['title', 'name', 'yard', 'shop', 'reward', 'done'];

export interface Button {
  caption: string;
  rect: Rect;
}

/** Where a seed puts things. */
export interface Layout {
  /** The first of each screen's is the one that leads on. */
  buttons: Partial<Record<Screen, Button[]>>;
  chest: Rect;
  barrel: Rect;
  cart: Rect;
  items: string[];
  gold: number;
  loadingMs: Record<Screen, number>;
}

export const isIn = ({ x, y }: Point, rect: Rect): boolean =>
  x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;

function shuffled<Item>(items: readonly Item[], random: Random): Item[] {
  const keyed = items.map((item) => ({ item, key: random.next() }));
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}

export function layoutFor(
  seed: number,
  { buttonsDown = 0, swap }: { buttonsDown?: number; swap?: Screen } = {},
): Layout {
  const random = new Random(seed, 0);
  const row = (screen: Screen, captions: string[], top: number): Button[] => {
    const [places, shift] = [shuffled([...captions.keys()], random), random.integer(-30, 30)];
    if (screen === swap) [places[0], places[1]] = [places[1], places[0]];
    const y = top + buttonsDown;
    const left = (SIZE.width - 170 * captions.length) / 2 + 10 + shift;
    return captions.map((caption, at) => ({
      caption,
      rect: { x: left + 170 * places[at], y, width: 150, height: 48 },
    }));
  };
  const [chest, barrel] = shuffled([40, 170], random).map((x) => ({
    x: x + random.integer(0, 50),
    y: random.integer(110, 300),
    width: 64,
    height: 56,
  }));
  const items = shuffled(OTHER_ITEMS, random);
  items.splice(random.integer(5, items.length), 0, WANTED_ITEM);
  return {
    buttons: {
      title: row('title', ['Start', 'Options', 'Restart'], random.integer(200, 300)),
      name: row('name', ['Confirm', 'Cancel'], random.integer(260, 320)),
      reward: row('reward', ['Collect', 'Later'], random.integer(260, 320)),
    },
    chest,
    barrel,
    cart: { x: random.integer(400, 480), y: random.integer(110, 270), width: 130, height: 96 },
    items,
    gold: random.integer(100, 9999),
    loadingMs: Object.fromEntries(SCREENS.map((screen) => [screen, random.integer(200, 1500)])) as Layout['loadingMs'],
  };
}

/** A button slides in from the right, and then bobs for ever. */
export function placeAt(rect: Rect, shownMs: number): Rect {
  const left = Math.max(0, 1 - shownMs / SLIDE_MS);
  return { ...rect, x: rect.x + Math.round(500 * left * left), y: rect.y + Math.round(1.4 * Math.sin(shownMs / 200)) };
}
