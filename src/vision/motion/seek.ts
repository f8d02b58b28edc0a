import { centreOf, growRect, intersect, type Point, type Rect, type Size, wholeOf } from '../../core/geometry.ts';
import { cropImage, type Image } from '../../core/image.ts';
import { Scanner } from './scanner.ts';
import type { Tracker } from './tracker.ts';

/** The view is halved for as long as the object keeps this many pixels, and this shorter side. */
const COARSEST = { areaPx: 110, sidePx: 7 };
const LEAD = { score: 0.4, most: 3 };
/** A lead's size is fitted in these steps, which together span the gap between sizes that are 15% apart. */
const FIT_RATIOS = [1.06, 1.03, 1.015];
const MOST_FITS = 3;

export interface Find {
  region: Rect;
  scale: number;
  score: number;
}

function levelFor({ width, height }: Size): number {
  const shrink = Math.min(Math.sqrt((width * height) / COARSEST.areaPx), Math.min(width, height) / COARSEST.sidePx);
  return Math.max(0, 31 - Math.clz32(shrink));
}

/** The best few places, apart from each other, for the object at one scale. */
function leadsAt(tracker: Tracker, scanner: Scanner, scale: number): Find[] {
  const size = tracker.sizeAt(scale);
  const level = levelFor(size);
  const shape = tracker.shapeAt(tracker.sizeAt(scale / 2 ** level));
  if (!shape) return [];
  let leads: Find[] = [];
  scanner.scan(shape, level, LEAD.score, ({ x, y }, score) => {
    const region = { x: x << level, y: y << level, ...size };
    const rivals = leads.filter((lead) => intersect(lead.region, region));
    if (rivals.every((rival) => rival.score < score)) {
      const others = leads.filter((lead) => !rivals.includes(lead));
      leads = [...others, { region, scale, score }].sort(byScore).slice(0, LEAD.most);
    }
    return leads[LEAD.most - 1]?.score ?? LEAD.score;
  });
  return leads;
}

function byScore(a: Find, b: Find): number {
  return b.score - a.score;
}

/** The object at full size and one scale, within `reachPx` of a centre. */
function findAround(tracker: Tracker, view: Image, centre: Point, scale: number, reachPx: number): Find {
  const size = tracker.sizeAt(scale);
  const guess = { x: Math.round(centre.x - size.width / 2), y: Math.round(centre.y - size.height / 2), ...size };
  const area = intersect(growRect(guess, reachPx), wholeOf(view));
  if (!area) return { region: guess, scale, score: 0 };
  const { x, y, score } = tracker.locate(cropImage(view, area), size, { x: guess.x - area.x, y: guess.y - area.y });
  return { region: { x: Math.round(area.x + x), y: Math.round(area.y + y), ...size }, scale, score };
}

function reachOf({ region }: Find): number {
  return 2 + 2 ** levelFor(region);
}

function fitSize(tracker: Tracker, view: Image, lead: Find): Find {
  return FIT_RATIOS.reduce((best, ratio) => {
    const scales = [best.scale * ratio, best.scale / ratio];
    const tries = scales.map((scale) => findAround(tracker, view, centreOf(best.region), scale, reachOf(best)));
    return [best, ...tries].sort(byScore)[0];
  }, lead);
}

/** The likeliest places of the tracker's object in a whole view, at about these scales, best first. */
export function seek(tracker: Tracker, view: Image, scales: number[]): Find[] {
  const scanner = new Scanner(view, tracker.shapeAt(tracker.sizeAt(1))?.fullStrength ?? 1);
  return scales
    .flatMap((scale) => leadsAt(tracker, scanner, scale))
    .map((lead) => findAround(tracker, view, centreOf(lead.region), lead.scale, reachOf(lead)))
    .sort(byScore)
    .slice(0, MOST_FITS)
    .map((lead) => fitSize(tracker, view, lead))
    .sort(byScore);
}
