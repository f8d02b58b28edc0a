// What a near miss tells its user: why it was refused, and the narrowest option that would accept it.
import { growRect, intersect } from '../../core/geometry.ts';
import { colourCorrelation } from './colours.ts';
import { type Difference, describeDifference } from './likeness.ts';
import { MOST_CONTROL_PIXELS } from './looks/index.ts';
import type { Match } from './options.ts';
import type { Query } from './query.ts';
import { findInRange } from './scale-range.ts';
import { mayHaveChanged } from './second-look.ts';
import type { SizedTemplate } from './sized.ts';

const TOLERANCES = [1.25, 1.5, 2, 3];
/** A place that scores further below the threshold than this is no near miss. */
const NEAR_SCORE = 0.15;
const SCALE_DOUBT = 0.03;

const isComparedInGrey = (query: Query, sized: SizedTemplate): boolean =>
  mayHaveChanged(query, sized) && sized.looks.isGrey;

function differenceOf(query: Query, sized: SizedTemplate, { region }: Match, factor: number): Difference | undefined {
  const { image, tolerance, anyLight } = query;
  return isComparedInGrey(query, sized)
    ? sized.looks.differenceInGrey(image, region, tolerance * factor)
    : sized.likeness.differenceAt(image, region, tolerance * factor, anyLight);
}

function optionFor(query: Query, sized: SizedTemplate, miss: Match): string | undefined {
  const { image, threshold, confirm, tolerance, anyLight } = query;
  const { score, region } = miss;
  const passes = (factor: number): boolean =>
    !differenceOf(query, sized, miss, factor) &&
    (!isComparedInGrey(query, sized) || sized.looks.at(image, region, tolerance * factor) !== undefined);
  if (score < threshold) return !confirm || passes(1) ? `threshold: ${Math.floor(score * 100) / 100}` : undefined;
  // Each try on a piece of a screen would cost as much again as its search.
  if (region.width * region.height > MOST_CONTROL_PIXELS) return 'confirm: false';
  const factor = passes(Math.max(...TOLERANCES)) && TOLERANCES.find(passes);
  if (factor) return `tolerance: ${tolerance * factor}`;
  const isInOtherLight =
    !anyLight &&
    !sized.likeness.differenceAt(image, region, tolerance, true) &&
    colourCorrelation(sized.image, image, region) >= threshold;
  return isInOtherLight ? 'anyLight: true' : 'confirm: false';
}

function scalesFor(query: Query, { scale, region }: Match): string | undefined {
  const [from, to] = [scale - SCALE_DOUBT, scale + SCALE_DOUBT].map((end) => Math.round(end * 100) / 100);
  const area = intersect(
    growRect(region, Math.ceil(SCALE_DOUBT * Math.max(region.width, region.height)) + 2),
    query.area,
  );
  const isFound = area && findInRange({ ...query, area, mayPulse: false }, { from, to })[0].found;
  return isFound ? `scales: { from: ${from}, to: ${to} }` : undefined;
}

const advised = (miss: Match, option: string | undefined): Match =>
  option ? { ...miss, reason: `${miss.reason}; { ${option} } would accept it` } : miss;

export function explained(query: Query, miss: Match): Match {
  const { template, threshold, mayPulse } = query;
  const { score, scale } = miss;
  if (score === 0 || score < threshold - NEAR_SCORE) return miss;
  if (mayPulse && scale !== 1) return advised(miss, scalesFor(query, miss));
  const sized = template.preparedAt(template.sizeAt(scale));
  const inGrey = score >= threshold && isComparedInGrey(query, sized) && differenceOf(query, sized, miss, 1);
  return advised(inGrey ? { ...miss, reason: describeDifference(inGrey) } : miss, optionFor(query, sized, miss));
}
