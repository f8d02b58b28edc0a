import type { Rect, Size } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';

const COLUMNS = 32;

export { COLUMNS as GRID_COLUMNS };

const ROWS = 18;
export const GRID_CELLS = COLUMNS * ROWS;
/** A cell is averaged over about this many pixels along each side, which is enough to cancel noise. */
const SAMPLED_SIDE = 16;
/** Video compression moves a cell's mean by a level or two. */
const CHANGE_LEVELS = 4;
const BLANK_LEVELS = 6;

/** The mean colour of each of 32 by 18 cells, as text that can be kept in a state. */
export type ActivityGrid = string;

export function activityGrid({ data, width, height }: Image): ActivityGrid {
  const sums = new Uint32Array(GRID_CELLS * 4);
  const step = Math.max(1, Math.floor(width / COLUMNS / SAMPLED_SIDE));
  // The first sampled pixel of each column of cells, and of the one past the last.
  const starts = Array.from(
    { length: COLUMNS + 1 },
    (_, column) => Math.ceil((column * width) / COLUMNS / step) * step,
  );
  for (let y = 0; y < height; y += step) {
    for (let column = 0, cell = Math.floor((y * ROWS) / height) * COLUMNS * 4; column < COLUMNS; column++, cell += 4) {
      let red = 0;
      let green = 0;
      let blue = 0;
      const end = (y * width + starts[column + 1]) * 4;
      for (let at = (y * width + starts[column]) * 4; at < end; at += 4 * step) {
        red += data[at];
        green += data[at + 1];
        blue += data[at + 2];
      }
      sums[cell] += red;
      sums[cell + 1] += green;
      sums[cell + 2] += blue;
      sums[cell + 3] += (starts[column + 1] - starts[column]) / step;
    }
  }
  const means = Buffer.alloc(GRID_CELLS * 3);
  for (let at = 0; at < means.length; at++) {
    const cell = Math.floor(at / 3) * 4;
    means[at] = Math.round(sums[cell + (at % 3)] / Math.max(1, sums[cell + 3]));
  }
  return means.toString('base64');
}

/** The share of cells in which any of red, green and blue has moved. A mean over the frame would hide one small unit. */
export function changedShare(before: ActivityGrid, after: ActivityGrid): number {
  const [first, second] = [Buffer.from(before, 'base64'), Buffer.from(after, 'base64')];
  const moved = (at: number): boolean => Math.abs(first[at] - second[at]) >= CHANGE_LEVELS;
  let changed = 0;
  for (let at = 0; at < first.length; at += 3) if (moved(at) || moved(at + 1) || moved(at + 2)) changed++;
  return changed / GRID_CELLS;
}

/** For each cell, the most levels by which red, green or blue has moved. */
export function cellChanges(before: ActivityGrid, after: ActivityGrid): Uint8Array {
  const [first, second] = [Buffer.from(before, 'base64'), Buffer.from(after, 'base64')];
  const moved = (at: number): number => Math.abs(first[at] - second[at]);
  return new Uint8Array(GRID_CELLS).map((_, cell) =>
    Math.max(moved(3 * cell), moved(3 * cell + 1), moved(3 * cell + 2)),
  );
}

/** The cells that a region of a picture of this size touches. */
export function cellsIn({ x, y, width, height }: Rect, size: Size): number[] {
  const span = (from: number, length: number, side: number, count: number): number[] => {
    const [first, last] = [from, from + length - 1].map((px) => Math.min(count - 1, Math.floor((px * count) / side)));
    return Array.from({ length: last - first + 1 }, (_, at) => first + at);
  };
  const columns = span(x, width, size.width, COLUMNS);
  return span(y, height, size.height, ROWS).flatMap((row) => columns.map((column) => row * COLUMNS + column));
}

/** True if the picture is one flat colour, as a canvas is after its game has died. */
export function isBlank(grid: ActivityGrid): boolean {
  const means = Buffer.from(grid, 'base64');
  return means.every((mean, at) => Math.abs(mean - means[at % 3]) <= BLANK_LEVELS);
}
