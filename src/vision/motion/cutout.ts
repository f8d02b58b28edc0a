// Which pixels of a small object's picture are the object, and which are the ground that it was cut with.
import type { Image } from '../../core/image.ts';
import { percentile } from '../../core/statistics.ts';
import { borderPixels, flood, patchesOf } from '../patches.ts';

/** A colour is ground if this share of the picture's border is like it. Less may be the object, cut closely. */
const BORDER_SHARE = 0.12;
/** The object begins this many times further from the ground's colours than its border is, within these shares of its own distance. */
const OUTLINE = { overNoise: 3, leastShare: 0.08, mostShare: 0.3 };
/** Smaller patches, as a share of the largest, are ripples. */
const SPECK_SHARE = 0.1;
const MOST_BORDER_PIXELS = 160;

/** A mean over each pixel's neighbours, weighted 1-2-1 both ways, in which a checkered dither cancels. */
function softened({ width, height, data }: Image): Float32Array {
  // Mirrored at the border, which keeps the dither's rhythm.
  const within = (at: number, side: number): number => Math.max(0, side - 1 - Math.abs(side - 1 - Math.abs(at)));
  return Float32Array.from({ length: width * height * 3 }, (_, at) => {
    const [x, y] = [Math.floor(at / 3) % width, Math.floor(at / 3 / width)];
    let sum = 0;
    for (const down of [-1, 0, 0, 1]) {
      for (const across of [-1, 0, 0, 1])
        sum += data[(within(y + down, height) * width + within(x + across, width)) * 4 + (at % 3)];
    }
    return sum / 16;
  });
}

function distancesFromGround(picture: Image): Float32Array {
  const { width, height } = picture;
  const soft = softened(picture);
  const apart = (a: number, b: number): number =>
    Math.hypot(soft[3 * a] - soft[3 * b], soft[3 * a + 1] - soft[3 * b + 1], soft[3 * a + 2] - soft[3 * b + 2]);
  const ring = borderPixels(width, height);
  const border = ring.filter((_, at) => at % Math.ceil(ring.length / MOST_BORDER_PIXELS) === 0);
  return Float32Array.from({ length: width * height }, (_, at) => {
    const common = percentile(
      border.map((other) => apart(at, other)),
      BORDER_SHARE,
    );
    // A waterline is rare in the border, but meets it on both sides.
    const row = Math.floor(at / width);
    const rows = [Math.max(0, row - 1), row, Math.min(height - 1, row + 1)];
    const fromSide = (x: number): number => Math.min(...rows.map((y) => apart(at, y * width + x)));
    return Math.min(common, Math.max(fromSide(0), fromSide(width - 1)));
  });
}

/** The picture with its ground made transparent. One that has transparent pixels already is left as it is. */
export function withoutGround(picture: Image): Image {
  if (picture.data.some((level, at) => at % 4 === 3 && level < 255)) return picture;
  const distances = distancesFromGround(picture);
  const { width, height } = picture;
  const border = borderPixels(width, height);
  const [noise, contrast] = [
    percentile(
      border.map((at) => distances[at]),
      0.75,
    ),
    percentile(distances, 0.95),
  ];
  const least = Math.max(
    contrast * OUTLINE.leastShare,
    Math.min(contrast * OUTLINE.mostShare, noise * OUTLINE.overNoise),
  );
  const isObject = new Uint8Array(width * height).fill(1);
  // From the outside in, so that a part of the object in the ground's colour stays.
  flood(
    isObject,
    width,
    border.filter((at) => distances[at] <= least),
    (_, to) => distances[to] <= least,
  );
  const patches = patchesOf(isObject, width).map(({ members }) => members);
  const largest = Math.max(...patches.map(({ length }) => length));
  const data = picture.data.map((level, at) => (at % 4 === 3 ? 0 : level));
  for (const at of patches.filter(({ length }) => length >= largest * SPECK_SHARE).flat()) data[4 * at + 3] = 255;
  return { width, height, data };
}
