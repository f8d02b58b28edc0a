import {
  contains,
  formatRect,
  formatSize,
  type NumberField,
  offsetRect,
  type Rect,
  type Sign,
  wholeOf,
} from '../../../api/index.ts';
import type { Winner } from './patterns.ts';
import { hasScoreLimit, type TablesSettings } from './settings.ts';

export const BOXES = ['timer', 'blue', 'red'] as const;
export const SIDES = ['blue', 'red'] as const;
const WINNERS = { blue: 'P', red: 'B', tie: 'T' } as const;
const OPTIONAL_BUTTONS = ['confirm', 'cancel', 'chip'] as const;

export type Buttons = Record<(typeof SIDES)[number], Rect> & Partial<Record<(typeof OPTIONAL_BUTTONS)[number], Rect>>;

export interface WinnerSign {
  winner: Winner;
  sign: Sign;
}

/** One table's places, in canvas pixels. */
export interface TableLayout {
  name: string;
  timer: NumberField;
  /** A table with signs of its winner may have no scores. */
  blue: NumberField | null;
  red: NumberField | null;
  winner: WinnerSign[] | null;
  /** Its own balance. */
  scoreboard: NumberField | null;
  winnerField: string;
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

function layOutWinner(given: TablesSettings['layout']['winner'], place: Place): WinnerSign[] | null {
  if (!given) return null;
  return (['blue', 'red', 'tie'] as const).flatMap((key) => {
    const sign = given[key];
    const region = sign && place(`winner.${key}.region`, sign.region);
    return sign && region ? { winner: WINNERS[key], sign: { ...sign, region } } : [];
  });
}

function scoreboardProblem(settings: TablesSettings, tables: TableLayout[]): string | null {
  if (settings.scoreboard)
    return tables.some(({ scoreboard }) => scoreboard) ? 'both the canvas and a table have a "scoreboard"' : null;
  const without = tables.filter(({ scoreboard }) => !scoreboard).map(({ name }) => name);
  if (!hasScoreLimit(settings) || without.length === 0) return null;
  return `a score limit is set, but "scoreboard" is missing${without.length < tables.length ? ` for ${without[0]}` : ''}`;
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
      const instead = key === 'blue' || key === 'red' ? ', and it has no "layout.winner"' : '';
      if (!rect) problems.push(`"layout.${key}" is missing for ${name}${instead}`);
      return rect ? onCanvas(`${name}.${key}`, offsetRect(rect, table)) : null;
    };
    const given = <Key extends keyof TablesSettings['layout']>(key: Key): TablesSettings['layout'][Key] =>
      (table as TablesSettings['layout'])[key] ?? table.layout?.[key] ?? settings.layout[key];
    const field = (
      key: (typeof BOXES)[number] | 'scoreboard',
      group: string,
      isNeeded: boolean,
    ): NumberField | null => {
      const region = isNeeded || given(key) ? place(key, given(key)) : null;
      return region && { name: `${name}.${key}`, group, region, countdown: key === 'timer' };
    };
    const [timer, winner] = [field('timer', 'timer', true), layOutWinner(given('winner'), place)];
    const [blue, red] = SIDES.map((side) => field(side, 'score', !winner));
    const scoreboard = field('scoreboard', 'scoreboard', false);
    const buttons = layOutButtons({ ...settings.layout.buttons, ...table.layout?.buttons, ...table.buttons }, place);
    const names = { name, confirmField: `${name}.confirm`, winnerField: `${name}.winner` };
    return timer && (winner || (blue && red)) ? { ...names, timer, blue, red, winner, scoreboard, buttons } : [];
  });

  const region = settings.scoreboard && onCanvas('scoreboard', settings.scoreboard);
  if (settings.tables.length === 0) problems.push('"tables" lists no table');
  problems.push(...[scoreboardProblem(settings, tables) ?? []].flat());
  const scoreboard = region ? { name: 'scoreboard', group: 'scoreboard', region, countdown: false } : null;
  return { tables, scoreboard, problems };
}

export function numberFields({ tables, scoreboard }: Layout): NumberField[] {
  const fields = [...tables.flatMap((table) => [table.timer, table.blue, table.red, table.scoreboard]), scoreboard];
  return fields.filter((field) => field !== null);
}

export function watchedRegions(layout: Layout): Rect[] {
  return [
    ...numberFields(layout).map(({ region }) => region),
    ...layout.tables.flatMap(({ winner }) => winner?.map(({ sign }) => sign.region) ?? []),
    ...layout.tables.flatMap(({ buttons }) => (buttons ? (buttons.confirm ?? [buttons.blue, buttons.red]) : [])),
  ];
}

/** The hidden reading of a side's button, where one click places a bet. */
export function stakeField({ name }: TableLayout, side: (typeof SIDES)[number]): string {
  return `${name}.${side}Stake`;
}
