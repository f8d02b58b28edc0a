import { describe, expect, test } from 'vitest';
import { centreOf } from '../../src/core/geometry.ts';
import { match, Template } from '../../src/vision/match/index.ts';
import { controlOf, draw, jpeg, scene } from '../support/match-scenes.ts';

const OUTLINES = {
  arrow: [0, 0, 0, 17, 4, 13, 7, 19, 10, 18, 7, 12, 12, 12],
  hand: [0, 0, 3, 0, 3, 7, 11, 8, 11, 16, 9, 20, 1, 20, -4, 12, -3, 10, 0, 12],
};

function withPointer(image, at, shape: keyof typeof OUTLINES, [fillStyle, strokeStyle]: string[]) {
  return draw(image.width, image.height, (context) => {
    const pixels = context.createImageData(image.width, image.height);
    pixels.data.set(image.data);
    context.putImageData(pixels, 0, 0);
    context.translate(Math.round(at.x) + 0.5, Math.round(at.y) - 4.5);
    const corners = OUTLINES[shape];
    for (let corner = 0; corner < corners.length; corner += 2) context.lineTo(corners[corner], corners[corner + 1]);
    context.closePath();
    Object.assign(context, { fillStyle, strokeStyle });
    context.fill();
    context.stroke();
  });
}

const controls = Array.from({ length: 12 }, (_, seed) => ({ seed, ...controlOf(seed) })).filter(
  ({ region }) => region.width * region.height >= 4000,
);

describe.each([
  ['arrow', ['#fff', '#000']],
  ['arrow', ['#000', '#fff']],
  ['hand', ['#fff', '#000']],
] as const)('under an %s in %j', (shape, colours) => {
  const found = async (change: object, pack = async (image) => image) => {
    const seeds = [];
    for (const { seed, region, image } of controls) {
      const screen = await pack(withPointer(scene(seed, change), centreOf(region), shape, [...colours]));
      if (match(new Template(image), screen).found) seeds.push(seed);
    }
    return seeds;
  };

  test('a control is found, as a JPEG too', async () => {
    expect(controls.length).toBeGreaterThan(3);
    expect(await found({})).toEqual(controls.map(({ seed }) => seed));
    expect(await found({}, (image) => jpeg(image, 85))).toEqual(controls.map(({ seed }) => seed));
  });

  test.each([{ filter: 'grayscale(1)' }, { filter: 'brightness(0.6)' }, { word: 2 }])(
    'one with %j is refused',
    async (change) => {
      expect(await found(change)).toEqual([]);
    },
  );
});
