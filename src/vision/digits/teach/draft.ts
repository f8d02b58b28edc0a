import type { Image } from '../../../core/image.ts';
import { groupBy } from '../../../core/lists.ts';
import type { Ink, Origin, Pose, Template } from '../font.ts';
import { CELL_ROWS, COLUMN_VALUES, DIRECTIONS, type Hit, MAX_COLUMNS, ROWS, type Strip, type View } from '../strip.ts';

/** A shape has a column for every pixel, so that a template of any width can be cut from it. */
const SHAPE_REACH = MAX_COLUMNS - 1;
export const SHAPE_VALUES: number = (2 * SHAPE_REACH + 1) * COLUMN_VALUES;

/** A labelled crop. */
export interface Example {
  image: Image;
  text: string;
  /** Shared by crops of one value in one field, which are too alike to test each other. */
  run: number;
}

/** A glyph while it is being learned. */
export interface Form {
  char: string;
  origin: Origin;
  shape: Float32Array;
  inkWidth: number;
  advance: number;
  /** The generic glyph that it grew from, as a square of coverage. */
  coverage: Uint8Array;
}

/** A look while it is being learned. */
export interface Draft {
  pose: Pose;
  ink: Ink;
  forms: Form[];
}

/** An example whose characters have been found. */
export interface Aligned {
  example: Example;
  view: View;
  hits: Hit[];
  /** The mean over its characters. */
  fit: number;
  /** By how much each labelled digit beats every other digit in its place, and the least of those. */
  leads: number[];
  lead: number;
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / Math.max(values.length, 1);
}

export const rounded = (value: number): number => Number(value.toFixed(3));

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

export function best<Item>(items: readonly Item[], worth: (item: Item) => number): Item {
  const worths = items.map(worth);
  return items[worths.indexOf(Math.max(...worths))];
}

/** At most `count` items, evenly spread through the list. */
export function spread<Item>(items: readonly Item[], count: number): Item[] {
  if (items.length <= count) return [...items];
  return Array.from({ length: count }, (_, at) => items[Math.floor(((at + 0.5) * items.length) / count)]);
}

/** At most `count` items, shared as equally between the keys as their numbers allow. */
export function balanced<Item>(items: readonly Item[], count: number, keyOf: (item: Item) => unknown): Item[] {
  const groups = spread([...groupBy(items, keyOf).values()], count).sort((a, b) => a.length - b.length);
  const chosen: Item[] = [];
  for (const [at, group] of groups.entries()) {
    chosen.push(...spread(group, Math.floor((count - chosen.length) / (groups.length - at))));
  }
  return chosen;
}

/** Weights that make each run of look-alike crops count once. */
export function runWeights(aligned: readonly Aligned[]): number[] {
  const runs = groupBy(aligned, ({ example }) => example.run);
  return aligned.map(({ example }) => 1 / (runs.get(example.run) as Aligned[]).length);
}

/** Adds the prepared strip's edges around a place to a shape. */
export function addShape(shape: Float32Array, { features }: Strip, x: number, shift: number, weight: number): void {
  const topRow = ROWS / 2 - CELL_ROWS + 1 + Math.round(shift);
  let to = 0;
  for (let column = Math.max(Math.round(x) - SHAPE_REACH, 0); to < SHAPE_VALUES; column++) {
    for (let row = 0; row < CELL_ROWS; row++) {
      const from = (column * ROWS + topRow + 2 * row) * DIRECTIONS;
      for (let direction = 0; direction < DIRECTIONS; direction++) shape[to++] += features[from + direction] * weight;
    }
  }
}

export function shapeAt(strip: Strip, x: number, shift: number, contrast = 1): Float32Array {
  const shape = new Float32Array(SHAPE_VALUES);
  addShape(shape, strip, x, shift, 1 / contrast);
  return shape;
}

export function templateOf({ shape, inkWidth, advance }: Pick<Form, 'shape' | 'inkWidth' | 'advance'>): Template {
  // Where digits touch, their outer edges come and go with the neighbour, so only the inside is matched.
  const span = advance < inkWidth ? advance - 2 : clamp(inkWidth + 2, advance - 1, advance + 2);
  const columns = clamp(Math.round(span / 2 + 0.9), 3, MAX_COLUMNS);
  const cells = new Uint8Array(columns * COLUMN_VALUES);
  for (let column = 0; column < columns; column++) {
    const from = (SHAPE_REACH - columns + 1 + 2 * column) * COLUMN_VALUES;
    for (let at = 0; at < COLUMN_VALUES; at++) {
      cells[column * COLUMN_VALUES + at] = Math.min(255, shape[from + at] + 0.5);
    }
  }
  return { cells };
}

/** The largest value of a shape as it is kept, which leaves room in a byte for stronger ones. */
const USUAL_PEAK = 190;

const peakOf = (forms: readonly Form[]): number =>
  Math.max(1e-6, ...forms.map(({ shape }) => shape.reduce((a, b) => Math.max(a, b))));

export const scaleToUsualPeak = (forms: readonly Form[]): number => USUAL_PEAK / peakOf(forms);

/** Scales shapes together, so that they fit in bytes and keep their strengths relative to one another. */
export function withUsualPeak(forms: readonly Form[]): Form[] {
  const peak = peakOf(forms);
  return forms.map((form) => ({ ...form, shape: form.shape.map((value) => (value * USUAL_PEAK) / peak) }));
}
