import type { Glyph, NumberLayout, Side } from './font.ts';
import { type Hit, PAD, type Strip } from './strip.ts';
import { isDigit, startsThousand } from './text.ts';

type Advances = readonly Pick<Glyph, 'advance'>[];

/** A prefix may stand between a sign and its digits, as in -$5. */
const AFTER_SIGN = 16;
/** How much closer than any pair in teaching a kerned pair, such as 41 or 74, may stand. */
const KERNING = 1.5;
const MOST_CROWDING = 2.5;

/** The ends of a number, in strip pixels. */
export interface Extent {
  from: number;
  to: number;
}

export function extentOf(hits: readonly Hit[], glyphs: Advances): Extent {
  const [first, last] = [hits[0], hits[hits.length - 1]];
  return { from: first.x - glyphs[first.index].advance / 2, to: last.x + glyphs[last.index].advance / 2 };
}

/** The ends of a number less its sign, which comes before any prefix. */
export function digitsExtent(hits: readonly Hit[], glyphs: readonly Pick<Glyph, 'advance' | 'char'>[]): Extent {
  return extentOf(isDigit(glyphs[hits[0].index].char) ? hits : hits.slice(1), glyphs);
}

/** Whether every mark that always comes with the number is there. */
export function hasAffixes(strip: Strip, hits: readonly Hit[], glyphs: readonly Glyph[]): boolean {
  return glyphs.every(({ affix, leastFit }, index) => {
    if (!affix?.required) return true;
    const { from, to } = digitsExtent(hits, glyphs);
    const x = (affix.offset < 0 ? from : to) + affix.offset;
    const { shift, contrast } = hits[hits.length - 1];
    if (x < PAD || x >= strip.width - PAD) return true;
    const mark = strip.climb(index, x, shift, 2);
    return mark.fit >= leastFit && mark.contrast > contrast / 3;
  });
}

/** Where each side of the number is, from the same side of the box, in strip pixels as taught. */
export function placeOf(strip: Strip, { from, to }: Extent): Record<Side, number> {
  const left = (from - PAD + 0.5) * strip.stretch;
  const right = (to - PAD + 0.5 - strip.image.width / strip.stepX) * strip.stretch;
  return { left, centre: (left + right) / 2, right };
}

/** The room between the glyph at `at` and the one before, beyond their advances. */
export function gapBefore(hits: readonly Hit[], at: number, glyphs: Advances): number {
  const [before, after] = [hits[at - 1], hits[at]];
  return after.x - before.x - (glyphs[before.index].advance + glyphs[after.index].advance) / 2;
}

/** How far the neighbours of the glyph at `at` reach into its advance. */
export function crowdingAt(hits: readonly Hit[], at: number, glyphs: Advances): number {
  const before = at > 0 ? Math.min(0, gapBefore(hits, at, glyphs)) : 0;
  const after = at + 1 < hits.length ? Math.min(0, gapBefore(hits, at + 1, glyphs)) : 0;
  return Math.min(MOST_CROWDING, -before - after);
}

/** Whether the glyphs follow one another as in one number, with gaps only between thousands. */
export function isEvenlySpaced(text: string, hits: readonly Hit[], glyphs: Advances, layout: NumberLayout): boolean {
  const { spacingSlack, separator, onePadding = 0 } = layout;
  for (let at = 1; at < hits.length; at++) {
    const gap = gapBefore(hits, at, glyphs);
    // In a monospaced font, a separator that was never seen may be as wide as a digit.
    const widest = startsThousand(text, at) ? (separator ?? glyphs[0].advance) : 0;
    if (at === 1 && !isDigit(text[0]) && gap > 0 && gap < AFTER_SIGN) continue;
    // A 1 that teaching showed only at the end of a number may have as much room as the other digits.
    const padding = [at - 1, at].filter((place) => text[place] === '1').length * onePadding;
    if (gap < -spacingSlack - KERNING || gap > widest + spacingSlack + padding) return false;
  }
  return true;
}

export function isAnchored(strip: Strip, extent: Extent, { anchors }: NumberLayout): boolean {
  const place = placeOf(strip, extent);
  return anchors.length === 0 || anchors.some(({ side, at, slack }) => Math.abs(place[side] - at) <= slack);
}

/** Whether both ends are where they always were, which leaves no room for a hidden digit. */
export function isPinned(strip: Strip, extent: Extent, { anchors }: NumberLayout): boolean {
  const place = placeOf(strip, extent);
  return anchors.length === 3 && anchors.every(({ side, at, slack }) => Math.abs(place[side] - at) <= slack / 2);
}
