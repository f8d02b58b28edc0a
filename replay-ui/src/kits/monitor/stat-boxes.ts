import { type Box, type Content, rectAt, valueAt } from '../../model/boxes.ts';
import { inWords } from '../../model/format.ts';
import type { Edit, Json, ProfileInfo, Rect, Size } from '../../model/types.ts';
import { keysOf } from './types.ts';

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
export function statsOf(info: ProfileInfo, content: Content): Record<string, Content> {
  const named = valueAt(content, ['stats', 'fields']) as Record<string, Content> | undefined;
  return named ?? Object.fromEntries(keysOf(info).standardStats.map(({ name }) => [name, {}]));
}

/** Sets one stat, or removes it. All are written, since naming one would drop the standard others. */
export function statEdit(info: ProfileInfo, content: Content, name: string, stat: object | undefined): Edit[] {
  const value = JSON.parse(JSON.stringify({ ...statsOf(info, content), [name]: stat }));
  return [{ path: ['stats', 'fields'], value }];
}

/** These are kept in shares of the canvas, to five places, which gives the same pixels back at any usual size. */
export function statBoxes(info: ProfileInfo, content: Content): Box[] {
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
