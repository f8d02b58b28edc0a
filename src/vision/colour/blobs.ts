import type { Rect } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { patchesOf } from '../patches.ts';
import type { Rgb } from './colour.ts';

/** In levels of each channel. */
export const USUAL_TOLERANCE = 30;
/** A smaller patch is taken for noise. */
export const LEAST_PIXELS = 30;

export interface Blob extends Rect {
  pixels: number;
}

/** 1 for each pixel that is within `tolerance` levels of the colour in every channel. */
export function maskOf({ width, height, data }: Image, [red, green, blue]: Rgb, tolerance: number): Uint8Array {
  const mask = new Uint8Array(width * height);
  for (let at = 0; at < mask.length; at++) {
    const [r, g, b] = [data[4 * at] - red, data[4 * at + 1] - green, data[4 * at + 2] - blue];
    if (Math.max(r, -r, g, -g, b, -b) <= tolerance) mask[at] = 1;
  }
  return mask;
}

/** Each patch of touching pixels of the colour, largest first. */
export function blobsOf(image: Image, rgb: Rgb, tolerance: number): Blob[] {
  return patchesOf(maskOf(image, rgb, tolerance), image.width)
    .map(({ box, members }) => ({ ...box, pixels: members.length }))
    .sort((a, b) => b.pixels - a.pixels);
}
