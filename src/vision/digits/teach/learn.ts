import { median } from '../../../core/statistics.ts';
import { isDigit, startsThousand } from '../text.ts';
import { Aligner } from './align.ts';
import { type Aligned, clamp, type Draft, type Example, type Form, groupBy, mean, withUsualPeak } from './draft.ts';
import { LeastSquares } from './solve.ts';

/** A starting shape counts as this many runs of examples. */
const PRIOR_WEIGHT = { generic: 0.1, shared: 0.3, taught: 0.3 };
/** A label is doubted when another digit fits this much better. */
const DOUBT = 0.04;

export interface Learned {
  draft: Draft;
  /** What the shapes were averaged from, scaled to match them. */
  priors: Form[];
  kept: Aligned[];
  /** How clearly the labels win: the mean lead, with an example that was not kept counting as none. */
  quality: number;
}

/** Weights that make each run of look-alike crops count once. */
function runWeights(aligned: readonly Aligned[]): number[] {
  const runs = groupBy(aligned, ({ example }) => example.run);
  return aligned.map(({ example }) => 1 / (runs.get(example.run) as Aligned[]).length);
}

const strength = (shape: Float32Array): number => Math.sqrt(shape.reduce((sum, value) => sum + value * value, 0));

/** Each form as the mean of its aligned examples and its prior. */
export function averageForms(priors: readonly Form[], aligned: readonly Aligned[]): Form[] {
  const weights = runWeights(aligned);
  const sums = priors.map(({ shape }) => ({ shape: new Float32Array(shape.length), weight: 0 }));
  for (const [at, { hits, shapes }] of aligned.entries()) {
    for (const [place, { index }] of hits.entries()) {
      const [sum, shape, weight] = [sums[index].shape, shapes[place], weights[at]];
      for (let value = 0; value < sum.length; value++) sum[value] += shape[value] * weight;
      sums[index].weight += weight;
    }
  }
  const ratios = priors.flatMap(({ char, shape }, at) =>
    isDigit(char) && sums[at].weight > 0 ? [strength(sums[at].shape) / sums[at].weight / strength(shape)] : [],
  );
  const scale = ratios.length > 0 ? median(ratios) : 1;
  return priors.map((prior, at) => {
    const { shape: sum, weight } = sums[at];
    const pull = PRIOR_WEIGHT[prior.origin];
    const shape = sum.map((value, cell) => (value + prior.shape[cell] * scale * pull) / (weight + pull));
    return { ...prior, shape, origin: weight > 0 ? 'taught' : prior.origin };
  });
}

/**
 * Fits advances to the distances between neighbours. The unknowns are a gap common to all, how far the digits tend
 * to one width as tabular figures do, and a correction for each glyph.
 */
function fitAdvances(forms: readonly Form[], priors: readonly Form[], aligned: readonly Aligned[]): Form[] {
  const usual = median(priors.filter(({ char }) => isDigit(char)).map((form) => form.advance));
  const termsOf = (index: number): number[] => {
    const { char, advance } = priors[index];
    return [1, isDigit(char) ? usual - advance : 0, ...priors.map((_, other) => Number(other === index))];
  };
  const problem = new LeastSquares([0.05, 1, ...priors.map(() => 0.5)]);
  const weights = runWeights(aligned);
  for (const [at, { hits, example }] of aligned.entries()) {
    for (let place = 1; place < hits.length; place++) {
      if (startsThousand(example.text, place)) continue;
      const [before, after] = [hits[place - 1], hits[place]];
      const others = termsOf(before.index);
      const terms = termsOf(after.index).map((term, which) => (term + others[which]) / 2);
      const expected = (priors[before.index].advance + priors[after.index].advance) / 2;
      problem.add(terms, after.x - before.x - expected, weights[at]);
    }
  }
  const solution = problem.solve();
  return forms.map((form, index) => {
    const change = termsOf(index).reduce((sum, term, which) => sum + term * solution[which], 0);
    return { ...form, advance: clamp(priors[index].advance + change, 3, 24) };
  });
}

/** Leaves out crops that fit far worse than the rest and, once shapes have settled, labels that another digit beats. */
function trusted(aligned: readonly Aligned[], settled: boolean): Aligned[] {
  const usual = median(aligned.map(({ fit }) => fit));
  const least = usual - (settled ? Math.max(0.15, 1.5 * (1 - usual)) : 0.25);
  const doubt = settled ? DOUBT : 0.12;
  return aligned.filter(({ hits, lead, example }) => {
    return lead > -doubt && hits.every(({ fit }, at) => fit >= least || !isDigit(example.text[at]));
  });
}

/** Aligns and averages in turn, starting from the draft's forms. */
export function learn(start: Draft, examples: readonly Example[], rounds: number): Learned {
  const priors = start.forms;
  let draft = start;
  let enough = 0;
  let leastContrast = 0;
  for (let round = 0; ; round++) {
    const aligner = new Aligner(draft, leastContrast);
    const aligned = examples.flatMap((example) => aligner.alignAtAnySize(example, enough) ?? []);
    const kept = trusted(aligned, round > 0);
    if (round === rounds || kept.length === 0) {
      return { draft, priors, kept, quality: (mean(kept.map(({ lead }) => lead)) * kept.length) / examples.length };
    }
    enough = round === 0 ? 0.85 : Math.max(0.85, median(kept.map(({ fit }) => fit)) - 0.03);
    const averaged = averageForms(priors, kept);
    const forms = withUsualPeak(averaged);
    const rescale = strength(forms[0].shape) / strength(averaged[0].shape);
    leastContrast = (0.4 * median(kept.flatMap(({ hits }) => hits.map((hit) => hit.contrast)))) / rescale;
    draft = { ...draft, forms: fitAdvances(forms, priors, kept) };
  }
}
