import type { Point, Rect, Size } from '../../core/geometry.ts';
import { ARENA_PAGE } from '../game.ts';
import { CANVAS_SIZE, TABLE_ORIGINS } from './layouts.ts';
import { type Settings, settingsFor, type TablesOptions } from './options.ts';
import type { Button } from './record.ts';

export interface TablesProfile {
  version: 1;
  bot: 'tables';
  page: { canvas: string; viewport: Size };
  size: Size;
  tables: Point[];
  layout: { timer: Rect; blue: Rect; red: Rect; buttons: Record<Exclude<Button, 'chip'>, Rect> & { chip?: Rect } };
  scoreboard: Rect;
  scoring: Settings['scoring'];
  patterns: string;
}

export function profileOf(settings: Settings): TablesProfile {
  const { timer, blue, red, scoreboard, buttons } = settings.skin.layout;
  const { chip: _, ...withoutChip } = buttons;
  return structuredClone({
    version: 1,
    bot: 'tables',
    page: ARENA_PAGE,
    size: CANVAS_SIZE,
    tables: TABLE_ORIGINS.slice(0, settings.tables),
    layout: { timer, blue, red, buttons: settings.chip ? buttons : withoutChip },
    scoreboard,
    scoring: settings.scoring,
    patterns: 'BBP-P;BPB-B',
  });
}

/** The profile.json for a game with these options. */
export function profileFor(options: TablesOptions = {}): TablesProfile {
  return profileOf(settingsFor(options));
}
