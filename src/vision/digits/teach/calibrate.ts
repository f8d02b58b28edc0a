import { median, percentile } from '../../../core/statistics.ts';
import { decode } from '../decode.ts';
import type { FontVariant, Glyph, Pose } from '../font.ts';
import { extentOf, hasAffixes } from '../layout.ts';
import { GlyphSet, type Strip } from '../strip.ts';
import { DIGITS, isDigit, isLetter } from '../text.ts';
import { learnAffixes } from './affix.ts';
import { Aligner } from './align.ts';
import { type Aligned, balanced, clamp, type Example, type Form, rounded, spread, templateOf } from './draft.ts';
import { averageForms, type Learned } from './learn.ts';
import { learnLayout, learnSurround, survey } from './learn-layout.ts';
import { learnLoneDigit } from './lone-digit.ts';
import { learnLookalikes } from './lookalikes.ts';
import { decoyAt, type FalseHit, learnMarks, scoresBeside } from './marks.ts';

/** A shape taken from another field has that field's size and blur. */
const SHARED_ALLOWANCE = 0.05;
export const FOLDS = 4;
export const foldOf = (example: Example): number => example.run % FOLDS;

export interface Calibrated {
  look: FontVariant;
  /** The same look with the shapes learned without each fold, for cross-validation. */
  folds: FontVariant[];
  kept: Aligned[];
}

function formsWithout({ draft, priors, kept }: Learned, fold: number): Form[] {
  const rest = kept.filter(({ example }) => foldOf(example) !== fold);
  return averageForms(draft, priors, rest).map((form, at) => ({ ...form, advance: draft.forms[at].advance }));
}

/** How well each character fits a shape that was learned without it. */
function heldOutFits({ draft, kept }: Learned, folds: readonly Form[][]): { char: string; fit: number }[] {
  const fits = folds.flatMap((forms, fold) => {
    const aligner = new Aligner({ ...draft, forms });
    return kept
      .filter(({ example }) => foldOf(example) === fold)
      .flatMap(({ example, view }) => aligner.align(example, view)?.hits ?? [])
      .filter(({ index }) => forms[index].origin === 'taught')
      .map(({ index, fit }) => ({ char: forms[index].char, fit }));
  });
  if (fits.filter(({ char }) => isDigit(char)).length >= 5) return fits;
  // Too few digits were seen twice, so allow for how a shape flatters its own examples.
  return kept.flatMap(({ hits }) => hits.map(({ index, fit }) => ({ char: draft.forms[index].char, fit: fit - 0.04 })));
}

/** Glyphs that the decoder finds outside the label, in the strip that holds the example. */
function decoysIn(strip: Strip, aligned: Aligned, glyphs: readonly Glyph[]): FalseHit[] {
  const { from, to } = extentOf(aligned.hits, glyphs);
  return decode(strip, glyphs)
    .filter(({ x }) => x < from || x > to)
    .map((hit) => decoyAt(strip, hit, aligned));
}

/** An example with a good digit beside it has a label that is too short, unless most examples do. */
function withoutShortLabels(kept: Aligned[], beside: number[][], leastFit: number): boolean[] {
  const short = beside.map((scores) => scores.slice(0, DIGITS.length).some((score) => score >= leastFit + 0.05));
  const fewAreShort = short.filter(Boolean).length < kept.length * 0.15;
  return short.map((isShort) => !(isShort && fewAreShort));
}

const valueCount = (aligned: readonly Aligned[]): number => new Set(aligned.map(({ example }) => example.text)).size;

function roundedPose(pose: Pose): Pose {
  const { digitHeight, drop, aspect, slant } = pose;
  return {
    ...pose,
    digitHeight: rounded(digitHeight),
    drop: rounded(drop),
    aspect: rounded(aspect),
    slant: rounded(slant),
  };
}

/** Sets what a reading must meet from how the examples behave, and learns what lies around them. */
export function calibrate(learned: Learned): Calibrated {
  const { draft } = learned;
  const { forms } = draft;
  const foldForms = Array.from({ length: FOLDS }, (_, fold) => formsWithout(learned, fold));
  const fits = heldOutFits(learned, foldForms);
  const digitFits = fits.filter(({ char }) => isDigit(char)).map(({ fit }) => fit);
  const [usualFit, lowFit] = [median(digitFits), percentile(digitFits, 0.05)];
  const leastFit = Math.max(0.6, usualFit - 0.22, lowFit - Math.min(0.1, 0.06 + 0.7 * (1 - lowFit)));
  const digitHits = learned.kept.flatMap(({ hits }) => hits.filter(({ index }) => isDigit(forms[index].char)));
  const leastContrast = rounded(
    0.45 *
      percentile(
        digitHits.map((hit) => hit.contrast),
        0.02,
      ),
  );
  const aligner = new Aligner(draft, leastContrast);
  const scanned = <Result>(some: Aligned[], visit: (strip: Strip, one: Aligned) => Result): Result[] =>
    some.map((one) => visit(aligner.scan(one.example, one.view) as Strip, one));

  const allBeside = scanned(learned.kept, (strip, one) => scoresBeside(strip, one, forms).map(({ score }) => score));
  const sound = withoutShortLabels(learned.kept, allBeside, leastFit);
  const whole = learned.kept.filter((_, at) => sound[at]);
  const beside = allBeside.filter((_, at) => sound[at]);
  const glyphs = forms.map((form, index): Glyph => {
    const own = fits.filter(({ char }) => char === form.char).map(({ fit }) => fit);
    const isSign = !isDigit(form.char) && !isLetter(form.char) && own.length > 0;
    const usual = isSign ? median(own) : usualFit;
    const clutter = percentile(
      beside.map((scores) => scores[index]),
      0.95,
    );
    return {
      char: form.char,
      origin: form.origin,
      advance: rounded(form.advance),
      floor: rounded(clamp(clutter + 0.05, 0.6 * usual, 0.85 * usual)),
      leastFit: rounded(
        isSign
          ? Math.max(0.4, percentile(own, 0.05) - 0.15)
          : leastFit - (form.origin === 'shared' ? SHARED_ALLOWANCE : 0),
      ),
      ...templateOf(form),
    };
  });
  // Where one sign was seen, the other must not pass for it.
  const isSigned = forms.some(({ char, origin }) => '+-'.includes(char) && origin === 'taught');
  const isUsed = ({ char, origin }: Glyph): boolean =>
    isDigit(char) || origin === 'taught' || (isSigned && '+-'.includes(char));
  const unusedSilenced = glyphs.map((glyph) => (isUsed(glyph) ? glyph : { ...glyph, floor: 1 }));
  const varied = balanced(whole, clamp(2 * valueCount(whole), 12, 60), ({ example }) => example.text);
  const affixes = learnAffixes((visit) => scanned(varied, visit), forms, glyphs[0]);
  // A label can also match a second number in its box, which has other marks beside it.
  const affixed = [...glyphs, ...affixes];
  const affixSet = new GlyphSet(affixed);
  const isInPlace = scanned(whole, (strip, { hits }) => {
    strip.use(affixSet);
    return hasAffixes(strip, hits, affixed);
  });
  const kept = whole.filter((_, at) => isInPlace[at]);
  const decoys = learnMarks(scanned(kept, (strip, one) => decoysIn(strip, one, unusedSilenced)).flat(), forms, glyphs);
  const marks = [...affixes, ...decoys];
  const surveys = scanned(kept, (strip, one) => survey(strip, one, forms));
  const wander = percentile(
    digitHits.map((hit) => Math.abs(hit.shift)),
    0.98,
  );
  const look: FontVariant = {
    pose: roundedPose(draft.pose),
    ink: draft.ink,
    glyphs: [...glyphs.filter(isUsed), ...marks],
    lookalikes: learnLookalikes((visit) => scanned(spread(kept, 150), visit), forms),
    usualFit: rounded(Math.max(0, lowFit - 0.03)),
    resizes: kept.filter(({ view }) => Math.abs(view.zoom - 1) > 0.15).length > kept.length * 0.04,
    recolours: kept.some(({ view }) => view.ink),
    loneDigit: learnLoneDigit(
      (visit) =>
        scanned(
          balanced(kept, 100, ({ example }) => example.text),
          visit,
        ),
      glyphs,
      lowFit,
    ),
    leastContrast,
    reach: wander < 0.8 ? 0 : wander < 3 ? 2 : 4,
    layout: learnLayout(surveys, forms),
    surround: learnSurround(surveys),
  };
  const folds = foldForms.map((held) => {
    const relearned = glyphs.map((glyph, at) => ({ ...glyph, ...templateOf(held[at]), origin: held[at].origin }));
    return { ...look, glyphs: [...relearned.filter(isUsed), ...marks] };
  });
  return { look, folds, kept };
}
