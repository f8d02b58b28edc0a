import type { Image } from '../core/image.ts';

const COLUMNS = 4;
const ROWS = 3;

/** A coarse picture of a region: the mean colour of each cell of a grid, as text that is small enough to keep in a state. */
export type ColourGrid = string;

export function colourGrid({ data, width, height }: Image): ColourGrid {
  const means = Buffer.alloc(COLUMNS * ROWS * 3);
  for (let cell = 0; cell < COLUMNS * ROWS; cell++) {
    const [left, right] = cellSpan(cell % COLUMNS, COLUMNS, width);
    const [top, bottom] = cellSpan(Math.floor(cell / COLUMNS), ROWS, height);
    let [red, green, blue] = [0, 0, 0];
    for (let y = top; y < bottom; y++) {
      for (let at = (y * width + left) * 4; at < (y * width + right) * 4; at += 4) {
        red += data[at];
        green += data[at + 1];
        blue += data[at + 2];
      }
    }
    const count = (right - left) * (bottom - top);
    means.set([red / count, green / count, blue / count], cell * 3);
  }
  return means.toString('base64');
}

function cellSpan(index: number, cells: number, length: number): [start: number, end: number] {
  const start = Math.floor((index * length) / cells);
  return [start, Math.max(start + 1, Math.floor(((index + 1) * length) / cells))];
}

/** How far apart two grids are, on average, in levels from 0 to 255. */
export function gridDistance(a: ColourGrid, b: ColourGrid): number {
  if (a === b) return 0;
  const [first, second] = [Buffer.from(a, 'base64'), Buffer.from(b, 'base64')];
  let sum = 0;
  for (let at = 0; at < first.length; at++) sum += Math.abs(first[at] - second[at]);
  return Math.round(sum / first.length);
}

export type Rgb = readonly [red: number, green: number, blue: number];

/** The share of an image's pixels that are within `tolerance` levels of the colour in every channel. */
export function colourShare({ data }: Image, [red, green, blue]: Rgb, tolerance = 30): number {
  let count = 0;
  for (let at = 0; at < data.length; at += 4) {
    const distance = Math.max(Math.abs(data[at] - red), Math.abs(data[at + 1] - green), Math.abs(data[at + 2] - blue));
    if (distance <= tolerance) count++;
  }
  return count / (data.length / 4);
}
