import { groupBy } from '../../../core/lists.ts';
import { median } from '../../../core/statistics.ts';
import { DIGIT_HEIGHT, sharedStrip } from '../strip.ts';
import { isDigit, isLetter } from '../text.ts';
import { Aligner } from './align.ts';
import {
  type Aligned,
  addShape,
  best,
  type Draft,
  type Example,
  type Form,
  mean,
  runWeights,
  withUsualPeak,
} from './draft.ts';
import { centred, commonLine, fitMetrics } from './metrics.ts';

/** A starting shape counts as this many runs of examples. */
const PRIOR_WEIGHT = { generic: 0.1, shared: 0.3, taught: 0.3 };
/** A label is doubted when another digit fits this much better. */
const DOUBT = 0.04;

export interface Learned {
  draft: Draft;
  /** What the shapes were averaged from, scaled to match them. */
  priors: Form[];
  kept: Aligned[];
  /** How clearly the labels win: their lead beside their misfit. An example that was not kept counts as 0. */
  quality: number;
}

const strength = (shape: Float32Array): number => Math.sqrt(shape.reduce((sum, value) => sum + value * value, 0));

/** Each form as the mean of its aligned examples and its prior. */
export function averageForms({ pose, ink }: Draft, priors: readonly Form[], aligned: readonly Aligned[]): Form[] {
  const weights = runWeights(aligned);
  const sums = priors.map(({ shape }) => ({ shape: new Float32Array(shape.length), weight: 0 }));
  const strip = sharedStrip();
  for (const [at, { hits, example, view }] of aligned.entries()) {
    strip.prepare(example.image, pose, ink, view);
    const digits = hits.filter(({ index }) => isDigit(priors[index].char));
    const line = mean(digits.map((hit) => hit.shift));
    // The number after a slash may be in a fainter ink.
    const slash = hits[example.text.indexOf('/')]?.x ?? 0;
    for (const { index, x, shift } of hits) {
      const contrast = mean(digits.filter((hit) => hit.x < slash === x < slash).map((hit) => hit.contrast));
      addShape(sums[index].shape, strip, x, isDigit(priors[index].char) ? shift : line, weights[at] / contrast);
      sums[index].weight += weights[at];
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
 * Leaves out crops that fit far worse than the rest, and labels that another digit beats. Until shapes have been
 * learned, a digit that is unlike its generic one is judged against its own other examples.
 */
function trusted(aligned: readonly Aligned[], forms: readonly Form[], settled: boolean): Aligned[] {
  const usual = median(aligned.map(({ fit }) => fit));
  const allowance = settled ? Math.max(0.15, 1.5 * (1 - usual)) : 0.25;
  const uses = aligned.flatMap(({ hits, leads, example }) =>
    hits.map(({ index, fit }, at) => ({ index, fit, lead: leads[at], run: example.run })),
  );
  const limits = new Map(
    [...groupBy(uses, ({ index }) => index)].map(([index, own]) => {
      const isRepeated = own.length > 1;
      const isCommon = new Set(own.map(({ run }) => run)).size > 1;
      const [fit, lead] = [median(own.map((use) => use.fit)), median(own.map((use) => use.lead))];
      if (settled && (forms[index].origin !== 'generic' || !isRepeated))
        return [index, { fit: usual - allowance, lead: isCommon ? -DOUBT : 0.01 }];
      return [
        index,
        {
          fit: Math.min(usual, isCommon || (settled && isRepeated) ? fit : 1) - allowance,
          lead: Math.min(0, isCommon ? lead : 0) - 0.12,
        },
      ];
    }),
  );
  return aligned.filter(({ hits, leads, example }) =>
    hits.every(({ index, fit }, at) => {
      const least = limits.get(index) as { fit: number; lead: number };
      return !(isDigit(example.text[at]) || isLetter(example.text[at])) || (fit >= least.fit && leads[at] > least.lead);
    }),
  );
}

/**
 * The best of what was learned from several starts, given likeliest first. A start with a 1 of the wrong width can
 * look as clear by dropping the values that it cannot place, such as 11 and 21, so each of those counts against it.
 */
export function clearest(trials: readonly Learned[]): Learned {
  const valuesKept = ({ kept }: Learned): number => new Set(kept.map(({ example }) => example.text)).size;
  // In a near tie, the likelier start wins.
  return best(trials, (one) => one.quality * valuesKept(one) ** 2 * (one === trials[0] ? 1.03 : 1));
}

/** Aligns and averages in turn, starting from the draft's forms. */
export function learn(start: Draft, examples: readonly Example[], rounds: number): Learned {
  const priors = start.forms;
  let draft = start;
  let enough = 0.85;
  let leastContrast = 0;
  for (let round = 0; ; round++) {
    const aligner = new Aligner(draft, leastContrast);
    const aligned = examples.flatMap((example) => aligner.alignInAnyView(example, enough, round > 0) ?? []);
    const kept = trusted(aligned, draft.forms, round > 0);
    if (round === rounds || kept.length === 0) {
      const clarity = mean(kept.map(({ lead, fit }) => lead / (1.1 - fit)));
      return { draft, priors, kept, quality: (clarity * kept.length) / examples.length };
    }
    enough = round === 0 ? 0.85 : Math.max(0.85, median(kept.map(({ fit }) => fit)) - 0.03);
    const metrics = fitMetrics(priors, kept);
    const averaged = averageForms(draft, priors, centred(kept, metrics));
    const forms = withUsualPeak(averaged);
    const rescale = strength(forms[0].shape) / strength(averaged[0].shape);
    leastContrast = (0.4 * median(kept.flatMap(({ hits }) => hits.map((hit) => hit.contrast)))) / rescale;
    const drop = draft.pose.drop + (commonLine(kept) * draft.pose.digitHeight) / DIGIT_HEIGHT;
    draft = {
      ...draft,
      pose: { ...draft.pose, drop },
      forms: forms.map((form, at) => ({ ...form, advance: metrics[at].advance })),
    };
  }
}
