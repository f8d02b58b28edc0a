import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../core/errors.ts';
import { writeDurably } from '../../files/durable.ts';
import { readJson } from '../../files/json.ts';
import { checkShape } from '../../files/schema.ts';
import { refuseNewerVersion } from '../../files/version.ts';
import type { Font } from './font.ts';
import { COLUMN_VALUES, MAX_COLUMNS, MAX_GLYPHS } from './strip.ts';
import { BESIDE } from './surround.ts';
import { TWO_INKS } from './two-inks.ts';

export const FONT_FILE = 'font.json';
const FONT_VERSION = 3;

const cells = z
  .base64()
  .transform((text) => new Uint8Array(Buffer.from(text, 'base64')))
  .refine(
    ({ length }) => length > 0 && length % COLUMN_VALUES === 0 && length <= MAX_COLUMNS * COLUMN_VALUES,
    'the template is not a whole number of columns',
  );
const fraction = z.number().min(0).max(1);
const sizes = z.array(z.number().nonnegative());

const range = z.tuple([z.number(), z.number()]);

const glyph = z.object({
  char: z.string().regex(/^[\d+\-:./%\p{L}]?$/u),
  origin: z.enum(['taught', 'shared', 'generic']),
  advance: z.number().min(1).max(28),
  floor: fraction,
  leastFit: fraction,
  affix: z.object({ offset: z.number(), required: z.boolean() }).optional(),
  cells,
});

const look = z.object({
  pose: z.object({
    boxHeight: z.number().positive(),
    growsWithBox: z.boolean(),
    digitHeight: z.number().positive(),
    drop: z.number(),
    aspect: z.number().positive(),
    slant: z.number().min(-1).max(1),
  }),
  ink: z.union([z.array(z.number()).length(10), z.literal(TWO_INKS)]),
  glyphs: z.array(glyph).min(1).max(MAX_GLYPHS),
  lookalikes: z
    .array(z.object({ digit: z.string().regex(/^\d$/), letter: z.string().length(1), cells }))
    .max(MAX_GLYPHS)
    .default([]),
  usualFit: fraction,
  resizes: z.boolean(),
  recolours: z.boolean().optional(),
  loneDigit: z.object({ leastFit: fraction, worstPatch: z.number().nonnegative() }).optional(),
  leastContrast: z.number().nonnegative(),
  reach: z.literal([0, 2, 4]),
  layout: z.object({
    anchors: z.array(z.object({ side: z.enum(['left', 'centre', 'right']), at: z.number(), slack: z.number() })),
    spacingSlack: z.number().nonnegative(),
    longest: z.int().positive().optional(),
    onePadding: z.number().nonnegative().optional(),
    tails: z.array(z.string()),
    separator: z.number().nullable(),
    depths: z.object({ separator: range, point: range }).optional(),
  }),
  surround: z.object({
    colours: sizes.refine(({ length }) => length % 3 === 0, 'colours come in threes'),
    colourSlack: z.number().nonnegative(),
    edgesInBox: sizes.min(1),
    edgesBefore: sizes.length(BESIDE),
    edgesAfter: sizes.length(BESIDE),
    barsBefore: sizes.length(BESIDE),
    seams: sizes.default([]),
  }),
});

const fontFile = z.object({
  version: z.literal([1, 2, FONT_VERSION]),
  taughtFrom: z.array(z.string()),
  groups: z.array(z.object({ name: z.string(), looks: z.array(look).min(1) })).min(1),
});

/** Writes `font.json` in `dir`, replacing any font there. */
export function saveFont(dir: string, font: Font): void {
  const text = JSON.stringify({ version: FONT_VERSION, ...font }, (_, value) =>
    value instanceof Uint8Array ? Buffer.from(value).toString('base64') : value,
  );
  // What could not be loaded again is not saved.
  fontFile.parse(JSON.parse(text));
  mkdirSync(dir, { recursive: true });
  writeDurably(join(dir, FONT_FILE), `${text.replace(/\{"(name|pose|char|digit)"/g, '\n$&')}\n`);
}

export function loadFont(dir: string): Font {
  const path = join(dir, FONT_FILE);
  if (!existsSync(path)) throw new InputError(dir, `there is no ${FONT_FILE} here`, 'Make one with `bot teach`.');
  const stored = readJson(path);
  refuseNewerVersion(path, stored, 'font', FONT_VERSION);
  const { taughtFrom, groups } = checkShape(path, fontFile, stored);
  return { taughtFrom, groups };
}
