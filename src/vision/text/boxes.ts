import { boundsOf, growRect, intersect, overlaps, type Rect, type Size, wholeOf } from '../../core/geometry.ts';
import { copyPixels, createImage, type Image } from '../../core/image.ts';
import { resizeImage } from '../../core/resample.ts';
import { patchesOf } from '../patches.ts';
import type { Network } from './networks.ts';

/** The detector halves its picture five times. */
export const SIDE_STEP = 32;
/** PaddleOCR's own limits for a pixel and for a box. */
const TEXT_PIXEL = 0.3;
const TEXT_BOX = 0.55;
/** The detector marks only a line's core. The line reaches further by its area over its outline, times this. */
const REACH = 2;
const THINNEST_CORE_PX = 2;

/** A patch of pixels that are likely to be text, at the size that the detector saw. */
export interface Core extends Rect {
  pixels: number;
  /** The sum of its pixels' chances. */
  weight: number;
}

/** The cores within `kept`, with the image seen at `scale` times its size. */
export async function coresIn(detect: Network, image: Image, scale: number, kept: Rect): Promise<Core[]> {
  const [width, height] = [image.width, image.height].map((side) => Math.max(1, Math.round(side * scale)));
  const [paddedWidth, paddedHeight] = [width, height].map((side) => Math.ceil(side / SIDE_STEP) * SIDE_STEP);
  const padded = createImage({ width: paddedWidth, height: paddedHeight });
  copyPixels(resizeImage(image, { width, height }), wholeOf({ width, height }), padded, { x: 0, y: 0 });
  const { data: chances } = await detect(padded);
  const [left, top, right, bottom] = [kept.x, kept.y, kept.x + kept.width, kept.y + kept.height].map((side) =>
    Math.round(side * scale),
  );
  const isText = new Uint8Array(chances.length);
  for (let y = top; y < bottom; y++)
    for (let at = y * paddedWidth + left; at < y * paddedWidth + right; at++)
      isText[at] = Number(chances[at] >= TEXT_PIXEL);
  return patchesOf(isText, paddedWidth).map(({ box, members }) => ({
    ...box,
    pixels: members.length,
    weight: members.reduce((sum, at) => sum + chances[at], 0),
  }));
}

/** Makes one core of those that touch across a cut between two pieces. */
export function joinedAcrossCuts(pieces: readonly Core[][]): Core[] {
  let joined: Core[][] = [];
  for (const cores of pieces) {
    const earlier = new Set(joined.flat());
    for (const core of cores) {
      const met = joined.filter((parts) => parts.some((one) => earlier.has(one) && overlaps(growRect(one, 1.5), core)));
      joined = [...joined.filter((parts) => !met.includes(parts)), [...met.flat(), core]];
    }
  }
  const sum = (parts: Core[], key: 'pixels' | 'weight'): number => parts.reduce((all, part) => all + part[key], 0);
  return joined.map((parts) => ({ ...boundsOf(parts), pixels: sum(parts, 'pixels'), weight: sum(parts, 'weight') }));
}

/** The box of each line of text, in a picture of this size. */
export function boxesOf(cores: readonly Core[], scale: number, size: Size): Rect[] {
  return cores
    .filter((core) => core.weight >= TEXT_BOX * core.pixels && Math.min(core.width, core.height) >= THINNEST_CORE_PX)
    .flatMap((core) => {
      const reach = (REACH * core.width * core.height) / (2 * (core.width + core.height)) + 0.5;
      const [x, y] = [core.x, core.y].map((start) => Math.round((start - reach) / scale));
      const [across, down] = [core.width, core.height].map((side) => Math.round((side + 2 * reach) / scale));
      return intersect({ x, y, width: across, height: down }, wholeOf(size)) ?? [];
    });
}
