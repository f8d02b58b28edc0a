import type { Glyph } from '../font.ts';
import { extentOf } from '../layout.ts';
import { type Hit, LINE, PAD, type Strip } from '../strip.ts';
import { isDigit } from '../text.ts';
import { type Aligned, type Form, shapeAt, templateOf } from './draft.ts';

const MAX_MARKS = 6;
const SAME_MARK = 0.88;

/** A place beside a labelled number where a glyph fits, although the label has nothing there. */
export interface FalseHit extends Hit {
  run: number;
  shape: Float32Array;
}

/** Each glyph's best score beside the number, in the scanned strip. 0 where there is no room for it. */
export function scoresBeside(strip: Strip, { hits }: Aligned, forms: readonly Form[]): { score: number; x: number }[] {
  const { from, to } = extentOf(hits, forms);
  return forms.map(({ advance }, index) => {
    const found = { score: 0, x: PAD };
    for (let x = PAD; x < strip.width - PAD; x++) {
      const score = x < from - advance * 0.3 || x > to + advance * 0.3 ? strip.scores[index * LINE + x] : 0;
      if (score > found.score) Object.assign(found, { score, x });
    }
    return found;
  });
}

export function decoyAt(strip: Strip, hit: Hit, { example, hits }: Aligned): FalseHit {
  return { ...hit, run: example.run, shape: shapeAt(strip, hit.x, hit.shift, hits[hits.length - 1].contrast) };
}

function similarity(a: Uint8Array, b: Uint8Array): number {
  let [sumA, sumB, aa, bb, ab] = [0, 0, 0, 0, 0];
  for (let at = 0; at < a.length; at++) {
    sumA += a[at];
    sumB += b[at];
    aa += a[at] * a[at];
    bb += b[at] * b[at];
    ab += a[at] * b[at];
  }
  const count = a.length;
  return (ab - (sumA * sumB) / count) / Math.sqrt((aa - sumA ** 2 / count) * (bb - sumB ** 2 / count) + 1);
}

/** Turns decoys that recur into glyphs of their own, which outbid the digit that they resemble. */
export function learnMarks(decoys: readonly FalseHit[], forms: readonly Form[], glyphs: readonly Glyph[]): Glyph[] {
  const clusters: { index: number; cells: Uint8Array; members: FalseHit[] }[] = [];
  for (const decoy of decoys) {
    const { cells } = templateOf({ ...forms[decoy.index], shape: decoy.shape });
    const home = clusters.find((one) => one.index === decoy.index && similarity(one.cells, cells) > SAME_MARK);
    if (home) home.members.push(decoy);
    else clusters.push({ index: decoy.index, cells, members: [decoy] });
  }
  return clusters
    .filter(({ members }) => new Set(members.map((member) => member.run)).size > 1)
    .sort((a, b) => b.members.length - a.members.length)
    .flatMap(({ index, members }) => {
      const sum = members[0].shape.map((_, at) => members.reduce((total, { shape }) => total + shape[at], 0));
      const { cells } = templateOf({ ...forms[index], shape: sum.map((value) => value / members.length) });
      // A mark that is a digit's double would swallow that digit.
      const isDouble = isDigit(forms[index].char) && similarity(cells, glyphs[index].cells) > 0.95;
      return isDouble ? [] : [{ ...glyphs[index], char: '', origin: 'taught' as const, cells }];
    })
    .slice(0, MAX_MARKS);
}
