import { cropImage, type Find, type Image, type Size, seek, Tracker, wholeOf } from '../../../api/index.ts';
import type { FishingSettings } from './settings.ts';
import type { FishingState } from './state.ts';

/** Sizes are tried this far apart. A bobber between two of them still stands out, and is then fitted closely. */
const RUNG_RATIO = 1.14;
const RUNGS_A_SEARCH = 3;
/** Anything smaller than this matches ripples. */
const LEAST_AREA_PX = 100;
/** Few pixels agree by chance more easily, so the threshold nears 1 by this over the root of their number. */
const CHANCE_MARGIN = 4;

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

export function upperHalf({ width, height }: Size): Size {
  return { width, height: Math.ceil(height / 2) };
}

export class BobberFinder {
  readonly tracker: Tracker;
  /** For the upper half alone, which is all that shows of a bobber that is pulled well under. */
  readonly tipTracker: Tracker;
  readonly #threshold: number;
  readonly #ladder: number[];

  constructor(picture: Image, settings: FishingSettings) {
    this.tracker = new Tracker(picture);
    this.tipTracker = new Tracker(cropImage(picture, wholeOf(upperHalf(picture))));
    this.#threshold = settings.matchThreshold;
    this.#ladder = ladderOf(settings, picture);
  }

  /** The first search tries every size. Later ones try the last size and a few others in turn, to keep frames short. */
  find(view: Image, { count, scale }: FishingState['search']): Find & { found: boolean } {
    const ladder = this.#ladder;
    const inTurn = ladder.filter((_, rung) => (rung - count) % Math.ceil(ladder.length / RUNGS_A_SEARCH) === 0);
    const last = Math.max(Math.min(...ladder), Math.min(Math.max(...ladder), scale));
    const finds = seek(this.tracker, view, count === 0 ? ladder : [...new Set([last, ...inTurn])]);
    const found = finds.find(({ region, score }) => {
      const margin = (CHANCE_MARGIN * (1 - this.#threshold)) / Math.sqrt(region.width * region.height);
      return score >= this.#threshold + margin;
    });
    return { ...(found ?? finds[0] ?? { region: wholeOf(view), scale, score: 0 }), found: found !== undefined };
  }
}
