import type { Point, Rect } from '../../core/geometry.ts';

export const DEFAULT_THRESHOLD = 0.75;

/** Every size between two multiples of the template's own. */
export interface ScaleRange {
  from: number;
  to: number;
}

export interface MatchOptions {
  /** The template must lie wholly inside this part of the image. */
  region?: Rect;
  /** The lowest score that counts, from 0 to 1. The default is 0.75. */
  threshold?: number;
  /** Sizes to try, as multiples of the template's own. The default is `[1]`. */
  scales?: readonly number[] | ScaleRange;
  /** Accepts any brightness, contrast and colour cast, and scores the pattern of colours. */
  anyLight?: boolean;
  /** Whether a place must also pass the check of colours and details. The default is true, unless `anyLight` is set. */
  confirm?: boolean;
  /** Multiplies the differences that confirming allows. The default is 1. */
  tolerance?: number;
  /** Refuses the changes that are otherwise seen through, such as a badge or a hover tint. */
  exact?: boolean;
  /** Where the top left corner probably is, such as the last match's region. A match there ends the search. */
  near?: Point;
}

/** A way in which a picture may differ from its template and still be found. */
export type Change = 'colour' | 'badge' | 'tint' | 'scenery' | 'layout' | 'size';

export interface Match {
  found: boolean;
  /** From 0 to 1. A miss may score highly, when it was the confirming pass that refused it. */
  score: number;
  /** For a miss, the best place that was seen. */
  region: Rect;
  scale: number;
  /** How a match differs from the template, if it does. */
  despite?: Change[];
  /** Why it is a miss. */
  reason?: string;
}

/** What a place must meet to be a match. */
export type Criteria = Required<Pick<MatchOptions, 'threshold' | 'anyLight' | 'confirm' | 'tolerance' | 'exact'>>;

export function criteriaOf(options: MatchOptions): Criteria {
  const {
    threshold = DEFAULT_THRESHOLD,
    anyLight = false,
    confirm = !anyLight,
    tolerance = 1,
    exact = false,
  } = options;
  if (!(threshold >= 0 && threshold <= 1)) throw new RangeError(`The threshold must be from 0 to 1, not ${threshold}.`);
  if (!(tolerance > 0)) throw new RangeError(`The tolerance must be above 0, not ${tolerance}.`);
  return { threshold, anyLight, confirm, tolerance, exact };
}

export function scalesOf({ scales = [1] }: MatchOptions): readonly number[] | ScaleRange {
  const values = 'from' in scales ? [scales.from, scales.to] : scales;
  const isBackwards = 'from' in scales && scales.from > scales.to;
  if (values.length === 0 || isBackwards || !values.every((scale) => scale > 0 && Number.isFinite(scale))) {
    throw new RangeError(`Scales must be a list or a rising range of numbers above 0, not ${JSON.stringify(scales)}.`);
  }
  return scales;
}
