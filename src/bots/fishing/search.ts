import {
  cropImage,
  growRect,
  type Image,
  intersect,
  match,
  type Rect,
  type Sighting,
  Template,
  Tracker,
  wholeOf,
} from '../../api/index.ts';
import type { FishingSettings } from './settings.ts';
import type { FishingState } from './state.ts';

/** Sizes are tried this far apart. A bobber between two of them still stands out, and is then fitted closely. */
const RUNG_RATIO = 1.14;
const RUNGS_A_SEARCH = 3;
/** Anything smaller than this matches ripples. */
const LEAST_AREA_PX = 100;
/** A lead may score this much under the threshold, since its size is not yet right. */
const LEAD_SLACK = 0.1;
/** Few pixels agree by chance more easily, so the threshold nears 1 by this over the root of their number. */
const CHANCE_MARGIN = 6;
const EDGE_SLACK_PX = 3;

export interface Find {
  found: boolean;
  region: Rect;
  scale: number;
  score: number;
}

function ladderOf({ scales: { from, to } }: FishingSettings, picture: Image): number[] {
  const smallest = Math.max(from, Math.min(1, to, Math.sqrt(LEAST_AREA_PX / (picture.width * picture.height))));
  const middle = Math.max(smallest, Math.min(to, 1));
  const rungs = [middle];
  for (let ratio = RUNG_RATIO; middle * ratio < to * RUNG_RATIO || middle / ratio > smallest / RUNG_RATIO; ) {
    rungs.push(Math.min(to, middle * ratio), Math.max(smallest, middle / ratio));
    ratio *= RUNG_RATIO;
  }
  return [...new Set(rungs)];
}

/** Finds the bobber by its pattern of colours, and believes it only if its edges are there too. */
export class BobberFinder {
  readonly tracker: Tracker;
  readonly #template: Template;
  readonly #settings: FishingSettings;
  readonly #ladder: number[];

  constructor(picture: Image, settings: FishingSettings) {
    this.tracker = new Tracker(picture);
    this.#template = new Template(picture);
    this.#settings = settings;
    this.#ladder = ladderOf(settings, picture);
  }

  /** The first search tries every size. Later ones try the last size and a few others in turn, to keep frames short. */
  find(view: Image, { count, scale }: FishingState['search']): Find {
    const ladder = this.#ladder;
    const inTurn = Array.from(
      { length: RUNGS_A_SEARCH },
      (_, at) => ladder[(count * RUNGS_A_SEARCH + at) % ladder.length],
    );
    const last = Math.max(Math.min(...ladder), Math.min(Math.max(...ladder), scale));
    const finds = [...new Set(count === 0 ? ladder : [last, ...inTurn])].map((rung) => this.#findAt(view, rung));
    return finds.sort((a, b) => Number(b.found) - Number(a.found) || b.score - a.score)[0];
  }

  #findAt(view: Image, rung: number): Find {
    const { matchThreshold, scales } = this.#settings;
    const size = this.#template.sizeAt(rung);
    const needed = matchThreshold + (CHANCE_MARGIN * (1 - matchThreshold)) / Math.sqrt(size.width * size.height);
    const threshold = Math.min(1, needed);
    const lead = match(this.#template, view, { anyLight: true, scales: [rung], threshold: threshold - LEAD_SLACK });
    if (!lead.found) return lead;
    const fit = match(this.#template, view, {
      anyLight: true,
      threshold,
      scales: { from: Math.max(scales.from, rung / RUNG_RATIO), to: Math.min(scales.to, rung * RUNG_RATIO) },
      region: growRect(lead.region, Math.ceil(Math.max(size.width, size.height) * (RUNG_RATIO - 1)) + 2),
    });
    if (!fit.found) return fit;
    const edges = this.#edgesAt(view, fit.region);
    return { ...fit, found: edges.score >= threshold - LEAD_SLACK, score: (fit.score + edges.score) / 2 };
  }

  #edgesAt(view: Image, place: Rect): Sighting {
    const around = intersect(growRect(place, EDGE_SLACK_PX), wholeOf(view)) as Rect;
    return this.tracker.locate(cropImage(view, around), place, { x: place.x - around.x, y: place.y - around.y });
  }
}
