import { expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { colourGrid, gridDistance } from '../../src/vision/colour/colour.ts';
import { loadKernel } from '../../src/vision/wasm.ts';
import { noise } from '../support/footage.ts';

const SEEDS = [1, 2, 3, 4, 5, 6];
const [SOURCE, FIELD, POINTS, LIST, PLANE] = [0x10000, 0x20000, 0x40000, 0x50000, 0x2000];
const list = <Item>(length: number, at: (index: number) => Item) => Array.from({ length }, (_, index) => at(index));
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

function start(seed: number) {
  const kernel = loadKernel<Record<string, (...args: number[]) => number>>('edges');
  kernel.memory.grow(8);
  const random = new Random(seed);
  const image = noise({ width: random.integer(12, 40), height: random.integer(8, 40) }, seed);
  const bytes = new Uint8Array(kernel.memory.buffer);
  bytes.set(image.data, SOURCE);
  const level = (x: number, y: number, channel: number) => image.data[(y * image.width + x) * 4 + channel];
  return { kernel, random, image, bytes, level, field: new Int16Array(kernel.memory.buffer, FIELD) };
}

test.each(SEEDS)('halving equals plain means, with seed %i', (seed) => {
  const { kernel, image, bytes, level } = start(seed);
  kernel.halve(SOURCE, image.width, image.height, FIELD);
  const mean = (a: number, b: number) => (a + b + 1) >> 1;
  const down = (x: number, y: number, channel: number) => mean(level(x, 2 * y, channel), level(x, 2 * y + 1, channel));
  const plain = list(image.height >> 1, (y) =>
    list(image.width >> 1, (x) => list(4, (channel) => mean(down(2 * x, y, channel), down(2 * x + 1, y, channel)))),
  ).flat(2);
  expect([...bytes.subarray(FIELD, FIELD + plain.length)]).toEqual(plain);
});

test.each(SEEDS)('the field of edges equals a plain Sobel, with seed %i', (seed) => {
  const { kernel, image, level, field } = start(seed);
  const fullStrength = 150 * seed;
  kernel.measure(SOURCE, image.width, image.height, FIELD, PLANE, fullStrength);
  for (let y = 1; y < image.height - 1; y++) {
    for (let x = 1; x < image.width - 1; x++) {
      const sobel = (change: (side: number) => number) => change(-1) + 2 * change(0) + change(1);
      const slopes = [
        ...list(3, (channel) => sobel((side) => level(x + 1, y + side, channel) - level(x - 1, y + side, channel))),
        ...list(3, (channel) => sobel((side) => level(x + side, y + 1, channel) - level(x + side, y - 1, channel))),
      ];
      const length = Math.fround(Math.sqrt(sum(slopes.map((slope) => slope * slope))));
      const scale = Math.fround(127 / Math.max(length, fullStrength));
      expect(list(6, (plane) => field[(plane * PLANE) / 2 + y * image.width + x])).toEqual(
        slopes.map((slope) => Math.fround(slope * scale) | 0),
      );
    }
  }
});

test.each(SEEDS)('a row scan lists what plain voting does, with seed %i', (seed) => {
  const { kernel, random, field } = start(seed);
  const [places, pace, patience] = [random.integer(200, 300), 1, 30];
  const slope = () => random.integer(-50, 50);
  field.set(list(3 * PLANE, slope));
  const points = list(12, () => ({ offset: random.integer(0, 500), slopes: list(6, slope) }));
  const packed = points.flatMap(({ offset, slopes }) => [2 * offset, 0, ...slopes]);
  new Int16Array(kernel.memory.buffer, POINTS).set(packed);
  const plain = list(places, (x) => {
    let total = 0;
    for (const [index, { offset, slopes }] of points.entries()) {
      total += sum(slopes.map((weight, plane) => weight * field[(plane * PLANE) / 2 + x + offset])) >> 7;
      if (total < pace * (index + 1) - patience) return [];
    }
    return total > pace * points.length ? [x, total] : [];
  }).flat();
  const count = kernel.scanRow(FIELD, PLANE, places, POINTS, points.length, pace, patience, LIST);
  expect(count).toBeGreaterThan(10);
  expect([...new Int32Array(kernel.memory.buffer, LIST, 2 * count)]).toEqual(plain);
});

test.each(SEEDS)('a colour grid holds the plain mean of each cell, with seed %i', (seed) => {
  const images = [seed, seed + 10].map((each) => noise({ width: 4 * seed, height: 3 * seed }, each));
  const [first, second] = images.map(({ data, width }) =>
    list(36, (at) => {
      const [left, top] = [(Math.floor(at / 3) % 4) * seed, Math.floor(at / 12) * seed];
      const levels = list(seed, (y) => list(seed, (x) => data[((top + y) * width + left + x) * 4 + (at % 3)])).flat();
      return Math.floor(sum(levels) / levels.length);
    }),
  );
  const [a, b] = images.map(colourGrid);
  expect([...Buffer.from(a, 'base64')]).toEqual(first);
  expect(gridDistance(a, b)).toBe(Math.round(sum(first.map((level, at) => Math.abs(level - second[at]))) / 36));
});
