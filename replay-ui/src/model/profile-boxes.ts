import { type Box, type Content, rectAt, tableBoxes, valueAt } from './boxes.ts';
import { inWords } from './format.ts';
import type { Edit, Json, Point, ProfileInfo, Rect, Setting, Size } from './types.ts';

/** A click is shown as a ring this many canvas pixels across. */
const POINT_SIDE = 20;

function plainBox(content: Content, path: Edit['path']): Box {
  const name = path.join('.');
  return {
    name,
    title: inWords(name),
    rect: rectAt(content, path),
    optional: true,
    field: name,
    place: (to) => [{ path, value: to ? { ...to } : undefined }],
  };
}

/** A box for each rectangle of the list, and one more to add to it. */
function listBoxes(content: Content, { path, fallback }: Setting): Box[] {
  const rects = (valueAt(content, path) ?? fallback ?? []) as unknown as Rect[];
  return [...rects, null].map((rect, at) => ({
    name: [...path, at].join('.'),
    title: `${inWords(path.join('.'))} ${at + 1}`,
    rect,
    optional: true,
    field: '',
    place: (to) => [{ path, value: rects.toSpliced(at, 1, ...(to ? [to] : [])) as unknown as Json }],
  }));
}

function clickBoxes(content: Content, { path }: Setting): Box[] {
  const point = valueAt(content, [...path, 'click']) as unknown as Point | string | undefined;
  if (typeof point !== 'object') return [];
  const middleOf = ({ x, y, width, height }: Rect): Json => ({ x: x + (width >> 1), y: y + (height >> 1) });
  const box: Box = {
    name: path.join('.'),
    title: inWords(path.join('.')),
    rect: { x: point.x - POINT_SIDE / 2, y: point.y - POINT_SIDE / 2, width: POINT_SIDE, height: POINT_SIDE },
    optional: true,
    isPoint: true,
    step: 'inputs',
    field: '',
    place: (to) => (to ? [{ path: [...path, 'click'], value: middleOf(to) }] : []),
  };
  return [box];
}

function scaled({ x, y, width, height }: Rect, by: Size, decimals: number): Rect {
  const round = (value: number): number => Number(value.toFixed(decimals));
  return {
    x: round(x * by.width),
    y: round(y * by.height),
    width: round(width * by.width),
    height: round(height * by.height),
  };
}

/** The stats that the monitor reads. A profile that names none gets the standard ones. */
export function statsOf({ standardStats }: ProfileInfo, content: Content): Record<string, Content> {
  const named = valueAt(content, ['stats', 'fields']) as Record<string, Content> | undefined;
  return named ?? Object.fromEntries(standardStats.map(({ name }) => [name, {}]));
}

/** Sets one stat, or removes it. All are written, since naming one would drop the standard others. */
export function statEdit(info: ProfileInfo, content: Content, name: string, stat: object | undefined): Edit[] {
  const value = JSON.parse(JSON.stringify({ ...statsOf(info, content), [name]: stat }));
  return [{ path: ['stats', 'fields'], value }];
}

/** These are kept in shares of the canvas, to five places, which gives the same pixels back at any usual size. */
function statBoxes(info: ProfileInfo, content: Content): Box[] {
  if (!content.stats) return [];
  const { size } = info;
  const inPixels = (rect: Rect | null): Rect | null => rect && scaled(rect, size, 0);
  const inShares = (rect: Rect | null): Json | undefined =>
    rect ? { ...scaled(rect, { width: 1 / size.width, height: 1 / size.height }, 5) } : undefined;
  const panel: Box = {
    name: 'stats-panel',
    title: 'Stats panel',
    rect: inPixels(rectAt(content, ['stats', 'panel'])),
    optional: true,
    step: 'stats',
    field: '',
    place: (to) => [{ path: ['stats', 'panel'], value: inShares(to) }],
  };
  const fields = Object.entries(statsOf(info, content)).map(
    ([name, stat]): Box => ({
      ...panel,
      name: `stats.${name}`,
      title: inWords(name),
      rect: inPixels(rectAt(stat, ['region'])),
      field: `stats.${name}`,
      place: (to) => statEdit(info, content, name, { ...stat, region: inShares(to) }),
    }),
  );
  return [panel, ...fields];
}

/** Everything of a profile that has a place on the picture. `table` is 0 for the layout that all tables share. */
export function boxesOf(info: ProfileInfo, content: Content, table: number): Box[] {
  const { bot, settings } = info;
  const own = settings.flatMap((setting) => {
    const { type, path } = setting;
    if (type === 'rect') return bot === 'tables' && path[0] === 'layout' ? [] : plainBox(content, path);
    if (type === 'rects') return listBoxes(content, setting);
    return type === 'input' ? clickBoxes(content, setting) : [];
  });
  if (bot === 'tables') return [...tableBoxes(content, Math.max(0, table - 1), table > 0), ...own];
  return bot === 'monitor' ? [...own, ...statBoxes(info, content)] : own;
}
