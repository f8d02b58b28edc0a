import { growRect, intersect } from '../../core/geometry.ts';
import { findAtScale } from './find.ts';
import { byMerit, distinct } from './merit.ts';
import type { Match, ScaleRange } from './options.ts';
import type { Query } from './query.ts';

/** A sweep grows the template's longer side by about this much at each step, within limits on the share. */
const STEP_PX = 4;
const STEP_SHARE = { least: 0.025, most: 0.08 };
/** Between two steps of the sweep, a true match may score this much less than at its own size. */
const BETWEEN_STEPS_SLACK = 0.2;
const MOST_FRUITLESS_LEADS = 12;

function longerSide({ template }: Query, scale: number): number {
  return Math.max(template.width, template.height) * scale;
}

function stepAfter(query: Query, scale: number): number {
  const share = Math.max(STEP_SHARE.least, Math.min(STEP_SHARE.most, STEP_PX / longerSide(query, scale)));
  return Math.max(scale * share, 1 / longerSide(query, 1));
}

function sweptScales(query: Query, { from, to }: ScaleRange): number[] {
  const { area, template } = query;
  const last = Math.max(from, Math.min(to, area.width / template.width, area.height / template.height));
  const scales = from < 1 && last > 1 ? [1, last] : [last];
  for (let scale = from; scale < last; scale += stepAfter(query, scale)) scales.push(scale);
  return scales;
}

/** Narrows a lead's scale down to a pixel, and judges it there. */
function settle(query: Query, lead: Match, range: ScaleRange): Match {
  const firstStep = stepAfter(query, lead.scale);
  const area = intersect(growRect(lead.region, Math.ceil(longerSide(query, firstStep)) + 2), query.area) ?? query.area;
  const nearby = { ...query, area, all: false };
  let best = lead;
  for (let step = firstStep / 2; longerSide(query, step) >= 0.25; step /= 2) {
    const scales = [best.scale - step, best.scale + step].filter((scale) => scale >= range.from && scale <= range.to);
    for (const scale of scales) {
      const [tried] = findAtScale({ ...nearby, confirm: false }, scale);
      if (tried.score > best.score) best = tried;
    }
  }
  return findAtScale(nearby, best.scale)[0];
}

/** Sweeps the range in coarse steps for leads, then settles the size of each. Gives matches and misses. */
export function findInRange(query: Query, range: ScaleRange): Match[] {
  const threshold = Math.max(query.threshold / 2, query.threshold - BETWEEN_STEPS_SLACK);
  const sweep = { ...query, threshold, confirm: false, all: true };
  const leads = distinct(sweptScales(query, range).flatMap((scale) => findAtScale(sweep, scale)));
  const results: Match[] = [];
  let fruitless = 0;
  for (const lead of leads) {
    const result = lead.score > 0 ? settle(query, lead, range) : findAtScale(query, lead.scale)[0];
    results.push(result);
    fruitless = query.all && result.found ? 0 : fruitless + 1;
    if (fruitless >= MOST_FRUITLESS_LEADS) break;
  }
  return results.sort(byMerit);
}
