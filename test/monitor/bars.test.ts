import { join } from 'node:path';
import { expect, it } from 'vitest';
import { createRenderer, SiegeGame } from '../../src/arena/index.ts';
import { wholeOf } from '../../src/core/geometry.ts';
import { copyPixels, createImage } from '../../src/core/image.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { inspectImage } from '../../src/tools/inspect/inspect.ts';
import { ROOT } from '../support/cli.ts';

const { bot } = await loadBot(join(ROOT, 'templates/monitor'));
const menu = (await createRenderer(new SiegeGame({ seed: 3 }))).frame(1000);

async function screenIn(picture, width: number, height: number, x: number, y: number, level = 0) {
  const image = createImage({ width, height });
  image.data.set(image.data.map((_, at) => (at % 4 === 3 ? 255 : level)));
  copyPixels(picture, wholeOf(picture), image, { x, y });
  return (await inspectImage(bot, image)).details.screen;
}

it.each([
  ['beside it', 1720, 720, 220, 0, 0],
  ['above and below', 1280, 960, 0, 120, 0],
  ['of video black', 1280, 960, 0, 120, 16],
  ['all round', 1600, 900, 160, 90, 0],
  ['on two sides only', 1600, 900, 0, 0, 0],
])('a screen is named inside black bars %s', async (_, width, height, x, y, level) => {
  expect(await screenIn(menu, width, height, x, y, level)).toMatchObject({
    value: 'main_menu',
    detail: { insideBars: { x, y, width: 1280, height: 720 } },
  });
});

it('an unknown screen names its bars, or its other shape', async () => {
  const grey = { ...menu, data: menu.data.map(() => 120) };
  expect((await screenIn(grey, 1280, 960, 0, 120)).reason).toContain('inside the black bars, in 1280x720 at 0,120');
  expect((await screenIn(menu, 1280, 960, 0, 120, 200)).reason).toContain(
    "1280x960, which was stretched to the profile's 1280x720",
  );
});
