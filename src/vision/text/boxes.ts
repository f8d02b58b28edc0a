import { intersect, type Rect, wholeOf } from '../../core/geometry.ts';
import { copyPixels, createImage, type Image } from '../../core/image.ts';
import { resizeImage } from '../../core/resample.ts';
import { patchesOf } from '../patches.ts';
import type { Network } from './networks.ts';

/** The detector halves its picture five times. */
const SIDE_STEP = 32;
/** PaddleOCR's own limits for a pixel and for a box. */
const TEXT_PIXEL = 0.3;
const TEXT_BOX = 0.55;
/** The detector marks only a line's core. The line reaches further by its area over its outline, times this. */
const REACH = 2;
const THINNEST_CORE_PX = 2;

/** Each patch of pixels that are likely to be text, with its mean chance. */
function coresIn(chances: Float32Array, width: number): (Rect & { chance: number })[] {
  const isText = new Uint8Array(chances.length).map((_, at) => Number(chances[at] >= TEXT_PIXEL));
  return patchesOf(isText, width).map(({ box, members }) => ({
    ...box,
    chance: members.reduce((sum, at) => sum + chances[at], 0) / members.length,
  }));
}

/** The box of each line of text, looked for in the image at `scale` times its size. */
export async function textBoxes(detect: Network, image: Image, scale: number): Promise<Rect[]> {
  const [width, height] = [image.width, image.height].map((side) => Math.max(1, Math.round(side * scale)));
  const [paddedWidth, paddedHeight] = [width, height].map((side) => Math.ceil(side / SIDE_STEP) * SIDE_STEP);
  const padded = createImage({ width: paddedWidth, height: paddedHeight });
  copyPixels(resizeImage(image, { width, height }), wholeOf({ width, height }), padded, { x: 0, y: 0 });
  const { data } = await detect(padded);
  return coresIn(data, paddedWidth)
    .filter((core) => core.chance >= TEXT_BOX && Math.min(core.width, core.height) >= THINNEST_CORE_PX)
    .flatMap((core) => {
      const reach = (REACH * core.width * core.height) / (2 * (core.width + core.height)) + 0.5;
      const [x, y] = [core.x, core.y].map((start) => Math.round((start - reach) / scale));
      const [across, down] = [core.width, core.height].map((side) => Math.round((side + 2 * reach) / scale));
      return intersect({ x, y, width: across, height: down }, wholeOf(image)) ?? [];
    });
}
