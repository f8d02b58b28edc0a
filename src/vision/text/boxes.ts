import { intersect, type Rect, wholeOf } from '../../core/geometry.ts';
import { copyPixels, createImage, type Image } from '../../core/image.ts';
import { resizeImage } from '../../core/resample.ts';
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
  const seen = new Uint8Array(chances.length);
  const cores: (Rect & { chance: number })[] = [];
  for (let start = 0; start < chances.length; start++) {
    if (seen[start] || chances[start] < TEXT_PIXEL) continue;
    const pixels = [start];
    seen[start] = 1;
    let [left, right, bottom, sum] = [width, 0, 0, 0];
    for (const at of pixels) {
      const x = at % width;
      [left, right, bottom] = [Math.min(left, x), Math.max(right, x), Math.max(bottom, (at - x) / width)];
      sum += chances[at];
      for (const next of [x > 0 ? at - 1 : at, x + 1 < width ? at + 1 : at, at - width, at + width]) {
        if (seen[next] || !(chances[next] >= TEXT_PIXEL)) continue;
        seen[next] = 1;
        pixels.push(next);
      }
    }
    const y = Math.floor(start / width);
    cores.push({ x: left, y, width: right - left + 1, height: bottom - y + 1, chance: sum / pixels.length });
  }
  return cores;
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
