import { isDigit } from '../text.ts';
import type { Example, Form } from './draft.ts';
import { type Learned, learn } from './learn.ts';
import { descend, labelJudge, searchExamples } from './pose.ts';

/** Glyphs are another field's typeface if they fit its crops this well, and about as well as generic ones do. */
const SAME_TYPEFACE = 0.8;
const PLAINLY_SAME = 0.9;

const knownDigits = (forms: readonly Form[]): Form[] =>
  forms.filter(({ char, origin }) => isDigit(char) && origin !== 'generic');

export function lacksDigits({ draft }: Learned): boolean {
  return knownDigits(draft.forms).length < 10;
}

/** Learns again from the glyphs of the donor that fits best, if any is in the same typeface. */
export function borrow(own: Learned, examples: readonly Example[], donors: readonly Learned[]): Learned {
  const offers = donors.flatMap((donor) => {
    const known = knownDigits(donor.draft.forms).map((form) => form.char);
    const readable = own.kept.map(({ example }) => example);
    const crops = searchExamples(
      readable.filter(({ text }) => [...text].every((c) => !isDigit(c) || known.includes(c))),
    );
    if (crops.length === 0) return [];
    const forms = own.priors.map((prior): Form => {
      const form = donor.draft.forms.find(({ char }) => char === prior.char);
      return !form || form.origin === 'generic' ? prior : { ...form, origin: 'shared' };
    });
    const { pose, ink, score } = descend(own.draft, crops, labelJudge([forms], true));
    const generic = descend(own.draft, crops, labelJudge([own.priors], true)).score;
    const isSame = score >= SAME_TYPEFACE && score >= Math.min(generic - 0.02, PLAINLY_SAME);
    return isSame ? [{ draft: { pose, ink, forms }, worth: score + known.length / 50 }] : [];
  });
  if (offers.length === 0) return own;
  const [{ draft }] = offers.sort((a, b) => b.worth - a.worth);
  const shared = learn(draft, examples, 2);
  return shared.kept.length >= own.kept.length * 0.95 ? shared : own;
}
