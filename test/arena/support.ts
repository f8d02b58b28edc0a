import type { TablesOptions, TablesProfile, TablesRules } from '../../src/arena/index.ts';
import type { Button } from '../../src/arena/tables/record.ts';
import { centreOf, offsetRect, type Rect } from '../../src/core/geometry.ts';

/** One table whose rounds start every 12 s, reach zero after 10 s, and hold no surprises. */
export const STEADY: TablesOptions = {
  tables: 1,
  roundSeconds: 10,
  dealingSeconds: 2,
  staggerSeconds: 0,
  noticeRate: 0,
  resetRate: 0,
  results: 'B',
};

export function press(rules: TablesRules, ms: number, button: Button, table = 1) {
  return rules.click(
    ms,
    centreOf(offsetRect(rules.settings.skin.layout.buttons[button], rules.settings.skin.layout.origins[table - 1])),
  );
}

/** Where a profile says that each reading is. */
export function fieldRects({ tables, layout, scoreboard }: TablesProfile) {
  const rects: Record<string, Rect> = { scoreboard };
  const parts = { timer: layout.timer, blue: layout.blue, red: layout.red, confirm: layout.buttons.confirm };
  for (const [index, origin] of tables.entries()) {
    for (const [name, rect] of Object.entries(parts)) rects[`table${index + 1}.${name}`] = offsetRect(rect, origin);
  }
  return rects;
}
