import type { Image } from '../../core/image.ts';
import { contest, decode, fitClearOfNeighbours, type HitAndRival, letterLead } from './decode.ts';
import { hasTaughtMarks } from './depth.ts';
import type { FontVariant, Glyph } from './font.ts';
import { crowdingAt, extentOf, hasAffixes, isAnchored, isEvenlySpaced, isPinned } from './layout.ts';
import { hasStraySeam } from './seam.ts';
import { doubtAboutLoneDigit } from './second-look.ts';
import { GlyphSet, type Hit, type Strip, sharedStrip, type View } from './strip.ts';
import { hasStrayBar, hasStrayInk, hasTaughtColours } from './surround.ts';
import { isDigit, isNumberText, tailOf } from './text.ts';

/** The runner-up must miss by this many times as much as the winner. */
const MARGIN = 1.3;
/** And by this much more if it is judged without its outer columns. */
const CLEAR_MARGIN = 1.1;
const MARGIN_WITH_UNTAUGHT = 1.8;
/** The faintest digit of a number, beside its strongest. */
const EVEN_CONTRAST = 0.5;
/** A kerned neighbour reaches into a glyph's cells, which costs about this much fit for each pixel. */
const MISFIT_PER_CROWDED_PX = 0.05;

/** The share of the usual misfit that a glyph is allowed when it is judged without its outer columns. */
const INNER_MISFIT = 0.7;
/** A letter stops a reading if it is rid of this share of the digit's misfit. */
const LETTER_LEAD = 0.15;
/** A digit that fits this much better than `usualFit` is no letter, which spares most readings that check. */
const BEYOND_DOUBT = 0.05;

const LEAST_FIT_IF_LONGER = 0.82;

export interface Refusal {
  reason: string;
  obscured: boolean;
}

/** One look tried at one size. */
export interface Attempt {
  view: View;
  text: string;
  /** Of the worst digit. */
  fit: number;
  /** The fit that the worst digit had to beat. */
  threshold?: number;
  /** How much of the box is explained, for choosing between attempts. */
  evidence: number;
  /** How far below the strip's middle the digits are. */
  shift: number;
  runnerUp: { text: string; score: number } | null;
  refusal: Refusal | null;
}

const covered = (reason: string): Refusal => ({ reason, obscured: true });
const unsure = (reason: string): Refusal => ({ reason, obscured: false });

const marginOf = (fit: number, rivalFit: number): number => (1 - rivalFit) / Math.max(1 - fit, 0.001);

function isUneven(digits: readonly Hit[]): boolean {
  const contrasts = digits.map((hit) => hit.contrast);
  return Math.min(...contrasts) < EVEN_CONTRAST * Math.max(0, ...contrasts);
}

/** The reading that differs in the one digit whose rival comes closest. */
function closestCall(
  strip: Strip,
  contests: readonly HitAndRival[],
  glyphs: readonly Glyph[],
  text: string,
): { text: string; score: number; margin: number } | null {
  let closest: ReturnType<typeof closestCall> = null;
  for (const [at, { hit, rival }] of contests.entries()) {
    if (!rival) continue;
    let margin = marginOf(hit.fit, rival.fit);
    // A close neighbour spoils both fits alike, and so hides the difference between them.
    if (margin < MARGIN && margin > 1 && contests.length > 1) {
      const hits = contests.map((one) => one.hit);
      const [own, other] = [hit, rival].map((one) =>
        fitClearOfNeighbours(strip, hits.with(at, one), at, glyphs[one.index]),
      );
      if (other > 0) margin = Math.max(margin, marginOf(own, other) / CLEAR_MARGIN);
    }
    if (closest && margin >= closest.margin) continue;
    const other = text.slice(0, at) + glyphs[rival.index].char + text.slice(at + 1);
    closest = { text: other, score: Math.max(0, rival.fit), margin };
  }
  return closest;
}

/** Digits beyond a prefix or a unit belong to it, as in P1: 5 or 5/10. */
function betweenAffixes(found: Hit[], glyphs: readonly Glyph[]): Hit[] {
  const sides = found.map(({ index, fit }) => (fit >= glyphs[index].leastFit && glyphs[index].affix?.offset) || 0);
  const isDigitAt = (at: number): boolean => at >= 0 && at < found.length && isDigit(glyphs[found[at].index].char);
  const prefix = sides.findIndex((side, at) => side < 0 && isDigitAt(at + 1));
  const unit = sides.findLastIndex((side, at) => side > 0 && at > prefix && isDigitAt(at - 1));
  return found.filter((_, at) => !isDigitAt(at) || (at > prefix && (unit < 0 || at < unit)));
}

/** Decodes a crop with one look, and judges whether the result can be trusted. */
export class LookReader {
  readonly look: FontVariant;
  readonly #glyphSet: GlyphSet;
  readonly #letters: GlyphSet;
  readonly #strictness: number;
  readonly #margin: number;
  /** A digit that was never taught, and is unlike the generic one, is not seen as a digit at all. */
  readonly #orUntaught: string;

  constructor(look: FontVariant, strictness: number) {
    this.look = look;
    this.#glyphSet = new GlyphSet(look.glyphs, look.leastContrast);
    this.#letters = new GlyphSet(look.lookalikes);
    this.#strictness = strictness;
    const untaught = look.glyphs.flatMap(({ char, origin }) => (isDigit(char) && origin === 'generic' ? char : []));
    this.#orUntaught = untaught.length > 0 ? `, or it has a digit that was never taught (${untaught.join(', ')})` : '';
    this.#margin = 1 + ((untaught.length > 0 ? MARGIN_WITH_UNTAUGHT : MARGIN) - 1) * strictness;
  }

  attempt(image: Image, view: View): Attempt {
    const { pose, ink, glyphs, reach } = this.look;
    const strip = sharedStrip();
    const nothing = { view, text: '', fit: 0, evidence: 0, shift: 0, runnerUp: null };
    if (!strip.prepare(image, pose, ink, view)) return { ...nothing, refusal: covered('the box is not a taught size') };
    strip.scan(this.#glyphSet, reach);
    const found = decode(strip, glyphs);
    const contests = this.#withoutMarks(found).map((hit) => contest(strip, glyphs, hit));
    const hits = contests.map(({ hit }) => hit);
    const digits = hits.filter((hit) => isDigit(glyphs[hit.index].char));
    if (digits.length === 0) return { ...nothing, refusal: covered('no digits are there') };
    const text = hits.map((hit) => glyphs[hit.index].char).join('');
    const closest = closestCall(strip, contests, glyphs, text);
    const worst = digits.reduce((a, b) => (b.fit < a.fit ? b : a));
    return {
      view,
      text,
      fit: Math.max(0, worst.fit),
      threshold: 1 - this.#allowedMisfit(glyphs[worst.index]),
      evidence: found.reduce((sum, { fit, index }) => sum + (fit - glyphs[index].floor) * glyphs[index].advance, 0),
      shift: digits.reduce((sum, hit) => sum + hit.shift, 0) / digits.length,
      runnerUp: closest && { text: closest.text, score: closest.score },
      refusal:
        this.#judgeBox(strip, hits, digits, text) ??
        this.#judgeGlyphs(strip, hits, text) ??
        this.#judgeLetters(strip, digits) ??
        (closest && closest.margin < this.#margin ? unsure(`it could be ${text} or ${closest.text}`) : null) ??
        // The stems of one H can pass for 11.
        (hits.length === 1 || (text === '11' && view.zoom > 1) ? this.#judgeLone(strip, view, hits[0]) : null),
    };
  }

  /** Drops marks, and points that cannot be a decimal point: those are thousands separators or specks. */
  #withoutMarks(found: Hit[]): Hit[] {
    const { glyphs, layout } = this.look;
    const hits = betweenAffixes(found, glyphs).filter((hit) => glyphs[hit.index].char !== '');
    const chars = hits.map((hit) => glyphs[hit.index].char);
    return hits.filter((_, at) => {
      if (chars[at] !== '.') return true;
      const rest = tailOf(chars.slice(at).join(''));
      return at > 0 && layout.tails.some((tail) => tail.endsWith(rest));
    });
  }

  #judgeBox(strip: Strip, hits: Hit[], digits: Hit[], text: string): Refusal | null {
    const { glyphs, layout, surround } = this.look;
    const extent = extentOf(hits, glyphs);
    // Two numbers with a slash are mostly drawn on a bar, whose end passes behind them.
    const isOnBar = text.includes('/') && isPinned(strip, extent, layout);
    if (!isOnBar && !hasTaughtColours(strip, extent, surround)) return covered('the box is not a taught colour');
    if (!isAnchored(strip, extent, layout))
      return covered(`the digits are out of place, so some may be hidden${this.#orUntaught}`);
    if (!isEvenlySpaced(text, hits, glyphs, layout))
      return covered(`the digits are not spaced as one number${this.#orUntaught}`);
    if (!isOnBar && hasStraySeam(strip, extent, surround)) return covered('the edge of something crosses the box');
    if (hasStrayInk(strip, extent, surround))
      return covered(`something else is drawn beside the digits${this.#orUntaught}`);
    if (!hasAffixes(strip, hits, glyphs)) return covered('the mark that comes with the number is missing');
    if (isDigit(text[0]) && hasStrayBar(strip, extent, surround)) return covered('there may be a minus sign');
    if (digits.some(({ contrast }) => contrast < this.look.leastContrast)) return covered('the digits are too faint');
    // The number after a slash often has an ink of its own.
    const slash = hits[text.indexOf('/')]?.x ?? 0;
    const amounts = [digits.filter(({ x }) => x < slash), digits.filter(({ x }) => x >= slash)];
    return amounts.some(isUneven) ? covered('one digit is fainter than the rest') : null;
  }

  /** Strictness divides the misfit allowed, and from 10 up allows none. */
  #allowedMisfit({ leastFit }: Glyph, crowdedPx = 0): number {
    return (
      ((1 - leastFit + MISFIT_PER_CROWDED_PX * crowdedPx) / this.#strictness) * Math.min(1, (10 - this.#strictness) / 9)
    );
  }

  #judgeLetters(strip: Strip, digits: Hit[]): Refusal | null {
    const { glyphs, lookalikes, usualFit } = this.look;
    for (const hit of digits) {
      if (hit.fit >= usualFit + BEYOND_DOUBT) continue;
      strip.use(this.#letters);
      const { char } = glyphs[hit.index];
      const better = lookalikes.find(
        ({ digit }, index) => digit === char && letterLead(strip, index, hit) > LETTER_LEAD,
      );
      if (better) return covered(`the ${char} looks more like ${better.letter}`);
    }
    return null;
  }

  #judgeLone(strip: Strip, view: View, hit: Hit): Refusal | null {
    strip.use(this.#glyphSet);
    const doubt = doubtAboutLoneDigit(strip, strip.image, this.look, view, hit);
    return doubt ? covered(`the lone ${this.look.glyphs[hit.index].char} ${doubt}, and may be a letter`) : null;
  }

  #judgeGlyphs(strip: Strip, hits: Hit[], text: string): Refusal | null {
    const { glyphs, layout } = this.look;
    for (const [at, { index, fit }] of hits.entries()) {
      const glyph: Glyph = glyphs[index];
      if (glyph.origin === 'generic') return unsure(`it may hold a ${glyph.char}, which was never taught`);
      if (hits.length > (layout.longest ?? hits.length) && isDigit(glyph.char) && fit < LEAST_FIT_IF_LONGER)
        return unsure(`it is longer than any taught number, and the ${glyph.char} fits badly`);
      const fitsWhole = 1 - fit < this.#allowedMisfit(glyph, crowdingAt(hits, at, glyphs));
      if (!fitsWhole && 1 - fitClearOfNeighbours(strip, hits, at, glyph) >= INNER_MISFIT * this.#allowedMisfit(glyph))
        return unsure(`the ${glyph.char} fits badly`);
    }
    if (!hasTaughtMarks(strip, text, hits, glyphs, layout)) return unsure('a comma or point is not the taught one');
    return isNumberText(text) && layout.tails.includes(tailOf(text)) ? null : unsure(`${text} is not a taught form`);
  }
}
