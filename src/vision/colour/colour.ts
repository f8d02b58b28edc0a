import type { Image } from '../../core/image.ts';
import { cellMeans } from '../cells.ts';

const COLUMNS = 4;
const ROWS = 3;
/** Room for two grids' bytes, as grids are made and compared many times a frame. */
const [first, second] = [0, 1].map(() => Buffer.alloc(COLUMNS * ROWS * 3));

/** A coarse picture of a region: the mean colour of each cell of a grid, as text that is small enough to keep in a state. */
export type ColourGrid = string;

export function colourGrid(image: Image): ColourGrid {
  const means = cellMeans(image, COLUMNS, ROWS);
  for (let at = 0; at < first.length; at++) first[at] = means[at + Math.floor(at / 3)];
  return first.toString('base64');
}

/** How far apart two grids are, on average, in levels from 0 to 255. */
export function gridDistance(a: ColourGrid, b: ColourGrid): number {
  if (a === b) return 0;
  first.write(a, 'base64');
  second.write(b, 'base64');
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
