import type { Rect, Size } from '../../core/geometry.ts';

export const CANVAS: Size = { width: 1280, height: 720 };

export const STAT_NAMES = [
  'units_built',
  'units_lost',
  'units_killed',
  'buildings_built',
  'buildings_lost',
  'buildings_destroyed',
  'gold_gathered',
  'wood_gathered',
  'food_gathered',
  'game_duration',
] as const;

export type StatName = (typeof STAT_NAMES)[number];
export type Screen = 'main_menu' | 'loading' | 'in_game' | 'paused' | 'victory' | 'defeat';

export const RESULT_DIALOG: Rect = { x: 410, y: 62, width: 460, height: 570 };
export const PAUSE_DIALOG: Rect = { x: 470, y: 230, width: 340, height: 230 };
export const STATS_PANEL: Rect = { x: 446, y: 226, width: 388, height: 320 };
export const COMMAND_BAR: Rect = { x: 490, y: 646, width: 300, height: 74 };
/** A stretch of road that soldiers always march through. */
export const BRIDGEHEAD: Rect = { x: 490, y: 330, width: 300, height: 84 };

const ROW_HEIGHT = STATS_PANEL.height / STAT_NAMES.length;
const CAPTION: Rect = { x: 490, y: 148, width: 300, height: 62 };

/** The box that holds a stat's value. */
export function statBox(row: number): Rect {
  return { x: 714, y: STATS_PANEL.y + row * ROW_HEIGHT + 2, width: 118, height: ROW_HEIGHT - 4 };
}

/** The button that moves on from each screen that waits. */
export const BUTTONS = {
  main_menu: { x: 130, y: 370, width: 270, height: 58 },
  paused: { x: 530, y: 366, width: 220, height: 50 },
  victory: { x: 540, y: 562, width: 200, height: 46 },
  defeat: { x: 540, y: 562, width: 200, height: 46 },
} satisfies Partial<Record<Screen, Rect>>;

/** Where to cut each screen's template. */
export const TEMPLATE_REGIONS: Record<Screen, Rect> = {
  main_menu: { x: 120, y: 170, width: 330, height: 90 },
  loading: { x: 530, y: 384, width: 220, height: 48 },
  in_game: { x: 500, y: 656, width: 280, height: 58 },
  paused: { x: 530, y: 268, width: 220, height: 60 },
  victory: CAPTION,
  defeat: CAPTION,
};
