import { expect, test } from 'vitest';
import { lookAlikeCrops } from '../../src/authoring/teach/by-reading.ts';
import type { TeachingFootage } from '../../src/authoring/teach/from-recordings.ts';
import { PatchFrame } from '../../src/core/frame.ts';
import { wholeOf } from '../../src/core/geometry.ts';
import { type Image, samePixels } from '../../src/core/image.ts';
import { Random } from '../../src/core/random.ts';
import { DigitReader, teachFont } from '../../src/vision/digits/index.ts';
import { noise } from '../support/footage.ts';
import { type BoxStyle, drawBox, face } from '../support/number-boxes.ts';

const THIN: BoxStyle = {
  font: face('orbitron', 400),
  heightPx: 11,
  room: 6,
  ink: '#fff',
  background: '#000',
  align: 'right',
};
const draw = (score: number) => drawBox(String(score), THIN, new Random(1));

/** The crops that teaching takes from pictures that each show for some frames, at ten a second. */
function cropsOf(shown: [Image, frames: number][]) {
  const images = shown.flatMap(([image, frames]) => Array<Image>(frames).fill(image));
  const recording = {
    dir: 'rec',
    durationMs: 100 * images.length,
    storedFrames: () =>
      images.map((image, at) => ({ ms: 100 * at, stored: { load: async () => PatchFrame.of(image) } })),
  };
  const fields = [{ name: 'score', group: 'score', region: wholeOf(images[0]) }];
  return lookAlikeCrops({ recordings: [recording], fields, size: images[0] } as unknown as TeachingFootage);
}

test('a score in thin strokes that rests long and climbs in bursts teaches the digits of the bursts too', async () => {
  const rests = [0, 20, 60, 80, 200, 260];
  const scores = [...rests, 40, 120, 140, 160, 180, 230, 240, 310].sort((a, b) => a - b);
  const crops = await cropsOf(scores.map((score) => [draw(score), rests.includes(score) ? 70 : 6]));
  const labelled = crops.map((crop) => ({
    ...crop,
    text: String(scores.find((one) => samePixels(draw(one), crop.image))),
  }));
  const reader = new DigitReader(teachFont(labelled).font);
  expect([100, 340, 400].map((score) => reader.read(draw(score)).value)).toEqual([100, 340, 400]);
});

test('a picture that shows for an instant between two that rest is left out', async () => {
  const crops = await cropsOf([
    [draw(20), 30],
    [noise(draw(0), 1), 1],
    [draw(40), 30],
  ]);
  expect(crops).toHaveLength(2);
});

test('hundreds of brief pictures do not crowd out the few that rest', async () => {
  const resting = [0, 20, 40, 60, 80, 100, 120, 140].map(draw);
  const brief = Array.from({ length: 300 }, (_, at): [Image, number] => [noise(resting[0], at), 1]);
  const crops = await cropsOf([...resting.map((image): [Image, number] => [image, 20]), ...brief]);
  expect(crops.length).toBeLessThanOrEqual(150);
  expect(resting.filter((image) => crops.some((crop) => samePixels(crop.image, image)))).toHaveLength(8);
});
