import { groupBy } from '../../../core/lists.ts';
import { percentile } from '../../../core/statistics.ts';
import { type Mark, marksIn, SEPARATOR_ROOM } from '../depth.ts';
import type { Anchor, NumberLayout, Side, Surround } from '../font.ts';
import { extentOf, gapBefore, placeOf } from '../layout.ts';
import { seamAt } from '../seam.ts';
import { PAD, type Strip } from '../strip.ts';
import {
  BESIDE,
  barAt,
  boxColumn,
  CLEARANCE,
  colourDistance,
  columnColour,
  edgeStrengthOf,
  everyColumnBeside,
  FLAT,
} from '../surround.ts';
import { isDigit, startsThousand, tailOf } from '../text.ts';
import { type Aligned, type Form, rounded, spread } from './draft.ts';

const SIDES: Side[] = ['left', 'centre', 'right'];
const MAX_COLOURS = 64;
const FOLDS = 4;
/** What a digit that teaching seldom saw at an end may add to the first column beside the number. */
const MOST_SPILL = 0.2;
/** How far below the digits a short comma ends, in strip pixels. */
const COMMA_DEPTH = 1.8;
const ANY_DEPTH = 9;
const DEPTH_SLACK = 0.3;
/** A number may sit this far off its place, so long as a hidden digit would move it further by the lead. */
const MOST_DRIFT = 5;
const HIDDEN_DIGIT_LEAD = 1.4;

interface Column {
  inBox: number;
  edges: number;
  bar: number;
  colour: number[];
  /** From the number's nearer end, and negative before it. */
  distance: number;
}

/** What one aligned crop shows of its box. */
export interface Survey {
  aligned: Aligned;
  place: Record<Side, number>;
  columns: Column[];
  /** How many columns lie beside the number. The first are those. */
  beside: number;
  /** The full-height edge in each column of the box. */
  seams: number[];
  marks: Mark[];
}

/** Surveys the crop that the strip holds. */
export function survey(strip: Strip, aligned: Aligned, forms: readonly Form[]): Survey {
  const extent = extentOf(aligned.hits, forms);
  const strength = edgeStrengthOf(strip, extent);
  const columns: Column[] = [];
  const add = (x: number, distance: number): boolean => {
    const colour = [0, 0, 0];
    columnColour(strip, x, colour);
    const [edges, bar] = [Math.sqrt(strip.energy[x]) / strength, barAt(strip, x) / strength];
    columns.push({ inBox: boxColumn(strip, x), edges, bar, colour, distance });
    return true;
  };
  everyColumnBeside(strip, extent, (x, distance, isAfter) => add(x, isAfter ? distance : -distance));
  const beside = columns.length;
  const [from, to] = [Math.round(extent.from), Math.round(extent.to)];
  for (let x = PAD; x < strip.width - PAD - 1; x++) {
    if (x <= from - BESIDE || x >= to + BESIDE) add(x, x < from ? x - from : x - to);
  }
  const seams = new Array<number>(boxColumn(strip, strip.width - PAD) + 1).fill(0);
  for (let x = PAD; x < strip.width - PAD; x++) {
    const at = boxColumn(strip, x);
    seams[at] = Math.max(seams[at], seamAt(strip, x));
  }
  return {
    aligned,
    place: placeOf(strip, extent),
    columns,
    beside,
    seams,
    marks: marksIn(strip, aligned.example.text, aligned.hits, forms),
  };
}

function learnAnchors(surveys: readonly Survey[], forms: readonly Form[]): Anchor[] {
  const narrowest = Math.min(...forms.filter(({ char }) => isDigit(char)).map(({ advance }) => advance));
  const driftAt = (side: Side): number =>
    Math.min(MOST_DRIFT, narrowest / (side === 'centre' ? 2 : 1) - HIDDEN_DIGIT_LEAD);
  const anchors = SIDES.map((side) => {
    const places = surveys.map(({ place }) => place[side]);
    const [low, high] = [percentile(places, 0.01), percentile(places, 0.99)];
    return { side, at: rounded((low + high) / 2), slack: (high - low) / 2 };
  });
  const values = new Set(surveys.map(({ aligned }) => aligned.example.text)).size;
  const steadiest = Math.min(...anchors.map(({ slack }) => slack));
  return anchors
    .filter(({ slack }) => slack <= Math.min(steadiest * 1.3 + 1, 6))
    .map((anchor) => ({
      ...anchor,
      slack: rounded(Math.max(anchor.slack * 1.2 + 2 + 1.5 / values, driftAt(anchor.side))),
    }));
}

/** Where teaching showed none, a separator is taken to be a comma. */
function learnDepths(surveys: readonly Survey[], kind: Mark['kind']): [least: number, most: number] {
  const depths = surveys.flatMap(({ marks }) => marks.filter((mark) => mark.kind === kind).map(({ depth }) => depth));
  if (depths.length === 0) return kind === 'separator' ? [COMMA_DEPTH / 2, ANY_DEPTH] : [-ANY_DEPTH, COMMA_DEPTH / 2];
  const [low, usual, high] = [0.05, 0.5, 0.95].map((share) => percentile(depths, share));
  if (usual > COMMA_DEPTH / 2) return [rounded(Math.min(usual / 2, low - DEPTH_SLACK)), ANY_DEPTH];
  return [-ANY_DEPTH, rounded(Math.max(usual + COMMA_DEPTH / 2, high + DEPTH_SLACK))];
}

export function learnLayout(surveys: readonly Survey[], forms: readonly Form[]): NumberLayout {
  const gaps = surveys.flatMap(({ aligned: { hits, example } }) =>
    hits
      .slice(1)
      .map((_, at) => ({ size: gapBefore(hits, at + 1, forms), atThousand: startsThousand(example.text, at + 1) }))
      .slice(isDigit(example.text[0]) ? 0 : 1),
  );
  const plain = gaps.filter((gap) => !gap.atThousand).map((gap) => Math.abs(gap.size));
  const pairs = new Set(surveys.map(({ aligned }) => aligned.example.text).filter((text) => text.length > 1)).size;
  const showsOneBesideDigit = surveys.some(({ aligned: { example } }) =>
    [...example.text.matchAll(/(?=1\d|\d1)/g)].some(({ index }) => !startsThousand(example.text, index + 1)),
  );
  const separators = gaps.filter((gap) => gap.atThousand && gap.size > SEPARATOR_ROOM).map((gap) => gap.size);
  return {
    anchors: learnAnchors(surveys, forms),
    spacingSlack: rounded(plain.length > 0 ? percentile(plain, 0.98) + 2.5 + 2 / pairs : 4.5),
    longest: Math.max(1, ...surveys.map(({ aligned }) => aligned.example.text.length)),
    onePadding: showsOneBesideDigit ? 0 : rounded(Math.max(0, forms[0].advance - forms[1].advance) / 2),
    tails: [...new Set(surveys.map(({ aligned }) => tailOf(aligned.example.text)))],
    separator: separators.length > 0 ? rounded(percentile(separators, 0.9)) : null,
    depths: { separator: learnDepths(surveys, 'separator'), point: learnDepths(surveys, 'point') },
  };
}

/** A few colours that leave none of the others far away. */
function palette(colours: readonly number[][]): number[] {
  const chosen: number[] = [];
  const distances = colours.map(() => Number.POSITIVE_INFINITY);
  for (let next = 0; next < colours.length && chosen.length < MAX_COLOURS * 3 && distances[next] > 12; ) {
    const added = colours[next].map(Math.round);
    chosen.push(...added);
    for (const [at, colour] of colours.entries())
      distances[at] = Math.min(distances[at], colourDistance(colour, added));
    next = distances.indexOf(Math.max(...distances));
  }
  return chosen;
}

function learnColours(surveys: readonly Survey[]): Pick<Surround, 'colours' | 'colourSlack'> {
  const paletteOf = (some: readonly Survey[]): number[] =>
    palette(
      spread(
        some.flatMap(({ columns }) => columns.filter(({ edges }) => edges < FLAT * 1.3).map((column) => column.colour)),
        4000,
      ),
    );
  const folds = [...groupBy(surveys, ({ aligned }) => aligned.example.run % FOLDS).values()];
  const misses = folds.flatMap((held) => {
    const colours = paletteOf(folds.filter((fold) => fold !== held).flat());
    if (colours.length === 0) return [];
    return held.map(({ columns, beside }) =>
      Math.max(
        0,
        ...columns
          .slice(0, beside)
          .filter(({ edges }) => edges < FLAT)
          .map(({ colour }) => colourDistance(colour, colours)),
      ),
    );
  });
  return { colours: paletteOf(surveys), colourSlack: rounded(1.3 * (percentile(misses, 0.95) || 0) + 28) };
}

/** Each value becomes the greatest within `reach` of it, as edges move a little. */
function widened(values: readonly number[], reach: number): number[] {
  return values.map((_, at) => Math.max(...values.slice(Math.max(0, at - reach), at + reach + 1)));
}

/** Crops of different sizes have no columns in common. */
const isOneBox = (surveys: readonly Survey[]): boolean =>
  new Set(surveys.map(({ aligned }) => aligned.example.image.width)).size <= 2;

const withSlack = (edges: number): number => Number((edges * 1.2 + 0.25).toFixed(2));

function learnEdges(surveys: readonly Survey[]): Pick<Surround, 'edgesInBox' | 'edgesBefore' | 'edgesAfter'> {
  const columns = surveys.flatMap((one) => one.columns);
  const byDistance = groupBy(columns, (column) => column.distance);
  const travelling = (sign: number): number[] => {
    const typical = Array.from({ length: BESIDE }, (_, distance) => {
      const seen = (byDistance.get(sign * distance) ?? []).map((column) => column.edges);
      // Next to the number is the spill of its own outline or shadow, which depends on the digit.
      return seen.length === 0 ? 0 : percentile(seen, distance <= CLEARANCE + 1 ? 0.9 : 0.25);
    });
    return widened(typical, 1).map((edges, distance) => withSlack(edges + (distance === CLEARANCE ? MOST_SPILL : 0)));
  };
  const [edgesBefore, edgesAfter] = [travelling(-1), travelling(1)];
  const unexplained = ({ edges, distance }: Column): number =>
    edges > ((distance < 0 ? edgesBefore : edgesAfter)[Math.abs(distance)] ?? 0) - 0.2 ? edges : 0;
  const byPlace = groupBy(columns, (column) => column.inBox);
  const peaks = new Map([...byPlace].map(([at, seen]) => [at, percentile(seen.map(unexplained), 0.99)]));
  // A few crops show only some of a busy background.
  const anywhere =
    (percentile([...peaks.values()], isOneBox(surveys) ? 0.6 : 0.95) || 0) * (1 + Math.min(0.3, 8 / surveys.length));
  const inBox = Array.from({ length: Math.max(0, ...peaks.keys()) + 1 }, (_, at) => peaks.get(at) ?? 0);
  const edgesInBox = widened(inBox, 2).map((edges) => withSlack(Math.max(edges, anywhere)));
  return { edgesInBox, edgesBefore, edgesAfter };
}

function learnBars(surveys: readonly Survey[]): number[] {
  const unsigned = surveys.filter(({ aligned }) => isDigit(aligned.example.text[0]));
  const before = unsigned.flatMap(({ columns }) => columns.filter(({ distance }) => distance < 0));
  const byDistance = groupBy(before, (column) => -column.distance);
  const barsAt = (distance: number): number[] => (byDistance.get(distance) ?? []).map((column) => column.bar);
  const usual = Array.from({ length: BESIDE }, (_, distance) => percentile(barsAt(distance), 0.6) || 0);
  const unmarked = before.filter(({ distance }) => (usual[-distance] ?? 0) < 0.1).map((column) => column.bar);
  const clutter = percentile(unmarked, 0.995) || 0;
  return widened(usual, 2).map((bar) => rounded(Math.max(bar * 1.3, clutter * 1.15) + 0.09));
}

function learnSeams(surveys: readonly Survey[]): number[] {
  const columns = Math.max(...surveys.map(({ seams }) => seams.length));
  const peaks = Array.from({ length: columns }, (_, at) => Math.max(...surveys.map(({ seams }) => seams[at] ?? 0)));
  // An edge that moves, such as the end of a progress bar, may turn up in any column.
  const anywhere = percentile(widened(peaks, 1), isOneBox(surveys) ? 0.6 : 1);
  return widened(peaks, 3).map((peak) => Math.round(Math.max(peak, anywhere) * 1.35 + 14));
}

export function learnSurround(surveys: readonly Survey[]): Surround {
  return {
    ...learnColours(surveys),
    ...learnEdges(surveys),
    barsBefore: learnBars(surveys),
    seams: learnSeams(surveys),
  };
}
