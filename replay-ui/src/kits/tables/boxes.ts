import { type Box, type Content, hullOf, moved, rectAt, valueAt, withEdits } from '../../model/boxes.ts';
import type { Edit, Point, Size } from '../../model/types.ts';

/** A table that is moved as a whole. */
export interface Copy {
  number: number;
  origin: Point;
  boxes: Box[];
}

const TABLE_BOXES = [
  { key: ['timer'], title: 'Timer' },
  { key: ['blue'], title: 'Blue score' },
  { key: ['red'], title: 'Red score' },
  { key: ['buttons', 'blue'], title: 'Blue button' },
  { key: ['buttons', 'red'], title: 'Red button' },
  { key: ['buttons', 'confirm'], title: 'Confirm button' },
  { key: ['buttons', 'cancel'], title: 'Cancel button' },
  { key: ['buttons', 'chip'], title: 'Chip' },
  { key: ['scoreboard'], title: "The table's own balance" },
];

export function originsOf(content: Content): Point[] {
  return (content.tables ?? []) as unknown as Point[];
}

/** With `alone`, an edit becomes this table's own, and leaves the shared layout as it is. */
export function tableBoxes(content: Content, index: number, alone = false): Box[] {
  const origins = originsOf(content);
  const origin = origins[index] ?? { x: 0, y: 0 };
  const firstTable: Edit[] = origins.length === 0 ? [{ path: ['tables'], value: [{ ...origin }] }] : [];
  return TABLE_BOXES.map(({ key, title }) => {
    const own = [
      ['tables', index, ...key],
      ['tables', index, 'layout', ...key],
    ].find((path) => valueAt(content, path));
    const rect = rectAt(content, own ?? ['layout', ...key]);
    const path = own ?? (alone ? ['tables', index, 'layout', ...key] : ['layout', ...key]);
    const hasWinner = [['tables', index], ['tables', index, 'layout'], ['layout']].some((at) =>
      valueAt(content, [...at, 'winner']),
    );
    const isSpare = key[0] === 'scoreboard' || (hasWinner && ['blue', 'red'].includes(key[0]));
    return {
      name: key[0] === 'scoreboard' ? 'table.scoreboard' : key.join('.'),
      title,
      rect: rect && moved(rect, origin.x, origin.y),
      optional: isSpare || ['confirm', 'cancel', 'chip'].includes(key[1]),
      field: key.length === 1 || key[1] === 'confirm' ? `table${index + 1}.${key.at(-1)}` : '',
      place: (to) => [...firstTable, { path, value: to ? { ...moved(to, -origin.x, -origin.y) } : undefined }],
    };
  });
}

/** Every table but the one whose boxes are being edited. */
export function copiesOf(content: Content, edited: number): Copy[] {
  return originsOf(content)
    .map((origin, index) => ({
      number: index + 1,
      origin,
      boxes: tableBoxes(content, index).filter(({ rect }) => rect),
    }))
    .filter(({ number, boxes }) => number !== edited && boxes.length > 0);
}

/** The first table stays where it is, and each keeps the keys that are its own. */
function gridEdit(content: Content, columns: number, count: number, step: Point): Edit[] {
  const tables = originsOf(content);
  const value = Array.from({ length: count }, (_, index) => ({
    ...tables[index],
    x: Math.round(tables[0].x + (index % columns) * step.x),
    y: Math.round(tables[0].y + Math.floor(index / columns) * step.y),
  }));
  return [{ path: ['tables'], value }];
}

/** Spreads copies of the first table evenly over the canvas, as a start. */
export function repeatTable(content: Content, size: Size, columns: number, rows: number): Edit[] {
  const hull = hullOf(tableBoxes(content, 0).flatMap(({ rect }) => rect ?? []));
  const stepFor = (room: number, start: number, length: number, count: number): number =>
    count === 1 ? 0 : Math.min(room / count, (room - start - length) / (count - 1));
  const step = {
    x: stepFor(size.width, hull.x, hull.width, columns),
    y: stepFor(size.height, hull.y, hull.height, rows),
  };
  return gridEdit(content, columns, columns * rows, step);
}

/** How many tables the first row has, if the tables lie on an even grid. */
export function columnsOf(content: Content): number | null {
  const origins = originsOf(content);
  if (origins.length === 0) return null;
  const columns = origins.filter(({ y }) => y === origins[0].y).length;
  const even = originsOf(withEdits(content, respaced(content, columns, origins[origins.length - 1])));
  const isNear = ({ x, y }: Point, index: number): boolean => Math.hypot(x - even[index].x, y - even[index].y) < 2;
  return origins.length % columns === 0 && origins.every(isNear) ? columns : null;
}

function respaced(content: Content, columns: number, last: Point): Edit[] {
  const origins = originsOf(content);
  const rows = Math.ceil(origins.length / columns);
  const step = {
    x: (last.x - origins[0].x) / Math.max(1, columns - 1),
    y: (last.y - origins[0].y) / Math.max(1, rows - 1),
  };
  return gridEdit(content, columns, origins.length, step);
}

/** Moving the last table of a grid spaces the others to suit. Any other moves alone. */
export function moveTable(content: Content, number: number, to: Point, alone: boolean): Edit[] {
  const columns = !alone && number === originsOf(content).length && number > 2 && columnsOf(content);
  if (columns) return respaced(content, columns, to);
  return (['x', 'y'] as const).map((axis) => ({ path: ['tables', number - 1, axis], value: to[axis] }));
}

/** The numbers of the tables that do not follow the profile's patterns. */
export function ownPatterns(content: Content): number[] {
  return originsOf(content).flatMap((table, at) => ('patterns' in table ? at + 1 : []));
}
