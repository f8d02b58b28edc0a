import type { Rect } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { patchesOf } from '../patches.ts';
import type { Rgb } from './colour.ts';

export interface Blob extends Rect {
  pixels: number;
}

/** Each patch of touching pixels that are within `tolerance` levels of the colour in every channel, largest first. */
export function blobsOf({ width, height, data }: Image, [red, green, blue]: Rgb, tolerance: number): Blob[] {
  const isLeft = new Uint8Array(width * height);
  for (let at = 0; at < isLeft.length; at++) {
    const [r, g, b] = [data[4 * at] - red, data[4 * at + 1] - green, data[4 * at + 2] - blue];
    if (Math.max(r, -r, g, -g, b, -b) <= tolerance) isLeft[at] = 1;
  }
  return patchesOf(isLeft, width)
    .map(({ box, members }) => ({ ...box, pixels: members.length }))
    .sort((a, b) => b.pixels - a.pixels);
}
