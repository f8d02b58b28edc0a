import type { Image } from '../../core/image.ts';
import { maskOf } from './blobs.ts';
import type { Rgb } from './colour.ts';

/** A line with less of the colour than this, between its ends, is lettering or noise. */
const LEAST_SOLID = 0.35;

/**
 * How much of a bar is filled, from whichever end. Each line of pixels along it says where the fill stops. Lettering
 * hides that place from some lines, each in its own way, so the place that most of them agree on is taken.
 */
export function filledShare(image: Image, rgb: Rgb, tolerance: number): number {
  const { width, height } = image;
  const mask = maskOf(image, rgb, tolerance);
  const [length, lines, along, across] = width >= height ? [width, height, 1, width] : [height, width, width, 1];
  const votes = new Uint16Array(length + 1);
  for (let line = 0; line < lines; line++) {
    let [first, last, count] = [-1, -1, 0];
    for (let at = 0; at < length; at++) {
      if (!mask[line * across + at * along]) continue;
      if (count++ === 0) first = at;
      last = at;
    }
    const filled = Math.min(last + 1, length - first);
    if (count > 0 && count >= LEAST_SOLID * filled) votes[filled]++;
  }
  const most = Math.max(...votes);
  return most === 0 ? 0 : Math.round((1000 * votes.lastIndexOf(most)) / length) / 1000;
}
