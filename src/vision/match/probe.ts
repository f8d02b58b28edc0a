import type { Point, Rect } from '../../core/geometry.ts';
import { heapBytes, heapDoubles, kernel, roundUp, Scratch } from './kernel.ts';
import type { Level } from './levels.ts';
import { DEEPEST_LEVEL, type Plane } from './pyramid.ts';
import { scoreOf } from './stencil.ts';

/** What the scan's 32-bit sums can hold. */
const MOST_SCANNED_PIXELS = 33025;
const LOWEST_RIDGE = 0.97;
const RIDGE_NOISE = 0.005;
/** Nothing can do better than this by enough to matter. */
export const PERFECT_SCORE = 0.99995;

/** Where a template's top left corner might be, in the image's pixels. */
export interface Place extends Point {
  score: number;
}

const levelMemory = Array.from({ length: DEEPEST_LEVEL + 1 }, () => ({ values: new Scratch(), mask: new Scratch() }));
const [sumMemory, wideMemory, tapMemory, workMemory, scoreMemory, peakMemory] = Array.from(
  { length: 6 },
  () => new Scratch(),
);

/** The addresses of a level's values and mask. They last until another level of that depth is uploaded. */
export function uploadLevel({ depth, values, mask }: Level): { values: number; mask: number } {
  return { values: levelMemory[depth].values.hold(values), mask: levelMemory[depth].mask.hold(mask) };
}

/** One level of a template laid on the same level of an image. */
export class Probe {
  readonly level: Level;
  /** Pixels compared by `climb` so far. */
  work = 0;
  #isFlat: boolean;
  #plane: Plane;
  /** The cells where the level's corner may lie. */
  #cells: Rect;

  /** `corners` holds the places where the template's corner may lie. */
  constructor(level: Level, isFlat: boolean, plane: Plane, corners: Rect) {
    this.level = level;
    this.#isFlat = isFlat;
    this.#plane = plane;
    const [x, y] = [this.#cellAt(corners.x), this.#cellAt(corners.y)];
    const width = this.#cellAt(corners.x + corners.width - 1) - x + 1;
    this.#cells = { x, y, width, height: this.#cellAt(corners.y + corners.height - 1) - y + 1 };
  }

  /** There is only one place, so there is nothing to search. */
  get isPinned(): boolean {
    return this.level.depth === 0 && this.#cells.width * this.#cells.height === 1;
  }

  /** Multiplications in a scan. */
  get scanCost(): number {
    return roundUp(this.#cells.width, 16) * this.#cells.height * this.level.count;
  }

  /** Walks uphill from a place that is known to within `doubtPx`. */
  climb(from: Point, doubtPx: number, mostSteps: number): Place {
    const { x: left, y: top, width, height } = this.#cells;
    const [right, bottom] = [left + width - 1, top + height - 1];
    let x = Math.max(left, Math.min(right, this.#cellAt(from.x)));
    let y = Math.max(top, Math.min(bottom, this.#cellAt(from.y)));
    const addresses = uploadLevel(this.level);
    let best = this.#scoreAt(x, y, addresses);
    let reach = Math.max(1, doubtPx >> this.level.depth);
    let seen = { x, y, reach: 0 };
    for (let step = 0; step < mostSteps && best < PERFECT_SCORE; step++, reach = 1) {
      const centre = { x, y, reach };
      for (let row = Math.max(top, centre.y - reach); row <= Math.min(bottom, centre.y + reach); row++) {
        for (let column = Math.max(left, centre.x - reach); column <= Math.min(right, centre.x + reach); column++) {
          if (Math.abs(column - seen.x) <= seen.reach && Math.abs(row - seen.y) <= seen.reach) continue;
          const score = best < PERFECT_SCORE ? this.#scoreAt(column, row, addresses) : best;
          if (score > best) [best, x, y] = [score, column, row];
        }
      }
      if (x === centre.x && y === centre.y) break;
      seen = centre;
    }
    return this.#placeAt(x, y, best);
  }

  /** Scores every cell, and gives the local maxima best first. `floorFor` sets the lowest wanted, from the highest. */
  *peaks(floorFor: (highest: number) => number): Generator<Place> {
    const { x, y, width, height } = this.#cells;
    if (this.isPinned) {
      yield this.climb({ x, y }, 0, 0);
      return;
    }
    const { address, stride } = this.#scan();
    const highest = kernel().highestScore(address, stride, width, height);
    // Along a straight edge the true place need not be a peak, since how it falls on the cells outweighs the rest.
    const ridgeFloor =
      this.level.depth > 0 ? Math.max(highest, LOWEST_RIDGE) - this.level.slack - RIDGE_NOISE : Infinity;
    const out = peakMemory.reserve(width * height * 8);
    const count = kernel().listPeaks(address, stride, width, height, floorFor(highest), ridgeFloor, out);
    const keys = heapDoubles().slice(out / 8, out / 8 + count);
    for (const key of keys.sort()) {
      const index = key % 2 ** 32;
      yield this.#placeAt(x + (index % stride), y + Math.floor(index / stride), 1 - (key - index) / 2 ** 48);
    }
  }

  #scan(): Plane {
    const { level } = this;
    const { x, y, width, height } = this.#cells;
    const { widen, setTaps, scan } = kernel();
    const { values, mask } = uploadLevel(level);
    const [wideWidth, wideHeight] = [roundUp(width + level.width, 8), height + level.height - 1];
    const wide = wideMemory.reserve(wideWidth * wideHeight * 2);
    widen(
      this.#plane.address + y * this.#plane.stride + x,
      this.#plane.stride,
      wide,
      wideWidth,
      wideHeight,
      Number(level.isSmoothed),
    );

    const mostRows = Math.max(1, Math.floor(MOST_SCANNED_PIXELS / level.width));
    const rowStep = level.count > MOST_SCANNED_PIXELS ? Math.ceil(level.height / mostRows) : 1;
    const taps = tapMemory.reserve(Math.min(level.count, MOST_SCANNED_PIXELS + level.width) * 12);
    setTaps(values, level.stride, mask, level.maskStride, level.height, rowStep, wideWidth, taps);

    const stride = roundUp(width, 16) + 8;
    const border = scoreMemory.reserve((stride * (height + 2) + 4) * 4);
    const work = workMemory.reserve((wideWidth + 32) * 16);
    const bordered = new Float32Array(heapBytes().buffer, border, stride * (height + 2) + 4);
    bordered.fill(-Infinity, 0, stride + 4).fill(-Infinity, stride * (height + 1));
    const address = border + (stride + 4) * 4;
    const boxWidth = level.maskStride === 0 && rowStep === 1 ? level.width : 0;
    scan(wide, wideWidth, boxWidth, level.height, Number(this.#isFlat), width, height, address, stride, work);
    return { address, stride };
  }

  #scoreAt(x: number, y: number, { values, mask }: { values: number; mask: number }): number {
    const { level } = this;
    const { address, stride } = this.#plane;
    const out = sumMemory.reserve(24);
    kernel().sumsAt(address + y * stride + x, stride, values, level.stride, mask, level.maskStride, level.height, out);
    this.work += level.values.length;
    const sums = heapDoubles();
    return scoreOf(level, this.#isFlat, sums[out / 8], sums[out / 8 + 1], sums[out / 8 + 2]);
  }

  #cellAt(px: number): number {
    return (px + 2 * this.level.insetPx) >> this.level.depth;
  }

  #placeAt(x: number, y: number, score: number): Place {
    const { depth, insetPx } = this.level;
    return { x: (x << depth) - insetPx, y: (y << depth) - insetPx, score };
  }
}
