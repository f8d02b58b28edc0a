import {
  contains,
  formatRect,
  formatSize,
  growRect,
  intersect,
  type Point,
  type Rect,
  wholeOf,
} from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { explained } from './advice.ts';
import { findAtScale } from './find.ts';
import { byMerit, distinct } from './merit.ts';
import { criteriaOf, type Match, type MatchOptions, type ScaleRange, scalesOf } from './options.ts';
import type { Query } from './query.ts';
import { findInRange } from './scale-range.ts';
import type { Template } from './template.ts';

export { DEFAULT_THRESHOLD, type Match, type MatchOptions, type ScaleRange } from './options.ts';
export { Template } from './template.ts';

/** How far from `near` the first try looks. */
const NEAR_PX = 8;

type Scales = readonly number[] | ScaleRange;

/** The whole pixels of the image that a region touches. */
function areaOf(image: Image, region: Rect): Rect | null {
  const [x, y] = [Math.floor(region.x), Math.floor(region.y)];
  const [right, bottom] = [Math.ceil(region.x + region.width), Math.ceil(region.y + region.height)];
  return intersect({ x, y, width: right - x, height: bottom - y }, wholeOf(image));
}

function find(query: Query, scales: Scales): Match[] {
  return 'from' in scales
    ? findInRange(query, scales)
    : scales.flatMap((scale) => findAtScale(query, scale)).sort(byMerit);
}

function findNear(query: Query, scales: Scales, near: Point): Match | undefined {
  const size = query.template.sizeAt('from' in scales ? scales.to : Math.max(...scales));
  const window = growRect({ x: Math.round(near.x), y: Math.round(near.y), ...size }, NEAR_PX);
  const area = intersect(window, query.area);
  const best = area && find({ ...query, area }, scales)[0];
  // A place on the window's edge may be only the slope of a better one outside it.
  return best?.found && contains(growRect(window, -1), best.region) ? best : undefined;
}

/** Null if the region is outside the image. */
function queryOf(template: Template, image: Image, options: MatchOptions, all: boolean): Query | null {
  const [criteria, area] = [criteriaOf(options), areaOf(image, options.region ?? wholeOf(image))];
  return area && { ...criteria, template, image, area, all, mayPulse: options.scales === undefined };
}

/** As `match`, but a miss names no option. It is for landmarks, which do not take them all. */
export function bestMatch(template: Template, image: Image, options: MatchOptions = {}): Match {
  const { region = wholeOf(image), near } = options;
  const [query, scales] = [queryOf(template, image, options, false), scalesOf(options)];
  if (!query) {
    const reason = `the region ${formatRect(region)} is outside the ${formatSize(image)} image`;
    return { found: false, score: 0, region, scale: 1, reason };
  }
  return (near && findNear(query, scales, near)) ?? find(query, scales)[0];
}

/**
 * The best place where the template is in the image. A miss has the best place seen, its score and the reason, which
 * for a near miss names the option that would accept it.
 */
export function match(template: Template, image: Image, options: MatchOptions = {}): Match {
  const best = bestMatch(template, image, options);
  const query = best.found ? null : queryOf(template, image, options, false);
  return query ? explained(query, best) : best;
}

/** Every match, best first. Of two that mostly overlap, only the better is given. */
export function matchAll(template: Template, image: Image, options: MatchOptions = {}): Match[] {
  const [query, scales] = [queryOf(template, image, options, true), scalesOf(options)];
  return query ? distinct(find(query, scales).filter(({ found }) => found)) : [];
}
