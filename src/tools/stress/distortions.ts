import type { Point } from '../../core/geometry.ts';
import { createImage, type Image } from '../../core/image.ts';
import type { Random } from '../../core/random.ts';
import { resizeImage } from '../../core/resample.ts';
import { decodeImage, encodeJpeg } from '../../vision/image-file.ts';

export interface Distortion {
  name: string;
  unit: string;
  /** From mild to harsh. */
  levels: number[];
  /** Draws what is the same for a whole run, such as a direction, and returns what is done to each picture. */
  prepare(level: number, random: Random): { change?(image: Image): Image | Promise<Image>; drops?(): boolean };
}

/** Each pixel as a weighted sum of those at the given offsets. The edge is repeated outwards. */
function mix(image: Image, taps: (Point & { weight: number })[]): Image {
  const { width, height, data } = image;
  const mixed = createImage(image);
  const total = taps.reduce((sum, { weight }) => sum + weight, 0);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      let [red, green, blue] = [0, 0, 0];
      for (const tap of taps) {
        const at =
          4 * (Math.max(0, Math.min(height - 1, y + tap.y)) * width + Math.max(0, Math.min(width - 1, x + tap.x)));
        red += tap.weight * data[at];
        green += tap.weight * data[at + 1];
        blue += tap.weight * data[at + 2];
      }
      const out = 4 * (y * width + x);
      mixed.data[out] = Math.round(red / total);
      mixed.data[out + 1] = Math.round(green / total);
      mixed.data[out + 2] = Math.round(blue / total);
      mixed.data[out + 3] = 255;
    }
  }
  return mixed;
}

function blur(image: Image, sigma: number): Image {
  const reach = Math.ceil(2.5 * sigma);
  const line = Array.from({ length: 2 * reach + 1 }, (_, at) => ({
    by: at - reach,
    weight: Math.exp(-(((at - reach) / sigma) ** 2) / 2),
  }));
  const across = mix(
    image,
    line.map(({ by, weight }) => ({ x: by, y: 0, weight })),
  );
  return mix(
    across,
    line.map(({ by, weight }) => ({ x: 0, y: by, weight })),
  );
}

function brighten(image: Image, gain: number): Image {
  return {
    ...image,
    data: image.data.map((level, at) => (at % 4 === 3 ? level : Math.min(255, Math.round(level * gain)))),
  };
}

function throughScale(image: Image, scale: number): Image {
  return resizeImage(
    resizeImage(image, { width: Math.ceil(image.width * scale), height: Math.ceil(image.height * scale) }),
    image,
  );
}

export const DISTORTIONS: Distortion[] = [
  {
    name: 'blur',
    unit: 'px',
    levels: [0.5, 0.8, 1.2, 1.6, 2.2],
    prepare: (sigma) => ({ change: (image) => blur(image, sigma) }),
  },
  {
    name: 'jpeg',
    unit: 'quality',
    levels: [90, 70, 50, 30, 15],
    prepare: (quality) => ({ change: async (image) => decodeImage(await encodeJpeg(image, quality)) }),
  },
  {
    name: 'darker',
    unit: '%',
    levels: [5, 10, 20, 35, 50],
    prepare: (by) => ({ change: (image) => brighten(image, 1 - by / 100) }),
  },
  {
    name: 'brighter',
    unit: '%',
    levels: [5, 10, 20, 35, 50],
    prepare: (by) => ({ change: (image) => brighten(image, 1 + by / 100) }),
  },
  {
    name: 'scale',
    unit: '% size',
    levels: [90, 75, 60, 50, 35],
    prepare: (size) => ({ change: (image) => throughScale(image, size / 100) }),
  },
  {
    name: 'shift',
    unit: 'px',
    levels: [1, 2, 3, 5, 8],
    prepare(pixels, random) {
      const tap = { x: random.pick([-pixels, pixels]), y: random.pick([-pixels, pixels]), weight: 1 };
      return { change: (image) => mix(image, [tap]) };
    },
  },
  {
    name: 'drop',
    unit: '% of frames',
    levels: [10, 25, 40, 55, 70],
    prepare: (share, random) => ({ drops: () => random.chance(share / 100) }),
  },
];
