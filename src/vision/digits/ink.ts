import type { Image } from '../../core/image.ts';
import type { ColourMix } from './font.ts';

/** A mix of red, green and blue, stretched so that it spans 0 to 255. */
export function linearInk(red: number, green: number, blue: number): ColourMix {
  const size = Math.abs(red) + Math.abs(green) + Math.abs(blue);
  const lowest = Math.min(red, 0) + Math.min(green, 0) + Math.min(blue, 0);
  return [(-255 * lowest) / size + 0, red / size, green / size, blue / size, 0, 0, 0, 0, 0, 0];
}

const withOpposites = (mixes: number[][]): ColourMix[] =>
  mixes.flatMap(([red, green, blue]) => [linearInk(red, green, blue), linearInk(-red, -green, -blue)]);

/** Brightness and the two axes of colour. Any ink stands out from its background in one of them. */
export const BASIC_INKS: ColourMix[] = withOpposites([
  [3, 6, 1],
  [1, -1, 0],
  [1, 1, -2],
]);

export const LINEAR_INKS: ColourMix[] = [
  ...BASIC_INKS,
  ...withOpposites([
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
    [1, 0, 1],
    [1, 0, -1],
    [0, 1, -1],
    [2, -1, -1],
    [-1, 2, -1],
  ]),
];

const inverseOf = (ink: ColourMix): ColourMix => ink.map((weight, at) => (at === 0 ? 255 : 0) - weight);

/** The mix of colours that changes most along the crop's rows, which in a box of digits is from ground to ink. */
function ownInk({ width, height, data }: Image): ColourMix {
  let [rr, gg, bb, rg, gb, br] = [1, 1, 1, 0, 0, 0];
  const step = 4 * Math.max(1, height >> 4);
  for (let y = height >> 2; y < height - (height >> 2); y += step >> 2) {
    for (let at = y * width * 4, end = at + width * 4 - step; at < end; at += step) {
      const red = data[at + step] - data[at];
      const green = data[at + step + 1] - data[at + 1];
      const blue = data[at + step + 2] - data[at + 2];
      rr += red * red;
      gg += green * green;
      bb += blue * blue;
      rg += red * green;
      gb += green * blue;
      br += blue * red;
    }
  }
  let [r, g, b] = [Math.sqrt(rr), Math.sqrt(gg), Math.sqrt(bb)];
  for (let round = 0; round < 8; round++) {
    [r, g, b] = [rr * r + rg * g + br * b, rg * r + gg * g + gb * b, br * r + gb * g + bb * b];
    const size = Math.abs(r) + Math.abs(g) + Math.abs(b);
    [r, g, b] = [r / size, g / size, b / size];
  }
  return linearInk(r, g, b);
}

/** For a crop whose colours may not be the taught ones: its own contrast, with ink as the lighter and as the darker. */
export function otherInks(image: Image): ColourMix[] {
  const own = ownInk(image);
  return [own, inverseOf(own)];
}
