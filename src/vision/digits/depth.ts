// A comma and a point differ by a pixel or two, too little for a template. The comma ends lower.
import type { Glyph, NumberLayout } from './font.ts';
import { gapBefore } from './layout.ts';
import { DIRECTIONS, type Hit, ROWS, type Strip } from './strip.ts';
import { isDigit, startsThousand } from './text.ts';

const BOTTOM_EDGE = 6;
/** Old-style figures drop the other digits below it. */
const ON_THE_LINE = '01268';
const FIRST_ROW = 19;
/** A narrower gap has no room for a separator. */
export const SEPARATOR_ROOM = 2;
/** Beside the digits' own, a fainter lower edge is their blur, and the gap is empty. */
const FAINTEST_MARK = 0.25;
/** An edge this far above the line is part of a wide neighbour. */
const HIGHEST_MARK = -2;

type Advances = readonly Pick<Glyph, 'advance'>[];

export interface Mark {
  kind: 'separator' | 'point';
  /** How far below the digits it ends, in strip pixels. */
  depth: number;
}

/** The row of the lower edges in some columns, and their strength in the strongest of those. */
function lowerEdge({ features }: Strip, from: number, to: number, shift: number): { row: number; strength: number } {
  let [sum, moment, strength] = [0, 0, 0];
  for (let x = Math.round(from); x <= Math.round(to); x++) {
    for (let row = FIRST_ROW + Math.round(shift); row < ROWS; row++) {
      const edge = features[(x * ROWS + row) * DIRECTIONS + BOTTOM_EDGE];
      sum += edge * edge;
      moment += edge * edge * row;
      strength = Math.max(strength, edge);
    }
  }
  return { row: moment / Math.max(sum, 1), strength };
}

/** The decimal point of a number, and whatever is drawn between its thousands. */
export function marksIn(strip: Strip, text: string, hits: readonly Hit[], glyphs: Advances): Mark[] {
  const places = hits.flatMap(({ x, index }, at): { kind: Mark['kind']; x: number }[] => {
    if (text[at] === '.') return [{ kind: 'point', x }];
    const gap = startsThousand(text, at) ? gapBefore(hits, at, glyphs) : 0;
    return gap > SEPARATOR_ROOM ? [{ kind: 'separator', x: x - glyphs[index].advance / 2 - gap / 2 }] : [];
  });
  if (places.length === 0) return [];
  const digits = hits.filter((_, at) => isDigit(text[at]));
  const standing = hits.filter((_, at) => ON_THE_LINE.includes(text[at]));
  const feet = (standing.length > 0 ? standing : digits).map(({ x, shift }) => lowerEdge(strip, x - 4, x + 4, shift));
  const line = (standing.length > 0 ? Math.max : Math.min)(...feet.map(({ row }) => row));
  const strongest = Math.max(...feet.map(({ strength }) => strength));
  return places.flatMap(({ kind, x }) => {
    const { row, strength } = lowerEdge(strip, x - 1, x + 1, digits[0].shift);
    const isEmpty = strength < FAINTEST_MARK * strongest || (standing.length > 0 && row - line < HIGHEST_MARK);
    return isEmpty ? [] : [{ kind, depth: row - line }];
  });
}

export function hasTaughtMarks(
  strip: Strip,
  text: string,
  hits: readonly Hit[],
  glyphs: Advances,
  { depths }: NumberLayout,
): boolean {
  return (
    !depths ||
    marksIn(strip, text, hits, glyphs).every(({ kind, depth }) => depth >= depths[kind][0] && depth <= depths[kind][1])
  );
}
