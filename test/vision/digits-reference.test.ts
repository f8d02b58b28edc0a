import { expect, test } from 'vitest';
import type { Image } from '../../src/core/image.ts';
import { Random } from '../../src/core/random.ts';
import { teachFont } from '../../src/vision/digits/index.ts';
import { DIRECTIONS, GlyphSet, LINE, PAD, ROWS, Strip } from '../../src/vision/digits/strip.ts';
import { noise } from '../support/footage.ts';
import { drawBox, numbersOf, PLAIN, samplesOf } from '../support/number-boxes.ts';

const COSINES = [64, 45, 0, -45, -64, -45, 0, 45];
const BLUR = [1, 4, 6, 4, 1];
const GREEN_INK = [0, 0, 1, 0, 0, 0, 0, 0, 0, 0];

const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
const list = <Item>(length: number, at: (index: number) => Item) => Array.from({ length }, (_, index) => at(index));

/** The mean of the values between two places. The end ones carry on for ever. */
function meanBetween(valueAt: (index: number) => number, length: number, from: number, to: number) {
  let sum = 0;
  for (let at = Math.floor(from); at < to; at++)
    sum += valueAt(clamp(at, 0, length - 1)) * (Math.min(to, at + 1) - Math.max(from, at));
  return sum / (to - from);
}

function roundToEven(value: number) {
  const rounded = Math.round(value);
  return rounded - value === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

function plainFeatures({ data, width, height }: Image, { width: across, stepX, stepY, centreY }: Strip, slant: number) {
  const [spanX, spanY] = [Math.max(stepX, 1), clamp(stepY, 1, height)];
  const heightOf = (row: number) => centreY + (row - ROWS / 2) * stepY;
  const ink = (x: number, row: number) => {
    const top = clamp(heightOf(row) - spanY / 2, 0, height - spanY);
    const left = (x + 0.5 - PAD) * stepX - slant * (heightOf(row) - centreY) - spanX / 2;
    const column = (at: number) => meanBetween((y) => data[(y * width + at) * 4 + 1], height, top, top + spanY);
    return meanBetween(column, width, left, left + spanX);
  };
  const margin = PAD - Math.floor(Math.min((Math.abs(slant) * stepY * 8) / stepX, 6));
  const shares = list(across, (x) =>
    list(ROWS, (row) => {
      if (x < margin || x >= across - margin || heightOf(row) < 0 || heightOf(row) > height) return [];
      const [right, down] = [ink(x + 1, row) - ink(x - 1, row), ink(x, row + 1) - ink(x, row - 1)];
      const least = roundToEven(38 * Math.hypot(right, down));
      const along = (cosine, at) => roundToEven(right) * cosine + roundToEven(down) * COSINES[(at + 6) % 8];
      return COSINES.map((cosine, at) => Math.max(0, along(cosine, at) - least) >> 2);
    }),
  );
  const blur = (valueAt) => BLUR.reduce((sum, weight, at) => sum + weight * (valueAt(at - 2) ?? 0), 0) >> 4;
  const blurred = (x, row, direction) =>
    blur((aside) => blur((below) => shares[x + aside]?.[row + below]?.[direction]));
  return list(across, (x) => list(ROWS, (row) => list(DIRECTIONS, (at) => blurred(x, row, at)))).flat(2);
}

// Steps that are powers of two, and places in quarters, leave floating point nothing to round.
test.each(list(12, (seed) => seed))('the strip of edge directions equals a plain one, with seed %i', (seed) => {
  const random = new Random(seed);
  const image = noise({ width: random.integer(1, 30), height: random.integer(4, 40) }, seed);
  const pose = {
    boxHeight: image.height,
    growsWithBox: false,
    digitHeight: random.pick([8, 16, 32]),
    drop: random.integer(-12, 12) / 4,
    aspect: random.pick([0.5, 1, 2]),
    slant: random.pick([0, 0, 0.25, -0.5]),
  };
  const strip = new Strip();
  strip.prepare(noise({ width: 90, height: 40 }, 0), pose, GREEN_INK);
  expect(strip.prepare(image, pose, GREEN_INK)).toBe(true);
  const plain = plainFeatures(image, strip, pose.slant);
  expect(Math.max(...plain)).toBeGreaterThan(0);
  expect(plain.filter((value, at) => value !== strip.features[at])).toEqual([]);
});

test('the scan skips only places that could not reach any floor', () => {
  const style = { ...PLAIN, clutter: 0.1 };
  const { pose, ink, glyphs, leastContrast } = teachFont(samplesOf(numbersOf(30), style)).font.groups[0].looks[0];
  const strip = new Strip();
  let skipped = 0;
  for (let seed = 0; seed < 10; seed++) {
    strip.prepare(drawBox(String(seed * 7), style, new Random(seed)), pose, ink);
    strip.scan(new GlyphSet(glyphs, leastContrast), 0);
    for (const [index, { floor }] of glyphs.entries()) {
      for (let x = PAD; x < strip.width - PAD; x++) {
        const fit = strip.correlate(index, x, 0);
        if (fit <= 0 || strip.scores[index * LINE + x] > 0) continue;
        skipped++;
        expect(fit * Math.min(1, strip.climb(index, x, 0, 0).contrast / leastContrast)).toBeLessThan(floor);
      }
    }
  }
  expect(skipped).toBeGreaterThan(100);
});
