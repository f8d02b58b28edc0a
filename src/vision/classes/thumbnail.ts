import type { Size } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { resizeImage } from '../../core/resample.ts';

/** Enough for the rank in a playing card's corner. */
const MOST_PIXELS = 1600;
/** Pictures are as far apart as their least alike block of this side, so that one small mark is not averaged away. */
const BLOCK = 4;

/** Red, green and blue of each pixel of a crop at the classifier's size. */
export type Thumbnail = Uint8Array;

/** The levels that each value of a thumbnail may have at no cost. */
export interface Envelope {
  low: Uint8ClampedArray;
  high: Uint8ClampedArray;
}

export function thumbnailSize({ width, height }: Size): Size {
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (width * height)));
  const [across, down] = [width, height].map((side) => BLOCK * Math.ceil((side * scale) / BLOCK));
  return { width: across, height: down };
}

/** A crop at twice the classifier's size, so that it can be moved by half a pixel. */
export const doubleOf = (image: Image, { width, height }: Size): Image =>
  resizeImage(image, { width: 2 * width, height: 2 * height });

/** The thumbnail of a `double` that is moved right and down by its own pixels, with its edges carried on. */
export function halved({ width, height, data }: Image, right = 0, down = 0): Thumbnail {
  const thumbnail = new Uint8Array((3 * width * height) / 4);
  const within = (at: number, length: number): number => Math.min(length - 1, Math.max(0, at));
  for (let y = 0, to = 0; y < height; y += 2) {
    const upper = 4 * width * within(y - down, height);
    const lower = 4 * width * within(y + 1 - down, height);
    for (let x = 0; x < width; x += 2) {
      const first = 4 * within(x - right, width);
      const second = 4 * within(x + 1 - right, width);
      for (let at = 0; at < 3; at++) {
        const sum = data[upper + first + at] + data[upper + second + at] + data[lower + first + at];
        thumbnail[to++] = (sum + data[lower + second + at] + 2) >> 2;
      }
    }
  }
  return thumbnail;
}

/** What the thumbnail could be if it moved by a quarter of a pixel, widened by each value's `slack`. */
export function envelopeOf(thumbnail: Thumbnail, { width }: Size, slack?: Uint8Array): Envelope {
  const [low, high] = [new Uint8ClampedArray(thumbnail.length), new Uint8ClampedArray(thumbnail.length)];
  const steps = [-3, 3, -3 * width, 3 * width];
  for (const [at, level] of thumbnail.entries()) {
    const nudged = steps.map((step) => (3 * level + (thumbnail[at + step] ?? level)) / 4);
    low[at] = Math.min(level, ...nudged) - (slack?.[at] ?? 0);
    high[at] = Math.max(level, ...nudged) + (slack?.[at] ?? 0);
  }
  return { low, high };
}

/** In levels. It stops at `enough`, as a picture that is further off than that is of no interest. */
export function distance(
  thumbnail: Thumbnail,
  { low, high }: Envelope,
  { width, height }: Size,
  enough: number,
): number {
  const values = 3 * BLOCK * BLOCK;
  let most = 0;
  for (let top = 0; top < height; top += BLOCK) {
    for (let left = 0; left < width; left += BLOCK) {
      let sum = 0;
      for (let y = top; y < top + BLOCK; y++) {
        for (let at = 3 * (y * width + left), end = at + 3 * BLOCK; at < end; at++)
          sum += Math.max(0, low[at] - thumbnail[at], thumbnail[at] - high[at]);
      }
      most = Math.max(most, sum);
      if (most >= enough * values) return enough;
    }
  }
  return most / values;
}
