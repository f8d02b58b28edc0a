import { percentile } from '../../../core/statistics.ts';
import { letterLead } from '../decode.ts';
import type { Lookalike } from '../font.ts';
import { COLUMN_VALUES, GlyphSet } from '../strip.ts';
import { isDigit } from '../text.ts';
import type { EachScanned } from './affix.ts';
import { best, type Form, templateOf } from './draft.ts';
import { genericFaces } from './generic.ts';

/** How far a taught shape may sit from the middle of its room, in columns. */
const OFFSETS = [0, -1, 1, -2, 2];
/** Real digits must fit their lookalike this much worse, as a share of their own misfit. */
const LEAST_LAG = 0.1;

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

function moved(shape: Float32Array, columns: number): Float32Array {
  const result = new Float32Array(shape.length);
  const by = columns * COLUMN_VALUES;
  result.set(shape.subarray(Math.max(0, -by), shape.length - Math.max(0, by)), Math.max(0, by));
  return result;
}

/** Changes a taught digit in the way that the nearest generic typeface changes it into each of its lookalikes. */
function lookalikesOf(form: Form, index: number): Lookalike[] {
  const matches = genericFaces().flatMap((face) =>
    OFFSETS.map((offset) => {
      const generic = moved(face.forms[index].shape, offset);
      const [along, squares] = [dot(form.shape, generic), dot(generic, generic)];
      return { face, offset, generic, scale: along / squares, fit: along / Math.sqrt(squares) };
    }),
  );
  const { face, offset, generic, scale } = best(matches, ({ fit }) => fit);
  return face.lookalikes
    .filter(({ digit }) => digit === form.char)
    .map(({ digit, letter, shape }) => {
      const changed = moved(shape, offset).map((value, at) =>
        Math.max(0, form.shape[at] + scale * (value - generic[at])),
      );
      return { digit, letter, ...templateOf({ ...form, shape: changed }) };
    });
}

/** The letters that could pass for this font's digits, less those that its real digits cannot be told from. */
export function learnLookalikes(each: EachScanned, forms: readonly Form[]): Lookalike[] {
  const all = forms.flatMap((form, index) =>
    isDigit(form.char) && form.origin === 'taught' ? lookalikesOf(form, index) : [],
  );
  const glyphSet = new GlyphSet(all);
  const leads = all.map((): number[] => []);
  each((strip, { hits }) => {
    strip.use(glyphSet);
    for (const hit of hits) {
      for (const [index, { digit }] of all.entries()) {
        if (digit === forms[hit.index].char) leads[index].push(letterLead(strip, index, hit));
      }
    }
  });
  return all.filter((_, index) => percentile(leads[index], 0.98) < -LEAST_LAG);
}
