import { type Rect, type Size, z } from '../../../../api/index.ts';

/** Each standard field, with the words that stand before it on a panel. */
const STANDARD_LABELS: Record<string, string[]> = {
  units_built: ['units built', 'units trained', 'units created'],
  units_lost: ['units lost'],
  units_killed: ['units killed', 'enemies killed'],
  buildings_built: ['buildings built', 'buildings constructed'],
  buildings_lost: ['buildings lost'],
  buildings_destroyed: ['buildings destroyed', 'buildings razed'],
  gold_gathered: ['gold gathered', 'gold collected'],
  wood_gathered: ['wood gathered', 'wood collected'],
  food_gathered: ['food gathered', 'food collected'],
  game_duration: ['game duration', 'game time', 'duration'],
};

const share = z.number().min(0).max(1);
const relativeRect = z
  .strictObject({ x: share, y: share, width: share.gt(0), height: share.gt(0) })
  .refine(({ x, y, width, height }) => x + width <= 1.001 && y + height <= 1.001, 'It runs off the screen.');

const field = z.strictObject({
  region: relativeRect.optional(),
  label: z.string().regex(/\p{L}/u, 'It needs a letter.').optional(),
  kind: z.enum(['count', 'duration']).optional(),
});

export const statsSchema = z.strictObject({
  panel: relativeRect.default({ x: 0, y: 0, width: 1, height: 1 }),
  /** The default is every standard field. */
  fields: z
    .record(z.string().regex(/^[a-z][a-z0-9_]*$/, 'Use small letters, digits and _, with a letter first.'), field)
    .optional(),
  /** What this game's suffixes are worth, where the usual ones do not serve. */
  suffixes: z.record(z.string(), z.number().positive()).optional(),
  settleMs: z.int().min(1).default(600),
  waitMs: z.int().min(1).default(10_000),
});

export type StatsSettings = z.output<typeof statsSchema>;

export interface StatField {
  name: string;
  kind: 'count' | 'duration';
  labels: string[];
  /** In shares of the screen. */
  region?: Rect;
}

export function statFields(stats: StatsSettings | undefined): StatField[] {
  if (!stats) return [];
  return Object.keys(stats.fields ?? STANDARD_LABELS).map((name) => {
    const { region, label, kind = name === 'game_duration' ? 'duration' : 'count' } = stats.fields?.[name] ?? {};
    const usual = Object.hasOwn(STANDARD_LABELS, name) ? STANDARD_LABELS[name] : [name];
    return { name, kind, region, labels: label ? [label] : usual };
  });
}

export function inPixels(relative: Rect, size: Size): Rect {
  const x = Math.min(size.width - 1, Math.round(relative.x * size.width));
  const y = Math.min(size.height - 1, Math.round(relative.y * size.height));
  const width = Math.max(1, Math.min(size.width - x, Math.round(relative.width * size.width)));
  return { x, y, width, height: Math.max(1, Math.min(size.height - y, Math.round(relative.height * size.height))) };
}
