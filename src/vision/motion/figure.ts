import { growRect, intersect, overlaps, type Rect, type Size, wholeOf } from '../../core/geometry.ts';
import { cropImage, type Image } from '../../core/image.ts';
import { withoutGround } from './cutout.ts';
import { type Mosaic, MosaicView, mosaicOf } from './mosaic.ts';
import type { Find } from './seek.ts';
import { type Sighting, Tracker } from './tracker.ts';

const CELLS = { coarse: 16, fine: 100 };
const PLACES_A_SIDE = 5;
const LEAD = { score: 0.35, aScale: 10 };
/** Seen from another angle, an object may be this much wider or narrower for its height. */
const MOST_STRETCH = 1.35;
/** A lead's size may change by this much while it is fitted. */
const MOST_GROWTH = 1.5;
/** Each moves a box or one of its sides: x, y, width and height. */
const MOVES = [
  [1, 0, 0, 0],
  [0, 1, 0, 0],
];
const JITTER = [
  [0, 0],
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];
const NUDGES = [...MOVES, [1, 0, -1, 0], [0, 1, 0, -1], [0, 0, 1, 0], [0, 0, 0, 1]];
/** A blot of about the right shape can fit the colours, but has none of the edges. */
const EDGE_SHARE = 0.3;
/** A treetop or a letter of about the right outline is fitted as well by a plain silhouette. */
const LEAST_PATTERN_GAIN = 0.1;
const MOST_JUDGED = 3;

interface Candidate {
  region: Rect;
  score: number;
}

const byScore = (a: Candidate, b: Candidate): number => b.score - a.score;

function bestApart(leads: Candidate[], most: number): Candidate[] {
  const best: Candidate[] = [];
  for (const lead of leads.sort(byScore)) {
    if (best.length < most && !best.some(({ region }) => overlaps(region, lead.region))) best.push(lead);
  }
  return best;
}

/** Moves and stretches a box for as long as its score rises, in steps that halve down to `finestPx`. */
function fitBox(scoreOf: (box: Rect) => number, start: Rect, finestPx: number, nudges: number[][] = NUDGES): Candidate {
  const within = (ratio: number, most: number): boolean => ratio <= most && ratio >= 1 / most;
  let best = { region: start, score: scoreOf(start) };
  for (let stepPx = start.width / 8; stepPx >= finestPx; ) {
    const before = best;
    for (const [x, y, width, height] of nudges) {
      for (const px of [stepPx, -stepPx]) {
        const old = best.region;
        const region = {
          x: old.x + x * px,
          y: old.y + y * px,
          width: old.width + width * px,
          height: old.height + height * px,
        };
        const [wider, taller] = [region.width / start.width, region.height / start.height];
        if (!within(wider / taller, MOST_STRETCH) || !within(Math.sqrt(wider * taller), MOST_GROWTH)) continue;
        const score = scoreOf(region);
        if (score > best.score) best = { region, score };
      }
    }
    if (best === before) stepPx /= 2;
  }
  return best;
}

function leadsOf(scoreOf: (box: Rect) => number, view: Size, { width, height }: Size, least: number): Candidate[] {
  const leads: Candidate[] = [];
  const box = { x: 0, y: 0, width, height };
  for (box.y = 0; box.y + height <= view.height; box.y += height / PLACES_A_SIDE) {
    for (box.x = 0; box.x + width <= view.width; box.x += width / PLACES_A_SIDE) {
      const score = scoreOf(box);
      if (score >= least) leads.push({ region: { ...box }, score });
    }
  }
  return leads;
}

/** Finds a small object by its colours and outline, on ground and in light that its picture does not have. */
export class Figure {
  /** The picture with its ground made transparent. */
  readonly cutout: Image;
  readonly #coarse: Mosaic;
  readonly #fine: Mosaic;

  constructor(picture: Image) {
    this.cutout = withoutGround(picture);
    this.#coarse = mosaicOf(this.cutout, CELLS.coarse);
    this.#fine = mosaicOf(this.cutout, CELLS.fine);
  }

  /** From 0 to 1: the share of what stands out from the ground in `region` that the object accounts for, give or take a pixel. */
  scoreAt(view: Image, { x, y, width, height }: Rect): number {
    const whole = { x: Math.round(x), y: Math.round(y), width: Math.ceil(width), height: Math.ceil(height) };
    const area = intersect(growRect(whole, Math.ceil(Math.max(width, height) / 2)), wholeOf(view));
    if (!area) return 0;
    const scoreOf = new MosaicView(cropImage(view, area), [this.#fine]).scorer(this.#fine);
    return Math.max(
      0,
      ...JITTER.map(([right, down]) => scoreOf({ x: x - area.x + right, y: y - area.y + down, width, height })),
    );
  }

  /** The best place in a small `image` for the object at `size`, to a pixel. */
  locate(image: Image, size: Size): Sighting {
    const scoreOf = new MosaicView(image, [this.#fine]).scorer(this.#fine);
    const start = leadsOf(scoreOf, image, size, 0).sort(byScore)[0]?.region ?? { x: 0, y: 0, ...size };
    const { region, score } = fitBox(scoreOf, start, 0.5, MOVES);
    return { x: region.x, y: region.y, score: Math.max(0, score) };
  }

  /** Its likeliest places, best first. Scales that are 30% apart leave no gap. */
  seek(image: Image, scales: number[]): Find[] {
    const view = new MosaicView(image, [this.#coarse, this.#fine]);
    const [roughly, finely] = [view.scorer(this.#coarse), view.scorer(this.#fine)];
    const sizes = scales.map((scale) => ({ width: this.cutout.width * scale, height: this.cutout.height * scale }));
    const rough = sizes.flatMap((size) => bestApart(leadsOf(roughly, image, size, LEAD.score), LEAD.aScale));
    const judged = rough
      .map(({ region }) => fitBox(finely, region, region.width / 16))
      .filter(({ region }) => view.patternGain(this.#fine, region) >= LEAST_PATTERN_GAIN);
    return bestApart(judged, MOST_JUDGED)
      .flatMap(({ region }) => this.#withEdges(image, view, fitBox(finely, region, 0.5)) ?? [])
      .sort(byScore);
  }

  /** Takes into the score how well the edges agree, with the object lit and laid as it would be there. */
  #withEdges(image: Image, view: MosaicView, { region: box, score }: Candidate): Find | null {
    const [x, y, width, height] = [box.x, box.y, box.width, box.height].map(Math.round);
    const region = intersect({ x, y, width, height }, wholeOf(image));
    const area = region && intersect(growRect(region, 3), wholeOf(image));
    if (!region || !area) return null;
    const { light, ground } = view.setting(this.#fine, box);
    const own = this.cutout.data;
    const data = own.map((level, at) =>
      at % 4 === 3 ? 255 : own[at | 3] > 127 ? Math.min(255, level * light[at % 4]) : ground[at % 4],
    );
    const near = { x: region.x - area.x, y: region.y - area.y };
    const edges = new Tracker({ ...this.cutout, data }).locate(cropImage(image, area), region, near).score;
    const scale = Math.sqrt((width * height) / (this.cutout.width * this.cutout.height));
    return { region, scale, score: (1 - EDGE_SHARE) * Math.max(0, score) + EDGE_SHARE * edges };
  }
}
