import type { Point, Rect, Size } from '../../core/geometry.ts';
import type { Button } from './record.ts';

const box = (x: number, y: number, width: number, height: number): Rect => ({ x, y, width, height });

export const CANVAS_SIZE: Size = { width: 1280, height: 720 };
export const PANEL: Rect = box(0, 0, 400, 300);
export const TABLE_ORIGINS: Point[] = [86, 404].flatMap((y) => [20, 440, 860].map((x) => ({ x, y })));
export const ROAD: Rect = box(18, 218, 228, 68);

/** All but the scoreboard is relative to a table's origin. */
export interface TableArrangement {
  timer: Rect;
  blue: Rect;
  red: Rect;
  /** The strip that the cards are dealt into. */
  cards: Rect;
  buttons: Record<Button, Rect>;
  scoreboard: Rect;
}

const REGULAR: TableArrangement = {
  timer: box(150, 18, 100, 44),
  blue: box(22, 18, 72, 44),
  red: box(306, 18, 72, 44),
  cards: box(18, 82, 364, 60),
  buttons: {
    blue: box(18, 156, 144, 52),
    red: box(238, 156, 144, 52),
    chip: box(178, 160, 44, 44),
    confirm: box(258, 228, 58, 48),
    cancel: box(324, 228, 58, 48),
  },
  scoreboard: box(1068, 20, 188, 46),
};

export const LAYOUTS: Record<'regular' | 'small' | 'large', TableArrangement> = {
  regular: REGULAR,
  small: {
    ...REGULAR,
    timer: box(184, 32, 32, 18),
    blue: box(44, 32, 28, 18),
    red: box(328, 32, 28, 18),
    scoreboard: box(1180, 34, 76, 18),
  },
  large: {
    ...REGULAR,
    timer: box(144, 14, 112, 76),
    blue: box(18, 14, 104, 76),
    red: box(278, 14, 104, 76),
    cards: box(18, 104, 364, 46),
    scoreboard: box(976, 5, 280, 74),
  },
};
