import { expect, test } from 'vitest';
import { wholeOf } from '../../src/core/geometry.ts';
import { createImage, cropImage, type Image } from '../../src/core/image.ts';
import { Random } from '../../src/core/random.ts';
import { channelValue, GREY, OPPONENTS } from '../../src/vision/match/channels.ts';
import { match, Template } from '../../src/vision/match/index.ts';
import { heapBytes } from '../../src/vision/match/kernel.ts';
import { patternOf } from '../../src/vision/match/levels.ts';
import { Probe } from '../../src/vision/match/probe.ts';
import { planesOf } from '../../src/vision/match/pyramid.ts';
import { stencilOf } from '../../src/vision/match/stencil.ts';
import { jpeg, scene } from '../support/match-scenes.ts';
import { exhaustiveScores, loadOpenCv } from '../support/opencv.ts';

function noise(random: Random, width: number, height: number, { highest = 255, holes = 0 } = {}) {
  const image = createImage({ width, height });
  image.data.set(
    image.data.map((_, at) => (at % 4 < 3 ? random.integer(0, highest) : random.chance(holes) ? 254 : 255)),
  );
  return image;
}

const mean = (values: number[]) => values.reduce((total, value) => total + value, 0) / values.length;

function plainScore(template: Image, image: Image, left: number, top: number, isFlat: boolean) {
  const [wanted, seen]: number[][] = [[], []];
  for (let at = 0; at < template.width * template.height; at++) {
    if (template.data[at * 4 + 3] < 255) continue;
    const [x, y] = [left + (at % template.width), top + Math.floor(at / template.width)];
    wanted.push(channelValue(GREY, template.data, at * 4));
    seen.push(channelValue(GREY, image.data, (y * image.width + x) * 4));
  }
  if (isFlat) return 1 - Math.sqrt(mean(wanted.map((value, at) => (value - seen[at]) ** 2))) / 64;
  const covariance = (a: number[], b: number[]) => mean(a.map((value, at) => value * b[at])) - mean(a) * mean(b);
  return covariance(wanted, seen) / Math.sqrt(covariance(wanted, wanted) * covariance(seen, seen));
}

test.each([GREY, ...OPPONENTS])('the pyramid of %j equals plain halving, in whatever order it is filled', (channel) => {
  const image = noise(new Random(1), 203, 101);
  planesOf(image, channel, { x: 70, y: 40, width: 30, height: 30 });
  let rows = Array.from({ length: 101 }, (_, y) =>
    Array.from({ length: 203 }, (_, x) => channelValue(channel, image.data, (y * 203 + x) * 4)),
  );
  for (const { address, stride } of planesOf(image, channel, wholeOf(image))) {
    expect(
      rows.map((row, y) => [
        ...heapBytes()
          .subarray(address + y * stride)
          .subarray(0, row.length),
      ]),
    ).toEqual(rows);
    const finer = rows;
    const pair = (x: number, y: number) => finer[y][2 * x] + finer[y][2 * x + 1];
    rows = Array.from({ length: finer.length >> 1 }, (_, y) =>
      Array.from({ length: finer[0].length >> 1 }, (_, x) => (pair(x, 2 * y) + pair(x, 2 * y + 1) + 2) >> 2),
    );
  }
});

test.each([{}, { holes: 0.4 }, { highest: 3 }, { highest: 3, holes: 0.4 }])(
  'scores equal plain sums for %j',
  (kind) => {
    for (let seed = 0; seed < 8; seed++) {
      const random = new Random(seed);
      const template = noise(random, random.integer(3, 35), random.integer(3, 12), kind);
      const image = noise(random, random.integer(40, 70), 24);
      const { levels, isFlat } = patternOf(stencilOf(template, GREY), GREY);
      const corners = { x: 1, y: 2, width: image.width - template.width, height: image.height - template.height - 1 };
      const probe = new Probe(levels[0], isFlat, planesOf(image, GREY, wholeOf(image))[0], corners);
      const all = Array.from({ length: corners.width * corners.height }, (_, at) =>
        plainScore(template, image, 1 + (at % corners.width), 2 + Math.floor(at / corners.width), isFlat),
      );
      const peaks = [...probe.peaks(() => -10)];
      expect(peaks[0].score).toBeCloseTo(Math.max(...all), 4);
      for (const peak of peaks) {
        const expected = plainScore(template, image, peak.x, peak.y, isFlat);
        expect(peak.score).toBeCloseTo(expected, 4);
        expect(probe.climb(peak, 0, 0).score).toBeCloseTo(expected, 10);
      }
    }
  },
);

test("the place and the score are exhaustive OpenCV's", async () => {
  const cv = await loadOpenCv();
  for (let seed = 0; seed < 30; seed++) {
    const random = new Random(seed);
    const box = { x: random.integer(0, 200), y: random.integer(0, 100), width: random.integer(40, 160), height: 70 };
    const [patch, image] = [cropImage(scene(seed), box), await jpeg(scene(seed), 50)];
    const { score, region } = match(new Template(patch), image);
    const { best, at } = exhaustiveScores(cv, patch, image);
    expect(score, `seed ${seed}`).toBeCloseTo(at(region), 3);
    expect(score, `seed ${seed}`).toBeCloseTo(best, 3);
  }
});
