import type { Point, Rect, Size } from '../../core/geometry.ts';
import { ARENA_PAGE } from '../game.ts';
import { CURTAIN_BUTTON, CURTAIN_TITLE, CURTAIN_WORDS } from './curtains.ts';
import { CANVAS_SIZE } from './layouts.ts';
import { type Settings, settingsFor, type TablesOptions } from './options.ts';
import type { Button, Side } from './record.ts';

export interface TablesProfile {
  version: 2;
  bot: 'tables';
  page: { canvas: string; viewport: Size };
  size: Size;
  tables: Point[];
  layout: { timer: Rect; blue: Rect; red: Rect; buttons: Record<Side, Rect> & Partial<Record<Button, Rect>> };
  scoreboard: Rect;
  scoring: Settings['scoring'];
  patterns: string;
  popUps?: object[];
}

export function profileOf(settings: Settings): TablesProfile {
  const { timer, blue, red, scoreboard, buttons, origins } = settings.skin.layout;
  const { chip, confirm, cancel, ...sides } = buttons;
  const { lobby, question } = CURTAIN_WORDS;
  const popUps = [
    ...(settings.lobby ? [{ text: lobby.button, region: CURTAIN_BUTTON }] : []),
    ...(settings.askEverySeconds
      ? [{ text: question.title, region: CURTAIN_TITLE, click: { text: question.button, region: CURTAIN_BUTTON } }]
      : []),
  ];
  return structuredClone({
    version: 2,
    bot: 'tables',
    page: ARENA_PAGE,
    size: CANVAS_SIZE,
    tables: origins.slice(0, settings.tables),
    layout: {
      timer,
      blue,
      red,
      buttons: { ...sides, ...(settings.chip && { chip }), ...(!settings.oneClick && { confirm, cancel }) },
    },
    scoreboard,
    scoring: settings.scoring,
    patterns: 'BBP-P;BPB-B',
    ...(popUps.length > 0 && { popUps }),
  });
}

/** The profile.json for a game with these options. */
export function profileFor(options: TablesOptions = {}): TablesProfile {
  return profileOf(settingsFor(options));
}
