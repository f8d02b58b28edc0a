import { cropImage, Figure, type Find, type Image, type Size, seek, Tracker, wholeOf } from '../../../api/index.ts';
import type { FishingSettings } from './settings.ts';
import type { FishingState } from './state.ts';

/** Sizes are tried this far apart. A bobber between two of them still stands out, and is then fitted closely. */
const BY_EDGES = { ratio: 1.14, inTurn: 3 };
const BY_COLOURS = { ratio: 1.3, inTurn: 1 };
/** Anything smaller than this matches ripples. */
const LEAST_AREA_PX = 100;
/** Few pixels agree by chance more easily, so the threshold nears 1 by this over the root of their number. */
const CHANCE_MARGIN = 4;
/** Edges that agree less than this may be a waterline or a reed, so the colours must agree a little too. */
const SURE_EDGES = 0.75;
/** Added to `matchThreshold`: what the colours must score to bear out the edges, and to stand alone. */
const COLOURS = { witness: -0.2, alone: 0.07 };

export interface BobberFind extends Find {
  found: boolean;
  /** Its edges are too unlike the picture's to follow. */
  byColours: boolean;
}

function ladderOf({ scales: { from, to } }: FishingSettings, picture: Image, step: number): number[] {
  const smallest = Math.max(from, Math.min(1, to, Math.sqrt(LEAST_AREA_PX / (picture.width * picture.height))));
  const middle = Math.max(smallest, Math.min(to, 1));
  const rungs = [middle];
  for (let ratio = step; middle * ratio < to * step || middle / ratio > smallest / step; ratio *= step) {
    rungs.push(Math.min(to, middle * ratio), Math.max(smallest, middle / ratio));
  }
  return [...new Set(rungs)];
}

/** The first search tries every size. Later ones try the last size and a few others in turn, to keep frames short. */
function scalesFor(ladder: number[], inTurn: number, { count, scale }: FishingState['search']): number[] {
  if (count === 0) return ladder;
  const others = ladder.filter((_, rung) => (rung - count) % Math.ceil(ladder.length / inTurn) === 0);
  return [...new Set([Math.max(Math.min(...ladder), Math.min(Math.max(...ladder), scale)), ...others])];
}

function clears({ region, score }: Find, threshold: number): boolean {
  return score >= threshold + (CHANCE_MARGIN * (1 - threshold)) / Math.sqrt(region.width * region.height);
}

export function upperHalf({ width, height }: Size): Size {
  return { width, height: Math.ceil(height / 2) };
}

export class BobberFinder {
  readonly figure: Figure;
  readonly tracker: Tracker;
  /** For the upper half alone, which is all that shows of a bobber that is pulled well under. */
  readonly tipTracker: Tracker;
  readonly #threshold: number;
  readonly #ladders: { edges: number[]; colours: number[] };

  constructor(picture: Image, settings: FishingSettings) {
    const tip = (image: Image): Image => cropImage(image, wholeOf(upperHalf(picture)));
    this.figure = new Figure(picture);
    this.tracker = new Tracker(picture, this.figure.cutout);
    this.tipTracker = new Tracker(tip(picture), tip(this.figure.cutout));
    this.#threshold = settings.matchThreshold;
    this.#ladders = {
      edges: ladderOf(settings, picture, BY_EDGES.ratio),
      colours: ladderOf(settings, picture, BY_COLOURS.ratio),
    };
  }

  find(view: Image, search: FishingState['search'], mayUseColours: boolean): BobberFind {
    const [threshold, { edges, colours }] = [this.#threshold, this.#ladders];
    const finds = seek(this.tracker, view, scalesFor(edges, BY_EDGES.inTurn, search));
    const borneOut = ({ region, score }: Find): boolean =>
      score >= SURE_EDGES || this.figure.scoreAt(view, region) >= threshold + COLOURS.witness;
    const byEdges = finds.find((find) => clears(find, threshold) && borneOut(find));
    if (byEdges) return { ...byEdges, found: true, byColours: false };

    const likenesses = mayUseColours ? this.figure.seek(view, scalesFor(colours, BY_COLOURS.inTurn, search)) : [];
    const byColours = likenesses.find(
      (find) => clears(find, Math.min(1, threshold + COLOURS.alone)) && this.#isInRange(find),
    );
    const nearest = finds[0] ?? { region: wholeOf(view), scale: search.scale, score: 0 };
    return { ...(byColours ?? nearest), found: byColours !== undefined, byColours: byColours !== undefined };
  }

  #isInRange({ scale }: Find): boolean {
    const { edges } = this.#ladders;
    return scale >= Math.min(...edges) / BY_EDGES.ratio && scale <= Math.max(...edges) * BY_EDGES.ratio;
  }
}
