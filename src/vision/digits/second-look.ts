// A lone digit has no neighbours to vouch for it, and a capital can fit its template well enough. So it is looked at again.
import type { Image } from '../../core/image.ts';
import type { FontVariant, Template } from './font.ts';
import {
  CELL_ROWS,
  COLUMN_VALUES,
  DIRECTIONS,
  type Hit,
  MAX_COLUMNS,
  PAD,
  ROWS,
  type Strip,
  type View,
} from './strip.ts';

/** Capitals miss by more than this, so a digit that fits better is spared the second look. */
const LEAST_DOUBT = 0.02;
/** A letter misses somewhere by more than this. Video's noise is spread evenly, however much of it there is. */
const EVEN_MISFIT = 0.015;
const LIKE_A_CAPITAL = '012568';
/** O, D, Q, Z, S, G and B are these digits, but wider. */
const NARROWER_THAN_A_CAPITAL = '02568';
/** Each is a zoom and a squeeze: first the same shape at sizes near by, and then wider shapes. */
const SAME_SHAPES = [1.045, 1 / 1.045].map((zoom) => [zoom, 1]);
const WIDER_SHAPES = [
  [1, 1.1],
  [1 / 1.06, 1.1],
  [1 / 1.12, 1.17],
  [1, 1.19],
];
const LEAST_WIDER_GAIN = 0.0045;
const LEAST_WIDER_SHARE = 0.05;
/** Old-style digits are small capitals. */
const MOST_ZOOM = 1.25;

const seen = new Float32Array(MAX_COLUMNS * COLUMN_VALUES);
const misses = new Float32Array(MAX_COLUMNS * CELL_ROWS);

/** How far the worst patch of two cells by two is from the template, as a share of the whole. A tail or a serif shows here. */
export function worstPatch({ features }: Strip, { cells }: Template, { x, shift }: Hit): number {
  const columns = cells.length / COLUMN_VALUES;
  const [left, top] = [Math.floor(x) - columns + 1, ROWS / 2 - CELL_ROWS + 1 + Math.floor(shift)];
  const [across, down] = [x - Math.floor(x), shift - Math.floor(shift)];
  const nextColumn = ROWS * DIRECTIONS;
  let [along, squares] = [0, 0];
  for (let cell = 0, at = 0; cell < columns * CELL_ROWS; cell++) {
    let from = ((left + 2 * Math.floor(cell / CELL_ROWS)) * ROWS + top + 2 * (cell % CELL_ROWS)) * DIRECTIONS;
    for (const end = at + DIRECTIONS; at < end; at++, from++) {
      const upper = features[from] + across * (features[from + nextColumn] - features[from]);
      const lower =
        features[from + DIRECTIONS] + across * (features[from + DIRECTIONS + nextColumn] - features[from + DIRECTIONS]);
      seen[at] = upper + down * (lower - upper);
      along += seen[at] * cells[at];
      squares += cells[at] * cells[at];
    }
  }
  misses.fill(0);
  for (let at = 0; at < cells.length; at++) {
    const excess = (seen[at] * squares) / along - cells[at];
    // A template's outer columns hold some of the neighbours that it was taught beside, which a lone digit lacks.
    const isOuter = at < COLUMN_VALUES || at >= cells.length - COLUMN_VALUES;
    if (excess > 0 || !isOuter) misses[at >> 3] += excess * excess;
  }
  let worst = 0;
  for (let cell = 0; cell < (columns - 1) * CELL_ROWS; cell++) {
    if (cell % CELL_ROWS === CELL_ROWS - 1) continue;
    worst = Math.max(worst, misses[cell] + misses[cell + 1] + misses[cell + CELL_ROWS] + misses[cell + CELL_ROWS + 1]);
  }
  return worst / squares;
}

/** Why a lone digit may be a letter, if it may. The strip must have the look's glyphs in use, and is left changed. */
export function doubtAboutLoneDigit(
  strip: Strip,
  image: Image,
  look: FontVariant,
  view: View,
  hit: Hit,
): string | null {
  const { loneDigit, glyphs, pose, ink, resizes } = look;
  const glyph = glyphs[hit.index];
  if (!loneDigit || glyph.origin !== 'taught' || !LIKE_A_CAPITAL.includes(glyph.char)) return null;
  if (view.zoom > MOST_ZOOM && !resizes && image.height === pose.boxHeight) return 'is too large';
  if (1 - hit.fit < LEAST_DOUBT) return null;
  const patch = worstPatch(strip, glyph, hit);
  if (!resizes && patch > loneDigit.worstPatch) return 'has a stroke too many or too few';
  const fitAs = ([zoom, squeeze]: number[]): number => {
    if (!strip.prepare(image, pose, ink, { ...view, zoom: view.zoom * zoom, squeeze: view.squeeze * squeeze }))
      return 0;
    return strip.climb(hit.index, (hit.x - PAD + 0.5) / (zoom * squeeze) + PAD - 0.5, hit.shift / zoom, 2).fit;
  };
  const mayBeWider =
    NARROWER_THAN_A_CAPITAL.includes(glyph.char) && (view.zoom > 1 || fitAs(WIDER_SHAPES[0]) > hit.fit);
  const leastFit = patch < EVEN_MISFIT ? 0 : loneDigit.leastFit;
  if (!mayBeWider && hit.fit >= leastFit) return null;
  const fit = Math.max(hit.fit, ...SAME_SHAPES.map(fitAs));
  if (fit < leastFit) return 'fits badly';
  const gain = mayBeWider ? Math.max(...WIDER_SHAPES.map(fitAs)) - fit : 0;
  return gain > Math.max(LEAST_WIDER_GAIN, LEAST_WIDER_SHARE * (1 - fit)) ? 'is too wide' : null;
}
