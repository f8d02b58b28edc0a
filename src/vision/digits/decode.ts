import type { Glyph } from './font.ts';
import { CELL_ROWS, COLUMN_VALUES, DIRECTIONS, type Hit, LINE, MAX_GLYPHS, PAD, ROWS, type Strip } from './strip.ts';
import { isDigit, isLetter } from './text.ts';

/** Neighbours may come this much closer than their advances, for kerning and rounding. */
const CROWDING = 0.8;
/** A rival that scans this far below the winner cannot matter. */
const RIVAL_RANGE = 0.25;
/** Less of a glyph than this fits too many things. */
const FEWEST_COLUMNS = 4;

const bestGain = new Float64Array(LINE);
const lastGlyph = new Int16Array(LINE);
const spans = new Int32Array(MAX_GLYPHS);
const floors = new Float64Array(MAX_GLYPHS);
const advances = new Float64Array(MAX_GLYPHS);

/** The glyphs that explain most of a scanned strip without overlapping, from left to right. */
export function decode(strip: Strip, glyphs: readonly Pick<Glyph, 'advance' | 'floor'>[]): Hit[] {
  const { scores, width } = strip;
  const count = glyphs.length;
  // Only where some glyph beats its floor is there anything to weigh.
  lastGlyph.fill(-1, 0, width + 1);
  for (let index = 0; index < count; index++) {
    spans[index] = Math.max(2, Math.round(glyphs[index].advance * CROWDING));
    floors[index] = glyphs[index].floor;
    advances[index] = glyphs[index].advance;
    const half = (spans[index] + 1) >> 1;
    const floor = floors[index];
    for (let at = index * LINE + PAD, end = PAD + half, stop = width - PAD + half; end < stop; at++, end++) {
      if (scores[at] > floor) lastGlyph[end] = 0;
    }
  }
  for (let end = 1; end <= width; end++) {
    let most = bestGain[end - 1];
    const candidates = lastGlyph[end] < 0 ? 0 : count;
    lastGlyph[end] = -1;
    for (let index = 0; index < candidates; index++) {
      const x = end - ((spans[index] + 1) >> 1);
      if (x < PAD || x >= width - PAD) continue;
      const gain = bestGain[end - spans[index]] + (scores[index * LINE + x] - floors[index]) * advances[index];
      if (gain <= most) continue;
      most = gain;
      lastGlyph[end] = index;
    }
    bestGain[end] = most;
  }
  const hits: Hit[] = [];
  for (let end = width; end > 0; ) {
    const index = lastGlyph[end];
    const span = index < 0 ? 1 : spans[index];
    if (index >= 0) hits.push(strip.climb(index, end - ((span + 1) >> 1), 0, 1));
    end -= span;
  }
  return hits.reverse();
}

/** The other digit, or for a suffix also the other letter, that fits best in the place of `hit`. Null if none comes close. */
export function closestRival(strip: Strip, glyphs: readonly Pick<Glyph, 'char'>[], hit: Hit): Hit | null {
  const { scores } = strip;
  const x = Math.round(hit.x);
  const cutoff = scores[hit.index * LINE + x] - RIVAL_RANGE;
  const own = glyphs[hit.index].char;
  const isSuffix = isLetter(own);
  if (!isSuffix && !isDigit(own)) return null;
  let rival: Hit | null = null;
  for (let index = 0; index < glyphs.length; index++) {
    const { char } = glyphs[index];
    if (char === own || !(isDigit(char) || (isSuffix && isLetter(char)))) continue;
    let bestX = x;
    for (let near = x - 2; near <= x + 2; near++) {
      if (scores[index * LINE + near] > scores[index * LINE + bestX]) bestX = near;
    }
    if (scores[index * LINE + bestX] < cutoff) continue;
    const other = strip.climb(index, bestX, hit.shift, 1);
    if (!rival || other.fit > rival.fit) rival = other;
  }
  return rival;
}

export interface HitAndRival {
  hit: Hit;
  rival: Hit | null;
}

/** The scan goes by whole pixels, so on a closer look a digit's rival may turn out to be the winner. */
export function contest(strip: Strip, glyphs: readonly Glyph[], hit: Hit): HitAndRival {
  const rival = closestRival(strip, glyphs, hit);
  // A narrow digit may fit part of a wide one, which is no win.
  const wins = rival && rival.fit > hit.fit && glyphs[rival.index].advance > glyphs[hit.index].advance * CROWDING;
  return wins ? { hit: rival, rival: hit } : { hit, rival };
}

/** The share of a digit's misfit that is gone if it is taken for the lookalike at `index` of the glyph set in use. */
export function letterLead(strip: Strip, index: number, hit: Hit): number {
  return (strip.climb(index, hit.x, hit.shift, 1).fit - hit.fit) / Math.max(1 - hit.fit, 0.001);
}

/** The correlation of some of a template's columns with the window centred at `x`. */
function correlateColumns(
  { features }: Strip,
  cells: Uint8Array,
  first: number,
  end: number,
  x: number,
  shift: number,
): number {
  const left = x - cells.length / COLUMN_VALUES + 1;
  const top = ROWS / 2 - CELL_ROWS + 1 + shift;
  let [sumA, sumB, squaresA, squaresB, dot] = [0, 0, 0, 0, 0];
  for (let column = first, at = first * COLUMN_VALUES; column < end; column++) {
    for (let row = 0; row < CELL_ROWS; row++) {
      const from = ((left + 2 * column) * ROWS + top + 2 * row) * DIRECTIONS;
      for (let direction = 0; direction < DIRECTIONS; direction++) {
        const a = cells[at++];
        const b = features[from + direction];
        sumA += a;
        sumB += b;
        squaresA += a * a;
        squaresB += b * b;
        dot += a * b;
      }
    }
  }
  const count = (end - first) * COLUMN_VALUES;
  const spreads = (squaresA - (sumA * sumA) / count) * (squaresB - (sumB * sumB) / count);
  return (dot - (sumA * sumB) / count) / Math.sqrt(Math.max(spreads, 1));
}

/** A glyph's fit without the outer column on each side that has a neighbour, which teaching may never have put there. */
export function fitClearOfNeighbours(strip: Strip, hits: readonly Hit[], at: number, { cells }: Glyph): number {
  const columns = cells.length / COLUMN_VALUES;
  const [first, end] = [at > 0 ? 1 : 0, at + 1 < hits.length ? columns - 1 : columns];
  if (end - first < FEWEST_COLUMNS) return 0;
  const { x, shift } = hits[at];
  const fitAt = (near: number): number => correlateColumns(strip, cells, first, end, near, Math.round(shift));
  return Math.max(fitAt(Math.floor(x)), fitAt(Math.ceil(x)));
}
