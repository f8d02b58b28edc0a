import { describe, expect, test } from 'vitest';
import type { Point, Size } from '../../src/core/geometry.ts';
import { createImage, cropImage, type Image } from '../../src/core/image.ts';
import { Random } from '../../src/core/random.ts';
import { lumaOf } from '../../src/vision/luma.ts';
import { chooseLandmarks, motionBetween, seek, Tracker, viewShift } from '../../src/vision/motion/index.ts';

type Shade = (x: number, y: number) => number[];

/** Four samples a pixel, so that fractions of a pixel show. */
function paint(size: Size, shade: Shade): Image {
  const image = createImage(size);
  for (let pixel = 0; pixel < size.width * size.height; pixel++) {
    const [x, y] = [pixel % size.width, Math.floor(pixel / size.width)];
    const samples = [0.125, 0.375, 0.625, 0.875].map((part, at) =>
      shade(x + [0.375, 0.875, 0.125, 0.625][at], y + part),
    );
    image.data.set(
      [0, 1, 2, 3].map((at) => samples.reduce((sum, colour) => sum + (colour[at] ?? 255), 0) / 4),
      pixel * 4,
    );
  }
  return image;
}

const waves: Shade = (x, y) =>
  [30, 80, 110].map((level) => level + 9 * Math.sin(y / 2.3 + 2 * Math.sin(x / 9)) + 7 * Math.sin(x / 3.1 + y / 7));
const FLOAT = { width: 28, height: 36 };

/** A quill with a round body, at a corner and scale, over some water. */
const float =
  (corner: Point, scale: number, water: Shade): Shade =>
  (x, y) => {
    const [u, v] = [(x - corner.x) / scale - 14, (y - corner.y) / scale - 23];
    if (u * u + v * v < 100) return v < 0 ? [230, 120, 20] : [240, 240, 220];
    return Math.abs(u) < 2 && v < 0 && v > -20 ? [40, 220, 60] : water(x, y);
  };
const tracker = new Tracker(
  paint(
    FLOAT,
    float({ x: 0, y: 0 }, 1, () => [30, 80, 110]),
  ),
);
const ROI = { width: 80, height: 80 };

describe('frame difference', () => {
  test('luma is (77 R + 150 G + 29 B) >> 8', () => {
    const colours = [
      [255, 0, 0],
      [0, 255, 0],
      [0, 0, 255],
      [255, 255, 255],
    ];
    expect([...lumaOf(paint({ width: 4, height: 1 }, (x) => colours[Math.floor(x)]))]).toEqual([76, 149, 28, 255]);
  });

  test('counts the pixels that reach the threshold, and finds their mean row', () => {
    const rows = (...levels: number[]) =>
      paint({ width: 3, height: 4 }, (_, y) => new Array(3).fill(levels[Math.floor(y)]));
    expect(motionBetween(rows(50, 50, 50, 50), rows(69, 70, 50, 30), 20)).toEqual({ count: 6, centreY: 2 });
    expect(motionBetween(rows(1, 2, 3, 4), rows(1, 2, 3, 4), 1)).toEqual({ count: 0, centreY: null });
    expect(() => motionBetween(rows(1, 2, 3, 4), createImage(ROI), 1)).toThrow('3x4');
  });
});

describe('the tracker', () => {
  const at = { x: 21.3, y: 30.6 };
  const scene = float(at, 1, waves);
  const spray = new Random(1);
  const drops = Array.from({ length: 30 }, () => [spray.between(15, 55), spray.between(30, 70)]);

  test.each<[string, Shade]>([
    ['in the open', scene],
    ['at a third of the light', (x, y) => scene(x, y).map((level) => level / 3)],
    ['on green water', float(at, 1, () => [70, 130, 50])],
    ['under spray', (x, y) => (drops.some(([u, v]) => Math.hypot(x - u, y - v) < 1.5) ? [255, 255, 255] : scene(x, y))],
    ['half sunk', (x, y) => (y > at.y + 21 ? waves(x, y) : scene(x, y))],
  ])('places a float to within a pixel %s', (_, shade) => {
    const { x, y, score } = tracker.locate(paint(ROI, shade), FLOAT, { x: 26, y: 18 });
    expect(Math.hypot(x - at.x, y - at.y)).toBeLessThan(1);
    expect(score).toBeGreaterThan(0.4);
  });

  test('scores empty water low, and a region that is too small 0', () => {
    expect(tracker.locate(paint(ROI, waves), FLOAT, at).score).toBeLessThan(0.25);
    expect(tracker.locate(createImage({ width: 10, height: 80 }), FLOAT, at).score).toBe(0);
  });

  test('follows a cut-out picture', () => {
    const cutOut = new Tracker(
      paint(
        FLOAT,
        float({ x: 0, y: 0 }, 1, () => [0, 0, 0, 0]),
      ),
    );
    expect(cutOut.locate(paint(ROI, scene), FLOAT, { x: 0, y: 0 }).score).toBeGreaterThan(0.75);
  });

  test.each([
    [0.6, 3, 2],
    [1.07, 101, 57],
    [1.9, 147, 81],
  ])('seeks it at a scale of %f, at %i,%i', (scale, x, y) => {
    const [best] = seek(
      tracker,
      paint({ width: 203, height: 151 }, float({ x, y }, scale, waves)),
      [0.57, 0.75, 1, 1.4, 2],
    );
    expect(Math.hypot(best.region.x - x, best.region.y - y)).toBeLessThan(2.5);
    expect(Math.abs(best.scale / scale - 1)).toBeLessThan(0.06);
  });

  test('finds nothing likely in empty water, or in a view that is smaller than the float', () => {
    expect(
      seek(tracker, paint({ width: 203, height: 151 }, waves), [0.75, 1, 2]).filter(({ score }) => score > 0.45),
    ).toEqual([]);
    expect(seek(tracker, createImage({ width: 3, height: 2 }), [1, 2])).toEqual([]);
  });
});

describe('the view', () => {
  const size = { width: 260, height: 160 };
  const rocks: Shade = (x, y) => new Array(3).fill(new Random(Math.floor(x / 7), Math.floor(y / 6)).integer(40, 200));
  const before = paint(size, rocks);
  const squares = chooseLandmarks(before, { x: 120, y: 70, width: 10, height: 10 }, 48);
  const shiftTo = (shade: Shade, objectMove: Point) => {
    const after = paint(size, shade);
    return viewShift(
      squares.map((square) => [cropImage(before, square), cropImage(after, square)]),
      objectMove,
    );
  };

  test('has not moved when only the object has', () => {
    expect(squares.length).toBeGreaterThanOrEqual(4);
    expect(shiftTo(rocks, { x: 0, y: 9 })).toBeNull();
  });

  test('has not moved when one landmark follows the object, as a line tied to it does', () => {
    const pulled = paint(size, (x, y) => rocks(x, y - 3));
    const pairs = squares.map((square, at): [Image, Image] => [
      cropImage(before, square),
      cropImage(at === 0 ? pulled : before, square),
    ]);
    expect(viewShift(pairs.slice(0, 1), { x: 0, y: 3 })).toEqual({ x: 0, y: 3 });
    expect(viewShift(pairs, { x: 0, y: 3 })).toBeNull();
  });

  test('is measured apart from an object that falls during a shake', () => {
    const shift = shiftTo((x, y) => rocks(x - 3, y + 6.5), { x: 3, y: 4 });
    expect([shift?.x, shift?.y]).toEqual([expect.closeTo(3, 0), expect.closeTo(-6.5, 0)]);
  });

  test('has not moved when one landmark has, by itself', () => {
    expect(shiftTo((x, y) => (x < 80 && y < 75 ? rocks(x, y - 4) : rocks(x, y)), { x: 0, y: 9 })).toBeNull();
  });
});
