import { median, percentile } from '../../../core/statistics.ts';
import type { Affix, Glyph } from '../font.ts';
import { digitsExtent } from '../layout.ts';
import { GlyphSet, PAD, type Strip } from '../strip.ts';
import { type Aligned, addShape, type Form, mean, rounded, SHAPE_VALUES, templateOf } from './draft.ts';

/** From the end of the digits to the middle of a mark: next to them, or after a space. */
const OFFSETS = [6, 12];
const WIDTH = 8;
/** A mark is as strong as this beside the digits, and as steady from crop to crop. */
const LEAST_STRENGTH = 0.3;
const LEAST_FIT = 0.82;
const ODD_SHARE = 0.15;

/** Scans each example in turn. */
export type EachScanned = <Result>(visit: (strip: Strip, aligned: Aligned) => Result) => Result[];

const energyOf = (cells: Uint8Array): number => Math.sqrt(cells.reduce((sum, value) => sum + value * value, 0));

/** Learns the mark that stands at `offset` from the digits in every crop, if one does. */
function affixAt(offset: number, each: EachScanned, forms: readonly Form[], zero: Glyph): Glyph | null {
  const placeIn = (strip: Strip, { hits }: Aligned): number | null => {
    const { from, to } = digitsExtent(hits, forms);
    const x = (offset < 0 ? from : to) + offset;
    return x >= PAD && x < strip.width - PAD ? x : null;
  };
  const shiftOf = ({ hits }: Aligned): number => mean(hits.map((hit) => hit.shift));
  const sum = new Float32Array(SHAPE_VALUES);
  const ends = each((strip, one) => {
    const x = placeIn(strip, one);
    if (x === null) return [];
    addShape(sum, strip, x, shiftOf(one), 1 / mean(one.hits.map((hit) => hit.contrast)));
    return [(x - PAD) * strip.stretch];
  }).flat();
  const { cells } = templateOf({ shape: sum.map((value) => value / ends.length), inkWidth: WIDTH, advance: WIDTH });
  if (ends.length < 3 || energyOf(cells) < LEAST_STRENGTH * energyOf(zero.cells)) return null;
  const glyphSet = new GlyphSet([{ cells }]);
  const fits = each((strip, one) => {
    const x = placeIn(strip, one);
    strip.use(glyphSet);
    return x === null ? [] : [strip.climb(0, x, shiftOf(one), 2).fit];
  }).flat();
  if (percentile(fits, ODD_SHARE) < LEAST_FIT) return null;
  // A mark that never moves may be the box's border, which a longer number would come closer to.

  const affix: Affix = { offset, required: percentile(ends, 0.98) - percentile(ends, 0.02) > 4 };
  const [floor, leastFit] = [rounded(0.75 * median(fits)), rounded(percentile(fits, ODD_SHARE) - 0.22)];
  return { char: '', origin: 'taught', advance: WIDTH, floor, leastFit, cells, affix };
}

/** The marks that always come just before and just after the digits, such as a currency sign and a unit. */
export function learnAffixes(each: EachScanned, forms: readonly Form[], zero: Glyph): Glyph[] {
  return [-1, 1].flatMap((side) => {
    for (const offset of OFFSETS) {
      const glyph = affixAt(side * offset, each, forms, zero);
      if (glyph) return [glyph];
    }
    return [];
  });
}
