// For a number that is partly lighter than its ground and partly darker, as `13958/18000` on a bar may be.
import { createImage, type Image } from '../../core/image.ts';
import type { ColourMix } from './font.ts';
import { linearInk } from './ink.ts';

export const TWO_INKS = 'light and dark';
export const RED: ColourMix = linearInk(1, 0, 0);

/** Where a crop shows only one of the inks, the other is taken to be this strong at least, so that noise stays faint. */
const [FAINTEST_SHARE, FAINTEST_LEVEL] = [0.3, 24];

/** The middle brightness round each column, which follows a bar that is partly filled. */
function groundOf(light: Uint8Array, width: number, height: number): Uint8Array {
  const counts = new Int32Array(256);
  let total = 0;
  const count = (x: number, by: number): void => {
    if (x < 0 || x >= width) return;
    for (let at = x; at < light.length; at += width) counts[light[at]] += by;
    total += by * height;
  };
  const reach = height >> 1;
  for (let x = 0; x < reach; x++) count(x, 1);
  return new Uint8Array(width).map((_, x) => {
    count(x + reach, 1);
    count(x - reach - 1, -1);
    let level = 0;
    for (let seen = counts[0]; 2 * seen < total; seen += counts[level]) level++;
    return level;
  });
}

function redden({ width, height, data }: Image): Image {
  const light = new Uint8Array(width * height).map(
    (_, at) => (3 * data[4 * at] + 6 * data[4 * at + 1] + data[4 * at + 2]) / 10,
  );
  const ground = groundOf(light, width, height);
  const offsets = new Int16Array(light.length).map((_, at) => light[at] - ground[at % width]);
  const sorted = offsets.toSorted();
  const odd = Math.floor(sorted.length / 200);
  const strongest = [sorted[sorted.length - 1 - odd], -sorted[odd]];
  const [up, down] = strongest.map((own) => Math.max(own, FAINTEST_SHARE * Math.max(...strongest), FAINTEST_LEVEL));
  const image = createImage({ width, height });
  for (let at = 0; at < offsets.length; at++)
    image.data[4 * at] = Math.min(255, 255 * (offsets[at] > 0 ? offsets[at] / up : -offsets[at] / down));
  return image;
}

const known = new WeakMap<Image, Image>();

/** Each ink at full strength, in red on black. A crop is tried in many poses, so its picture is kept. */
export function withBothInksRed(image: Image): Image {
  const red = known.get(image) ?? redden(image);
  known.set(image, red);
  return red;
}
