import type { Image } from '../../../core/image.ts';
import { decode } from '../decode.ts';
import { LINEAR_INKS } from '../ink.ts';
import { GlyphSet, LINE, PAD, sharedStrip } from '../strip.ts';
import { DIGITS, isDigit } from '../text.ts';
import { balanced, best, type Draft, type Example, type Form, mean, templateOf } from './draft.ts';
import { coarseGuesses, descend, type Judge } from './pose.ts';

/** Below this, a fit is no sign of a digit. */
export const SLOT_FLOOR = 0.55;
const SIGN_FLOOR = 0.75;

/** A place in an unlabelled crop where some character fits. */
export interface Slot {
  char: string;
  x: number;
  advance: number;
  fit: number;
  /** The fit of each of 0 to 9 there. */
  digitFits: number[];
}

/** Decodes crops with no label and no limits, for a caller that has other ways to tell what is right. */
export function slotFinder({ pose, ink, forms }: Draft): (image: Image) => Slot[] {
  const glyphs = forms
    .filter(({ char }) => char !== '.' && char !== ':')
    .map((form) => ({ ...form, ...templateOf(form), floor: isDigit(form.char) ? SLOT_FLOOR : SIGN_FLOOR }));
  const glyphSet = new GlyphSet(glyphs);
  return (image) => {
    const strip = sharedStrip();
    if (!strip.prepare(image, pose, ink)) return [];
    strip.scan(glyphSet, 2);
    const hits = decode(strip, glyphs);
    const strongest = Math.max(...hits.filter(({ index }) => isDigit(glyphs[index].char)).map((hit) => hit.contrast));
    return hits
      .filter((hit) => hit.contrast > strongest * 0.45)
      .map(({ index, x, shift, fit }) => {
        const digitFits = [...DIGITS].map((_, digit) => strip.climb(digit, x, shift, 2).fit);
        return { char: glyphs[index].char, x, advance: glyphs[index].advance, fit, digitFits };
      });
  };
}

/** Judges by the best fit of any digit but 1, which any upright edge resembles. */
function anyDigitJudge(sets: readonly (readonly Form[])[], exact: boolean): Judge {
  const glyphSet = new GlyphSet(
    sets.flatMap((set) => set.filter(({ char }) => isDigit(char) && char !== '1').map(templateOf)),
  );
  return (pose, ink, { image }) => {
    const strip = sharedStrip();
    if (!strip.prepare(image, pose, ink)) return 0;
    strip.scan(glyphSet, exact ? 0 : 2);
    const { scores, width } = strip;
    let top = PAD;
    for (let line = 0; line < glyphSet.count * LINE; line += LINE) {
      for (let at = line + PAD; at < line + width - PAD; at++) if (scores[at] > scores[top]) top = at;
    }
    if (!exact) return scores[top];
    const { fit, shift } = strip.climb(Math.floor(top / LINE), top % LINE, 0, 1);
    return fit - 0.004 * Math.abs(shift);
  };
}

/** Likely poses for crops with no labels. `coarse` forms find the digits, and the best of `fine` is fitted to them. */
export function unlabelledDrafts(images: readonly Image[], coarse: Form[][], fine: Form[][]): Draft[] {
  const all = images.map((image, run): Example => ({ image, text: '', run }));
  // Shuffled, so that the opening rounds of the search see crops from far apart.
  const crops = balanced(all, 10, ({ run }) => run).sort((a, b) => (a.run % 3) - (b.run % 3));
  const judges = fine.map((forms) => ({ forms, judge: anyDigitJudge([forms], true) }));
  return coarseGuesses(crops, anyDigitJudge(coarse, false), 3).map((guess) => {
    const { forms, judge } = best(judges, (one) => mean(crops.map((crop) => one.judge(guess.pose, guess.ink, crop))));
    const { pose, ink } = descend(guess, crops, judge, LINEAR_INKS);
    return { pose, ink, forms };
  });
}
