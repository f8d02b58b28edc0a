import type { Point, Rect, Size } from '../../core/geometry.ts';
import type { Button } from './record.ts';

const box = (x: number, y: number, width: number, height: number): Rect => ({ x, y, width, height });

export const CANVAS_SIZE: Size = { width: 1280, height: 720 };
export const MOST_TABLES = 6;

/** All but the origins and the scoreboard is relative to a table's origin. */
export interface TableArrangement {
  origins: Point[];
  panel: Rect;
  /** The grid of past results. */
  road: Rect;
  timer: Rect;
  blue: Rect;
  red: Rect;
  /** The strip that the cards are dealt into. */
  cards: Rect;
  buttons: Record<Button, Rect>;
  scoreboard: Rect;
}

const REGULAR: TableArrangement = {
  origins: [86, 404].flatMap((y) => [20, 440, 860].map((x) => ({ x, y }))),
  panel: box(0, 0, 400, 300),
  road: box(18, 218, 228, 68),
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

export const LAYOUTS: Record<'regular' | 'small' | 'large' | 'wide', TableArrangement> = {
  regular: REGULAR,
  wide: {
    origins: Array.from({ length: MOST_TABLES }, (_, row) => ({ x: 10, y: 86 + 105 * row })),
    panel: box(0, 0, 1260, 100),
    road: box(1016, 16, 228, 68),
    timer: box(100, 22, 100, 44),
    blue: box(18, 22, 72, 44),
    red: box(210, 22, 72, 44),
    cards: box(294, 24, 320, 52),
    buttons: {
      blue: box(622, 24, 144, 52),
      red: box(818, 24, 144, 52),
      chip: box(770, 28, 44, 44),
      confirm: box(968, 13, 42, 36),
      cancel: box(968, 52, 42, 36),
    },
    scoreboard: REGULAR.scoreboard,
  },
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
