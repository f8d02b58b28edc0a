import { groupBy } from '../../../core/lists.ts';
import { median } from '../../../core/statistics.ts';
import { isDigit, startsThousand } from '../text.ts';
import { type Aligned, clamp, type Form, runWeights } from './draft.ts';
import { LeastSquares } from './solve.ts';

/** A glyph's room, and how far its template sits from the middle of that room. */
export interface Metrics {
  advance: number;
  offX: number;
  offY: number;
}

/** How far below the strip's middle most glyphs are. */
export function commonLine(aligned: readonly Aligned[]): number {
  return median(aligned.flatMap(({ hits }) => hits.map((hit) => hit.shift)));
}

/**
 * Fits metrics to the distances between neighbours. The unknowns are a gap common to all glyphs, how far the digits
 * tend to one width as tabular figures do, and then a correction and an offset for each glyph.
 */
export function fitMetrics(priors: readonly Form[], aligned: readonly Aligned[]): Metrics[] {
  const usual = median(priors.filter(({ char }) => isDigit(char)).map((form) => form.advance));
  const only = (index: number): number[] => priors.map((_, other) => Number(other === index));
  const advanceTerms = priors.map(({ char, advance }, index) => [
    1,
    isDigit(char) ? usual - advance : 0,
    ...only(index),
  ]);
  const problem = new LeastSquares([0.05, 1, ...priors.map(() => 0.3), ...priors.map(() => 1.5)]);
  const weights = runWeights(aligned);
  for (const [at, { hits, example }] of aligned.entries()) {
    for (let place = isDigit(example.text[0]) ? 1 : 2; place < hits.length; place++) {
      if (startsThousand(example.text, place)) continue;
      const [before, after] = [hits[place - 1], hits[place]];
      const room = advanceTerms[after.index].map((term, which) => (term + advanceTerms[before.index][which]) / 2);
      const offsets = only(after.index).map((term, index) => term - Number(index === before.index));
      const expected = (priors[before.index].advance + priors[after.index].advance) / 2;
      problem.add([...room, ...offsets], after.x - before.x - expected, weights[at]);
    }
  }
  const solution = problem.solve();
  const line = commonLine(aligned);
  const byGlyph = groupBy(
    aligned.flatMap((one) => one.hits),
    (hit) => hit.index,
  );
  return priors.map(({ advance }, index) => {
    const change = advanceTerms[index].reduce((sum, term, which) => sum + term * solution[which], 0);
    return {
      advance: clamp(advance + change, 3, 24),
      offX: clamp(solution[2 + priors.length + index], -3, 3),
      offY: median((byGlyph.get(index) ?? []).map((hit) => hit.shift - line)) || 0,
    };
  });
}

/** The same examples, with each hit moved to the middle of its glyph's room and onto the common line. */
export function centred(aligned: readonly Aligned[], metrics: readonly Metrics[]): Aligned[] {
  return aligned.map((one) => {
    const hits = one.hits.map((hit) => {
      const { offX, offY } = metrics[hit.index];
      return { ...hit, x: hit.x - offX, shift: clamp(hit.shift - offY, -4, 4) };
    });
    return { ...one, hits };
  });
}
