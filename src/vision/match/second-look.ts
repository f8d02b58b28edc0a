// Places that the search did not accept, looked at again for the changes that games make to a control.
import { contains, growRect, intersect, type Rect, type Size } from '../../core/geometry.ts';
import { colourCorrelation } from './colours.ts';
import type { Look, Looks } from './looks/index.ts';
import type { Placing } from './looks/sketch.ts';
import { isSameFind, roundScore } from './merit.ts';
import { DEFAULT_THRESHOLD, type Match } from './options.ts';
import type { Place } from './probe.ts';
import type { Query } from './query.ts';
import { search } from './search.ts';
import type { SizedTemplate } from './sized.ts';

/** A badge or a pulse can bring the score of a plain button this low. So does chance, so only the best lead may be. */
const BEST = { leastScore: 0.3, mostPixels: 30_000 };
const LATER = { leastScore: 0.6, most: 4 };
/** The look ends after this many leads in a row that come to nothing, or as many as have these pixels. */
const FRUITLESS = { leads: 6, pixels: 60_000 };
/** A pulse changes the size by up to this factor, either way. */
const PULSE = 1.13;
/** A larger picture pulses by a smaller share, and costs more to try at every size. */
const MOST_GROWTH_PX = 28;

/** A place that might be the template. */
export interface Lead extends Place {
  /** 0, unless it was seen only at a coarse level. */
  doubtPx: number;
}

type Sighted = Pick<Match, 'score' | 'region' | 'scale'>;

export const mayHaveChanged = ({ confirm, exact, anyLight }: Query, sized: SizedTemplate): boolean =>
  confirm && !exact && !anyLight && !sized.isFlat;

const isLikely = ({ doubtPx, score }: Lead): boolean => doubtPx === 0 && score >= DEFAULT_THRESHOLD;

const scoreOf = ({ wanted, seen }: Look): number => roundScore(colourCorrelation(wanted, seen, { x: 0, y: 0 }));

function atOwnSize({ image, threshold, tolerance }: Query, looks: Looks, seen: Sighted): Match | undefined {
  // Whoever raises the threshold means the score that the screen has.
  if (threshold > DEFAULT_THRESHOLD && seen.score < threshold) return undefined;
  const look = looks.at(image, seen.region, tolerance);
  const score = look && seen.score < threshold ? scoreOf(look) : seen.score;
  if (!look || score < threshold) return undefined;
  return { found: true, ...seen, score, ...(look.despite.length > 0 && { despite: look.despite }) };
}

/** A match, or a miss that only its size keeps from being one. */
function atAnotherSize(query: Query, looks: Looks, placing: Placing): Match | undefined {
  const { template, image, area, threshold, tolerance } = query;
  const look = looks.resizedAt(image, placing, tolerance);
  if (!look) return undefined;
  const [scale, score] = [Math.round(look.pose.scale * 1000) / 1000, scoreOf(look)];
  // Each edge is rounded by itself, which keeps the middle where it is.
  const [[x, right], [y, bottom]] = [
    [look.pose.x, template.width],
    [look.pose.y, template.height],
  ].map(([middle, side]) => [-side, side].map((reach) => Math.round(middle + 0.5 + (reach * scale) / 2)));
  const seen = { score, region: { x, y, width: right - x, height: bottom - y }, scale };
  if (score < threshold || !contains(area, seen.region)) return undefined;
  return Math.max(scale, 1 / scale) <= PULSE
    ? { found: true, ...seen, despite: look.despite }
    : { found: false, ...seen, reason: `it is ${scale.toFixed(2)} times the template's size` };
}

/** The best place for the template on or about a region, by the search's own score. */
function settled({ image, area }: Query, sized: SizedTemplate, region: Rect): Place | undefined {
  const room = intersect(
    growRect(region, 2 + Math.max(0, sized.image.width - region.width, sized.image.height - region.height)),
    area,
  );
  if (!room || room.width < sized.image.width || room.height < sized.image.height) return undefined;
  const [pattern] = sized.patterns(false);
  let best: Place | undefined;
  const judge = {
    bar: 0,
    consider(place: Place): boolean {
      [best, judge.bar] = [place, Infinity];
      return true;
    },
  };
  search(pattern, image, room, judge);
  return best;
}

function follow(query: Query, sized: SizedTemplate, lead: Lead, region: Rect, scale: number): Match | undefined {
  const { looks } = sized;
  const judged = (place: Place | undefined): Match | undefined =>
    place &&
    atOwnSize(query, looks, { score: roundScore(place.score), region: { ...region, x: place.x, y: place.y }, scale });
  const asSeen = isLikely(lead) ? judged(lead) : undefined;
  if (asSeen) return asSeen;
  const furthest = Math.min(PULSE, 1 + MOST_GROWTH_PX / Math.max(region.width, region.height));
  const placing = looks.placingNear(query.image, region, Math.max(1, lead.doubtPx), query.mayPulse ? furthest : 1);
  if (!placing) return undefined;
  const unscaled = isLikely(lead) ? undefined : judged(settled(query, sized, placing.region));
  return unscaled ?? (query.mayPulse ? atAnotherSize(query, looks, placing) : undefined);
}

/** Best first, and none on a place that is taken. */
function worthFollowing(leads: Lead[], taken: Rect[], size: Size): Lead[] {
  const ranked = leads.toSorted((a, b) => b.score - a.score);
  const best = size.width * size.height <= BEST.mostPixels && ranked.find(({ doubtPx }) => doubtPx === 0);
  const worthy: Lead[] = [];
  let unlikely = 0;
  for (const lead of ranked) {
    const isWorthy =
      lead === best
        ? lead.score >= BEST.leastScore
        : isLikely(lead) || (lead.score >= LATER.leastScore && unlikely < LATER.most);
    if (!isWorthy || taken.some((other) => isSameFind(other, { ...lead, ...size }))) continue;
    worthy.push(lead);
    if (!isLikely(lead)) unlikely++;
  }
  return worthy;
}

/** What the leads add to the matches that were `found` as they are. A miss among them is of the wrong size alone. */
export function secondLook(query: Query, scale: number, leads: Lead[], found: Match[]): Match[] {
  const size = query.template.sizeAt(scale);
  const sized = query.template.preparedAt(size);
  const taken = found.map(({ region }) => region);
  const results: Match[] = [];
  let fruitless = 0;
  for (const lead of worthFollowing(leads, taken, size)) {
    // A coarse place may overhang the area by part of a cell.
    const x = Math.max(query.area.x, Math.min(query.area.x + query.area.width - size.width, lead.x));
    const y = Math.max(query.area.y, Math.min(query.area.y + query.area.height - size.height, lead.y));
    const region = { x, y, ...size };
    if (!sized.looks.mayBeAt(query.image, region) || taken.some((other) => isSameFind(other, region))) continue;
    taken.push(region);
    const result = follow(query, sized, lead, region, scale);
    // Where the screen shows the template in grey as well, its grey is meant.
    const isInOtherColours = found.length > 0 && result?.despite?.includes('colour');
    if (result && !isInOtherColours) results.push(result);
    fruitless = result?.found && !isInOtherColours ? 0 : fruitless + 1;
    const isSpent = fruitless >= Math.min(FRUITLESS.leads, FRUITLESS.pixels / size.width / size.height);
    if (isSpent || (result?.found && !query.all)) break;
  }
  return results;
}
