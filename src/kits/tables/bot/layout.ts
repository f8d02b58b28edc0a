import {
  contains,
  formatRect,
  formatSize,
  type NumberField,
  offsetRect,
  type Rect,
  wholeOf,
} from '../../../api/index.ts';
import { hasScoreLimit, type TablesSettings } from './settings.ts';

export const BOXES = ['timer', 'blue', 'red'] as const;
export const SIDES = ['blue', 'red'] as const;
const OPTIONAL_BUTTONS = ['confirm', 'cancel', 'chip'] as const;

export type Buttons = Record<(typeof SIDES)[number], Rect> & Partial<Record<(typeof OPTIONAL_BUTTONS)[number], Rect>>;

/** One table's places, in canvas pixels. */
export interface TableLayout extends Record<(typeof BOXES)[number], NumberField> {
  name: string;
  confirmField: string;
  /** Null for a table that can only be watched. */
  buttons: Buttons | null;
}

export interface Layout {
  tables: TableLayout[];
  scoreboard: NumberField | null;
  /** What keeps the bot from running. Recording and teaching make do with the rest. */
  problems: string[];
}

type Place = (key: string, rect: Rect | undefined) => Rect | null;

function layOutButtons(given: Partial<Buttons>, place: Place): Buttons | null {
  if (Object.keys(given).length === 0) return null;
  const keys = [...SIDES, ...OPTIONAL_BUTTONS.filter((key) => given[key])];
  const placed = keys.map((key) => [key, place(`buttons.${key}`, given[key])]);
  return placed.every(([, rect]) => rect) ? Object.fromEntries(placed) : null;
}

export function layOut(settings: TablesSettings): Layout {
  const problems: string[] = [];
  const onCanvas = (name: string, rect: Rect): Rect | null => {
    if (contains(wholeOf(settings.size), rect)) return rect;
    problems.push(`${name} is ${formatRect(rect)}, which is not inside the ${formatSize(settings.size)} canvas`);
    return null;
  };

  const tables = settings.tables.flatMap((table, index): TableLayout | [] => {
    const name = `table${index + 1}`;
    const place: Place = (key, rect) => {
      if (!rect) problems.push(`"layout.${key}" is missing for ${name}`);
      return rect ? onCanvas(`${name}.${key}`, offsetRect(rect, table)) : null;
    };
    const [timer, blue, red] = BOXES.map((box) => {
      const region = place(box, table[box] ?? table.layout?.[box] ?? settings.layout[box]);
      return (
        region && {
          name: `${name}.${box}`,
          group: box === 'timer' ? 'timer' : 'score',
          region,
          countdown: box === 'timer',
        }
      );
    });
    const buttons = layOutButtons({ ...settings.layout.buttons, ...table.layout?.buttons, ...table.buttons }, place);
    return timer && blue && red ? { name, confirmField: `${name}.confirm`, timer, blue, red, buttons } : [];
  });

  const region = settings.scoreboard && onCanvas('scoreboard', settings.scoreboard);
  if (settings.tables.length === 0) problems.push('"tables" lists no table');
  if (hasScoreLimit(settings) && !settings.scoreboard)
    problems.push('a score limit is set, but "scoreboard" is missing');
  const scoreboard = region ? { name: 'scoreboard', group: 'scoreboard', region, countdown: false } : null;
  return { tables, scoreboard, problems };
}

export function numberFields({ tables, scoreboard }: Layout): NumberField[] {
  return [...tables.flatMap(({ timer, blue, red }) => [timer, blue, red]), ...(scoreboard ? [scoreboard] : [])];
}

export function watchedRegions(layout: Layout): Rect[] {
  return [
    ...numberFields(layout).map(({ region }) => region),
    ...layout.tables.flatMap(({ buttons }) => (buttons ? (buttons.confirm ?? [buttons.blue, buttons.red]) : [])),
  ];
}

/** The hidden reading of a side's button, where one click places a bet. */
export function stakeField({ name }: TableLayout, side: (typeof SIDES)[number]): string {
  return `${name}.${side}Stake`;
}
