import type { Point, Size } from '../../../core/geometry.ts';
import type { Image } from '../../../core/image.ts';
import { cropImage } from '../../../core/image.ts';
import { cellMeans } from '../../../vision/cells.ts';
import { lumaOf } from '../../../vision/luma.ts';

/** About this many cells tell one picture from another well enough to rank them. */
const MOST_CELLS = 200;

interface Grid extends Size {
  levels: Uint8Array;
}

/** A picture in coarse cells, to judge cheaply which others are worth a real search. */
export class Sketch {
  readonly #picture: Image;
  readonly #place: Point;
  readonly #cell: number;
  readonly #grids = new Map<number, Grid>();

  /** Cells lie on the screen's own grid, so that two cuts of one screen get the same ones. */
  constructor(picture: Image, place: Point) {
    this.#picture = picture;
    this.#place = place;
    this.#cell = 2 ** Math.max(1, Math.ceil(Math.log2((picture.width * picture.height) / MOST_CELLS) / 2));
  }

  /** Its best correlation with any part of the other, which it may overhang by a cell. */
  likenessIn(other: Sketch): number {
    const [own, theirs] = [this.#gridOf(this.#cell), other.#gridOf(this.#cell)];
    let best = -1;
    for (let top = -1; top <= theirs.height - own.height + 1; top++)
      for (let left = -1; left <= theirs.width - own.width + 1; left++)
        best = Math.max(best, correlation(own, theirs, left, top));
    return best;
  }

  #gridOf(cell: number): Grid {
    const known = this.#grids.get(cell);
    if (known) return known;
    const span = (start: number, length: number): [skipped: number, cells: number, pixels: number] => {
      const skipped = (cell - (start % cell)) % cell;
      const cells = Math.floor((length - skipped) / cell);
      return cells > 0 ? [skipped, cells, cells * cell] : [0, 1, length];
    };
    const [[x, width, across], [y, height, down]] = [
      span(this.#place.x, this.#picture.width),
      span(this.#place.y, this.#picture.height),
    ];
    const data = cellMeans(cropImage(this.#picture, { x, y, width: across, height: down }), width, height);
    const grid = { width, height, levels: Uint8Array.from(lumaOf({ width, height, data })) };
    this.#grids.set(cell, grid);
    return grid;
  }
}

function correlation(own: Grid, theirs: Grid, left: number, top: number): number {
  const [fromX, toX] = [Math.max(0, -left), Math.min(own.width, theirs.width - left)];
  const [fromY, toY] = [Math.max(0, -top), Math.min(own.height, theirs.height - top)];
  let sumA = 0;
  let sumB = 0;
  let squaresA = 0;
  let squaresB = 0;
  let products = 0;
  for (let y = fromY; y < toY; y++) {
    for (let x = fromX; x < toX; x++) {
      const a = own.levels[y * own.width + x];
      const b = theirs.levels[(y + top) * theirs.width + x + left];
      sumA += a;
      sumB += b;
      squaresA += a * a;
      squaresB += b * b;
      products += a * b;
    }
  }
  const count = (toX - fromX) * (toY - fromY);
  if (count <= 0) return -1;
  // The one added to each makes two flat pictures alike.
  const spreads = (squaresA - (sumA * sumA) / count + 1) * (squaresB - (sumB * sumB) / count + 1);
  return (products - (sumA * sumB) / count + 1) / Math.sqrt(spreads);
}
