// Places that the search did not accept, looked at again for the changes that games make to a control.
import { contains, growRect, intersect, offsetRect, type Rect, scaleRect } from '../../core/geometry.ts';
import { colourCorrelation } from './colours.ts';
import type { Looks } from './looks/index.ts';
import type { Placing } from './looks/sketch.ts';
import { isSameFind, roundScore } from './merit.ts';
import { type Change, DEFAULT_THRESHOLD, type Match, type Query } from './options.ts';
import type { Place } from './probe.ts';
import { search } from './search.ts';
import type { SizedTemplate } from './sized.ts';

/** A badge or a pulse can bring the score of a plain button this low. So does chance, so only the best lead may be. */
const LEAST_SCORE = 0.3;
const LEAST_LATER_SCORE = 0.6;
/** The look ends after this many leads in a row that come to nothing, or as many as have these pixels. */
const FRUITLESS = { leads: 6, pixels: 60_000 };
/** A pulse changes the size by up to this factor, either way. It is followed further only to advise on `scales`. */
const [PULSE, FURTHEST] = [1.13, 1.3];
/** A larger picture pulses by a smaller share, and costs more to try at every size. */
const MOST_GROWTH_PX = 28;
const FIRST_STEP = 0.015;
/** To be judged, another size must score this high, and make up this share of what the template's own size lacks. */
const RESIZED = { leastScore: 0.8, leastGain: 0.25 };

/** A place that might be the template. */
export interface Lead extends Place {
  /** 0, unless it was seen only at a coarse level. */
  doubtPx: number;
}

type Fit = Pick<Match, 'score' | 'region' | 'scale'>;

export const mayHaveChanged = ({ confirm, exact, anyLight }: Query, sized: SizedTemplate): boolean =>
  confirm && !exact && !anyLight && !sized.isFlat;

/** The best place for one size of the template, on or about a region. */
function fitAt({ template, image, area }: Query, scale: number, region: Rect, reachPx: number): Fit {
  const size = template.sizeAt(scale);
  const fit = { score: 0, region, scale };
  const grown = Math.max(0, size.width - region.width, size.height - region.height);
  const room = intersect(growRect(region, grown + reachPx), area);
  if (!room || room.width < size.width || room.height < size.height) return fit;
  const sized = template.preparedAt(size);
  if (sized.isEmpty) return fit;
  const [pattern] = sized.patterns(false);
  const judge = {
    bar: 0,
    consider({ x, y, score }: Place): boolean {
      Object.assign(fit, { score: roundScore(score), region: { x, y, ...size } });
      judge.bar = Infinity;
      return true;
    },
  };
  search(pattern, image, room, judge);
  return fit;
}

/** Climbs to the size that scores best, in whole pixels of the longer side so that prepared sizes are used again. */
function bestSize(query: Query, scale: number, region: Rect): Fit {
  const side = Math.max(query.template.width, query.template.height);
  const tried = new Set([Math.round(scale * side)]);
  let best = fitAt(query, Math.round(scale * side) / side, region, 2);
  for (let stepPx = Math.ceil(FIRST_STEP * side); stepPx >= 1; ) {
    const from = best;
    for (const sidePx of [stepPx, -stepPx].map((step) => Math.round(from.scale * side) + step)) {
      if (tried.has(sidePx) || sidePx > side * FURTHEST || sidePx < side / FURTHEST) continue;
      tried.add(sidePx);
      const fit = fitAt(query, sidePx / side, from.region, 2);
      if (fit.score > best.score) best = fit;
    }
    if (best === from) stepPx >>= 1;
  }
  return best;
}

function judged({ template, image, threshold, tolerance }: Query, fit: Fit, changes: Change[]): Match | undefined {
  // Whoever raises the threshold means the score that the screen has.
  if (fit.score < (threshold > DEFAULT_THRESHOLD ? threshold : Math.min(threshold, LEAST_SCORE))) return undefined;
  const look = template.preparedAt(template.sizeAt(fit.scale)).looks.at(image, fit.region, tolerance);
  if (!look) return undefined;
  const score =
    fit.score >= threshold ? fit.score : roundScore(colourCorrelation(look.wanted, look.seen, { x: 0, y: 0 }));
  const despite = [...changes, ...look.despite];
  return score >= threshold ? { found: true, ...fit, score, ...(despite.length > 0 && { despite }) } : undefined;
}

/** A match at another size, or a miss that only its size keeps from being one. */
function atAnotherSize(query: Query, placing: Placing): Match | undefined {
  const { template, area } = query;
  const { core } = template.preparedAt(template).looks;
  const inner = { ...query, template: template.core };
  const around = offsetRect(scaleRect(core, template, placing.region), placing.region);
  const best = bestSize(inner, placing.scale, around);
  if (best.scale === 1 || best.score < RESIZED.leastScore) return undefined;
  const own = fitAt(inner, 1, best.region, 2).score;
  const match = best.score >= own + RESIZED.leastGain * (1 - own) && judged(inner, best, ['size']);
  if (!match) return undefined;
  const { scale } = best;
  const corner = { x: best.region.x - Math.round(core.x * scale), y: best.region.y - Math.round(core.y * scale) };
  const region = { ...corner, ...template.sizeAt(scale) };
  if (!contains(area, region)) return undefined;
  if (Math.max(scale, 1 / scale) <= PULSE) return { ...match, region };
  return { found: false, ...best, region, reason: `it is ${scale.toFixed(2)} times the template's size` };
}

function follow(query: Query, looks: Looks, { score, doubtPx }: Lead, region: Rect, scale: number): Match | undefined {
  const isLikely = doubtPx === 0 && score >= DEFAULT_THRESHOLD;
  const asSeen = isLikely ? judged(query, { score: roundScore(score), region, scale }, []) : undefined;
  if (asSeen) return asSeen;
  const furthest = Math.min(PULSE, 1 + MOST_GROWTH_PX / Math.max(region.width, region.height));
  const placing = looks.placingNear(query.image, region, Math.max(1, doubtPx), query.mayPulse ? furthest : 1);
  if (!placing) return undefined;
  const atOwnSize = isLikely ? undefined : judged(query, fitAt(query, scale, placing.region, 2), []);
  return atOwnSize ?? (query.mayPulse ? atAnotherSize(query, placing) : undefined);
}

/** What the leads add to the matches that were `found` as they are. A miss among them is of the wrong size alone. */
export function secondLook(query: Query, scale: number, leads: Lead[], found: Match[]): Match[] {
  const size = query.template.sizeAt(scale);
  const { looks } = query.template.preparedAt(size);
  const taken = found.map(({ region }) => region);
  const results: Match[] = [];
  let fruitless = 0;
  for (const [rank, lead] of leads.toSorted((a, b) => b.score - a.score).entries()) {
    if (lead.score < (rank === 0 ? LEAST_SCORE : LEAST_LATER_SCORE)) break;
    // A coarse place may overhang the area by part of a cell.
    const x = Math.max(query.area.x, Math.min(query.area.x + query.area.width - size.width, lead.x));
    const y = Math.max(query.area.y, Math.min(query.area.y + query.area.height - size.height, lead.y));
    const region = { x, y, ...size };
    if (!looks.mayBeAt(query.image, region) || taken.some((other) => isSameFind(other, region))) continue;
    taken.push(region);
    const result = follow(query, looks, lead, region, scale);
    // Where the screen shows the template in grey as well, its grey is meant.
    const isInOtherColours = found.length > 0 && result?.despite?.includes('colour');
    if (result && !isInOtherColours) results.push(result);
    fruitless = result?.found && !isInOtherColours ? 0 : fruitless + 1;
    const isSpent = fruitless >= Math.min(FRUITLESS.leads, FRUITLESS.pixels / size.width / size.height);
    if (isSpent || (result?.found && !query.all)) break;
  }
  return results;
}
