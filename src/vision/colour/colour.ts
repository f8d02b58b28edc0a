import type { Image } from '../../core/image.ts';

const COLUMNS = 4;
const ROWS = 3;
/** Room for two grids' bytes, as grids are made and compared many times a frame. */
const [first, second] = [0, 1].map(() => Buffer.alloc(COLUMNS * ROWS * 3));

/** A coarse picture of a region: the mean colour of each cell of a grid, as text that is small enough to keep in a state. */
export type ColourGrid = string;

export function colourGrid({ data, width, height }: Image): ColourGrid {
  const pixels = new DataView(data.buffer, data.byteOffset, data.length);
  for (let cell = 0; cell < COLUMNS * ROWS; cell++) {
    const [left, right] = cellSpan(cell % COLUMNS, COLUMNS, width);
    const [top, bottom] = cellSpan(Math.floor(cell / COLUMNS), ROWS, height);
    let red = 0;
    let green = 0;
    let blue = 0;
    for (let y = top; y < bottom; y++) {
      for (let at = (y * width + left) * 4, end = (y * width + right) * 4; at < end; at += 4) {
        const pixel = pixels.getInt32(at, true);
        red += pixel & 255;
        green += (pixel >> 8) & 255;
        blue += (pixel >> 16) & 255;
      }
    }
    const count = (right - left) * (bottom - top);
    first[cell * 3] = red / count;
    first[cell * 3 + 1] = green / count;
    first[cell * 3 + 2] = blue / count;
  }
  return first.toString('base64');
}

function cellSpan(index: number, cells: number, length: number): [start: number, end: number] {
  const start = Math.floor((index * length) / cells);
  return [start, Math.max(start + 1, Math.floor(((index + 1) * length) / cells))];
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
