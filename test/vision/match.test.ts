import { describe, expect, test } from 'vitest';
import { growRect, type Point, wholeOf } from '../../src/core/geometry.ts';
import { copyPixels, cropImage, type Image } from '../../src/core/image.ts';
import { Random } from '../../src/core/random.ts';
import { resizeImage } from '../../src/core/resample.ts';
import { match, matchAll, Template } from '../../src/vision/match/index.ts';
import { kernel } from '../../src/vision/match/kernel.ts';
import {
  controlOf,
  draw,
  jpeg,
  OTHER_CONTROL,
  paintClutter,
  resampled,
  SAME_CONTROL,
  scene,
  shaded,
} from '../support/match-scenes.ts';

const SEEDS = Array.from({ length: 100 }, (_, seed) => seed);
/** How many of the 100 are found, where it is not all: in the rest, the change is taken for a different detail. */
const LEAST_FOUND = { 'moved by 0.4 px': 98, 'heavier anti-aliasing': 97 };

const clutter = (width = 640, height = 360) =>
  draw(width, height, (context) => paintClutter(context, new Random(5), 200));
const plain = (width: number, height: number, fillStyle: string) =>
  draw(width, height, (context) => Object.assign(context, { fillStyle }).fillRect(0, 0, width, height));

function pasted(background: Image, ...parts: [Image, Point][]) {
  const image = { ...background, data: background.data.slice() };
  for (const [part, at] of parts) copyPixels(part, wholeOf(part), image, at);
  return image;
}

const control = controlOf(3);
const button = new Template(control.image);
const otherWord = cropImage(scene(3, { word: 2 }), control.region);
const greyed = cropImage(scene(3, { filter: 'grayscale(1)' }), control.region);

describe('by default', () => {
  const controls = SEEDS.map(controlOf).map(({ region, image }) => ({ region, template: new Template(image) }));

  test.each(Object.entries(SAME_CONTROL))('accepts a control that is %s', async (name, change) => {
    const missed = [];
    for (const [seed, { region, template }] of controls.entries()) {
      const result = match(template, await change(seed));
      const offPx = Math.max(Math.abs(result.region.x - region.x), Math.abs(result.region.y - region.y));
      if (!result.found || offPx > 1) missed.push({ seed, ...result });
    }
    expect(SEEDS.length - missed.length, JSON.stringify(missed)).toBeGreaterThanOrEqual(
      LEAST_FOUND[name] ?? SEEDS.length,
    );
    expect(
      missed.filter(({ found }) => found),
      'found in a wrong place',
    ).toEqual([]);
  });

  test.each(Object.entries(OTHER_CONTROL))('refuses a control with: %s', async (_, change) => {
    const accepted = [];
    for (const [seed, { template }] of controls.entries()) {
      if (match(template, await change(seed)).found) accepted.push(seed);
    }
    expect(accepted).toEqual([]);
  });

  test('one small caption decides a whole screen, even after resampling and JPEG', async () => {
    const [screen, other] = [control.image, otherWord].map((part) =>
      pasted(clutter(1280, 720), [part, { x: 700, y: 400 }]),
    );
    const template = new Template(screen);
    expect(match(template, await jpeg(resampled(screen, 2 / 3), 75)).found).toBe(true);
    const miss = match(template, await jpeg(resampled(other, 2 / 3), 75));
    expect(miss).toMatchObject({ found: false, reason: expect.stringMatching(/detail differs near [78]\d\d,4\d\d/) });
  });

  test('a noisy real button wins over dimmed and greyed copies that correlate better', async () => {
    const decoys = Array.from({ length: 20 }, (_, index): [Image, Point] => [
      index % 2 ? greyed : shaded(control.image, 0.6),
      { x: (index % 4) * 280, y: Math.floor(index / 4) * 80 },
    ]);
    const image = pasted(clutter(1280, 720), ...decoys, [await jpeg(control.image, 40), { x: 333, y: 555 }]);
    expect(match(button, image, { confirm: false }).region.y).toBeLessThan(400);
    expect(match(button, image)).toMatchObject({ found: true, region: { x: 333, y: 555 } });
  });

  test('a miss gives the best place, its score and the reason', () => {
    const miss = match(button, shaded(scene(3), 0.5));
    expect(miss).toMatchObject({
      found: false,
      region: control.region,
      reason: 'it is darker than the template; { anyLight: true } would accept it',
    });
    expect(miss.score).toBeGreaterThan(0.99);
  });
});

describe('awkward templates', () => {
  test.each([
    [0, 0],
    [1, 0],
    [0, 1],
    [1, 1],
  ])('in the corner %i,%i of an odd-sized image', (right, bottom) => {
    const at = { x: right * (701 - button.width), y: bottom * (403 - button.height) };
    expect(match(button, pasted(clutter(701, 403), [control.image, at]))).toMatchObject({ score: 1, region: at });
  });

  test('a flat colour is found on a background of the same grey', () => {
    const red = plain(30, 20, '#f00');
    const image = pasted(plain(400, 300, '#4c4c4c'), [red, { x: 201, y: 77 }]);
    expect(match(new Template(red), image)).toMatchObject({ found: true, score: 1, region: { x: 201, y: 77 } });
    expect(match(new Template(plain(30, 20, '#00f')), image).found).toBe(false);
  });

  test('a pattern that has no contrast in grey is found by its colours', () => {
    const flag = pasted(plain(40, 40, '#f00'), [plain(20, 20, '#008200'), { x: 5, y: 9 }]);
    const image = pasted(plain(400, 300, '#f00'), [flag, { x: 99, y: 50 }]);
    expect(match(new Template(flag), image)).toMatchObject({ found: true, region: { x: 99, y: 50 } });
  });

  test('black frames and single pixels give finite answers', () => {
    const black = plain(400, 200, '#000');
    expect(match(button, black)).toMatchObject({ found: false, score: 0 });
    expect(match(new Template(plain(20, 20, '#000')), black)).toMatchObject({ found: true, score: 1 });
    expect(match(new Template(plain(1, 1, '#fff')), black)).toMatchObject({ found: false, score: 0 });
    expect(match(new Template(plain(1, 1, '#fff')), plain(1, 1, '#fff')).found).toBe(true);
  });

  test('a thin ring ignores what is inside it', () => {
    const paintRing = (context, x: number, y: number) =>
      Object.assign(context, { strokeStyle: '#fe0' }).strokeRect(x + 0.5, y + 0.5, 59, 39);
    const ring = new Template(draw(60, 40, (context) => paintRing(context, 0, 0)));
    const image = draw(320, 200, (context) => {
      paintClutter(context, new Random(1), 60);
      paintRing(context, 131, 83);
    });
    expect(match(ring, image)).toMatchObject({ found: true, region: { x: 131, y: 83 } });
    expect(match(ring, clutter(320, 200)).found).toBe(false);
  });

  test('a large checkerboard, which vanishes at every coarser level, is found', () => {
    const board = plain(200, 200, '#000');
    for (let at = 0; at < 200 * 200; at++) board.data.fill(((at + Math.floor(at / 200)) % 2) * 255, at * 4, at * 4 + 3);
    const image = pasted(clutter(260, 240), [board, { x: 31, y: 18 }]);
    expect(match(new Template(board), image)).toMatchObject({ found: true, score: 1, region: { x: 31, y: 18 } });
  });

  test('one that is too large is a miss with both sizes, and one with no opaque pixel is an error', () => {
    expect(match(new Template(clutter()), plain(64, 48, '#000')).reason).toMatch(/640x360.*64x48/);
    expect(() => new Template(plain(8, 8, '#0008'))).toThrow(/no fully opaque pixel/);
  });
});

describe('options', () => {
  const places = [
    { x: 10, y: 20 },
    { x: 333, y: 21 },
    { x: 101, y: 250 },
  ];
  const three = pasted(
    clutter(),
    [greyed, { x: 200, y: 130 }],
    ...places.map((at): [Image, Point] => [control.image, at]),
  );

  test('matchAll gives each match once', () => {
    expect(matchAll(button, three)).toMatchObject(places.map((region) => ({ found: true, region })));
    expect(matchAll(button, three, { confirm: false })).toHaveLength(4);
    expect(matchAll(button, clutter())).toEqual([]);
  });

  test('matchAll does not tire of a large grid', () => {
    const icon = cropImage(control.image, { x: 8, y: 4, width: 28, height: 28 });
    const grid = Array.from({ length: 600 }, (_, at): [Image, Point] => [
      icon,
      { x: (at % 30) * 33, y: Math.floor(at / 30) * 31 },
    ]);
    expect(matchAll(new Template(icon), pasted(plain(1000, 630, '#888'), ...grid))).toHaveLength(600);
  });

  test('a region limits the search, and may reach outside the image', () => {
    expect(match(button, three, { region: { x: -50.5, y: 200, width: 900, height: 900 } }).region).toMatchObject(
      places[2],
    );
    expect(match(button, three, { region: { x: 700, y: 0, width: 50, height: 50 } }).reason).toMatch(/outside/);
  });

  test('near is tried first, and a wrong one costs nothing but time', () => {
    for (const at of places)
      expect(match(button, three, { near: { x: at.x + 3, y: at.y - 2 } }).region).toMatchObject(at);
    expect(match(button, three, { near: { x: 5000, y: 130 } }).found).toBe(true);
    expect(match(button, three, { near: { x: 19, y: 20 }, confirm: false, threshold: 0.3 }).score).toBe(1);
  });

  test.each([0.77, 1, 1.31])('a scale of %f is found from a list and from a range', (scale) => {
    const image = resizeImage(scene(3), { width: Math.round(360 * scale), height: Math.round(200 * scale) });
    expect(match(button, image, { scales: [0.5, scale, 4] })).toMatchObject({ found: true, scale });
    const result = match(button, image, { scales: { from: 0.6, to: 1.5 } });
    expect(result.found).toBe(true);
    expect(result.scale).toBeCloseTo(scale, 1);
    expect(match(new Template(otherWord), image, { scales: { from: 0.6, to: 1.5 } }).found).toBe(false);
  });

  test('anyLight accepts dusk, and with confirm still refuses another word', () => {
    const dusk = (word: number) => shaded(scene(3, { word }), 0.4, 12);
    expect(match(button, dusk(0), { anyLight: true })).toMatchObject({ found: true, region: control.region });
    expect(match(button, dusk(0), { anyLight: true, confirm: true }).found).toBe(true);
    expect(match(button, dusk(2), { anyLight: true, confirm: true }).found).toBe(false);
    expect(match(button, clutter(), { anyLight: true }).found).toBe(false);
  });

  test('tolerance and threshold move the limits', () => {
    expect(match(button, shaded(scene(3), 0.75), { tolerance: 3 }).found).toBe(true);
    expect(match(button, resampled(scene(3), 0.6), { threshold: 0.999 }).reason).toMatch(/threshold of 0.999/);
    expect(match(button, scene(3), { threshold: 1 }).found).toBe(true);
  });

  test.each([
    { threshold: 2 },
    { tolerance: 0 },
    { scales: [] },
    { scales: [Number.NaN] },
    { scales: { from: 2, to: 1 } },
  ])('%j is an error', (options) => expect(() => match(button, three, options)).toThrow(RangeError));
});

test('answers do not depend on what was searched before', () => {
  const image = resampled(scene(3), 0.7);
  const first = match(button, image);
  for (let seed = 0; seed < 6; seed++) match(new Template(controlOf(seed).image), clutter(500 + seed * 37, 300));
  const again = { ...image };
  match(button, again, { region: { ...control.region, x: control.region.x + 40 } });
  expect(match(button, again)).toEqual(first);
});

test('the kernel takes no more memory as frames go by', () => {
  const image = scene(3);
  const run = (calls: number) => {
    for (let call = 0; call < calls; call++)
      match(button, { ...image }, { region: growRect(control.region, call % 3) });
    return kernel().memory.buffer.byteLength;
  };
  const early = run(20);
  expect(run(3000)).toBe(early);
});
