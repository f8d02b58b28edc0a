import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LastAnswers } from '../../src/api/last-answers.ts';
import { PatchFrame } from '../../src/core/frame.ts';
import { wholeOf } from '../../src/core/geometry.ts';
import { cropImage, samePixels } from '../../src/core/image.ts';
import { Random } from '../../src/core/random.ts';
import { fitFrame, resizeImage } from '../../src/core/resample.ts';
import { replay } from '../../src/gate/replay.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { packPixels } from '../../src/recording/exact-pixels.ts';
import { FramePainter } from '../../src/recording/frame-painter.ts';
import { pictureOf } from '../../src/recording/known-pictures.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { ROOT } from '../support/cli.ts';
import { grey, noise } from '../support/footage.ts';

test('a picture that comes round again is the same image, whatever came between', () => {
  const random = new Random(1);
  // The two shapes hold the same bytes.
  const shapes = [
    { width: 8, height: 32 },
    { width: 32, height: 8 },
  ];
  for (let turn = 0; turn < 200; turn++) {
    const image = grey(random.pick(shapes), random.integer(0, 5));
    const picture = pictureOf(packPixels(image, wholeOf(image)), image);
    expect(picture).toEqual(image);
    expect(pictureOf(packPixels(image, wholeOf(image)), image)).toBe(picture);
  }
});

test('an answer is given again only for the same key and the same pixels', () => {
  const random = new Random(2);
  const images = [0, 1, 2, 3].map((seed) => noise({ width: 4, height: 4 }, seed));
  const answers = new LastAnswers<string>(true);
  let worked = 0;
  for (let turn = 0; turn < 200; turn++) {
    const [key, image] = [random.pick(['a', 'b']), random.pick(images)];
    const work = () => `${key} ${image.data}`;
    expect(answers.of(key, image, () => `${++worked && work()}`)).toBe(work());
  }
  expect(worked).toBe(8);
});

test('one image scales afresh for each size and region', () => {
  const random = new Random(3);
  const image = noise({ width: 3, height: 3 }, 3);
  for (let turn = 0; turn < 100; turn++) {
    const size = { width: random.integer(4, 7), height: random.integer(4, 7) };
    const region = { x: random.integer(0, 1), y: random.integer(0, 1), width: 3, height: 3 };
    expect(fitFrame(PatchFrame.of(image), size).crop(region)).toEqual(cropImage(resizeImage(image, size), region));
  }
});

test('a replay that reuses answers takes the same steps as one that does not', async () => {
  const stepsWith = async (reuseAnswers: boolean) => {
    const loaded = await loadBot(join(ROOT, 'templates/tables'), { reuseAnswers });
    const steps: string[] = [];
    await replay(openRecording(join(ROOT, 'recordings/tables-check')), loaded.bot, {
      identity: loaded.definition,
      observers: [
        { onStep: ({ readings, effects, state }) => void steps.push(JSON.stringify([readings, effects, state])) },
      ],
    });
    await loaded.close();
    return steps;
  };
  const [fast, plain] = [await stepsWith(true), await stepsWith(false)];
  expect(fast.length).toBeGreaterThan(100);
  expect(fast.findIndex((step, at) => step !== plain[at])).toBe(-1);
});

test('an painter shows what painting each frame afresh does', async () => {
  const random = new Random(4);
  const painter = new FramePainter();
  const frames = [...openRecording(join(ROOT, 'recordings/tables-check')).storedFrames()];
  for (let at = 0; at < frames.length; at += random.integer(1, 30)) {
    const { stored } = frames[at];
    expect(samePixels(await painter.show(stored), await stored.picture())).toBe(true);
  }
  expect(frames.length).toBeGreaterThan(100);
});
