import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { WordReader } from '../../src/api/words.ts';
import { PatchFrame } from '../../src/core/frame.ts';
import { centreOf, contains, growRect, wholeOf } from '../../src/core/geometry.ts';
import { createImage } from '../../src/core/image.ts';
import { fitFrame } from '../../src/core/resample.ts';
import { readImage, writePng } from '../../src/vision/image-file.ts';
import { spansOf } from '../../src/vision/text/find.ts';
import { TextModels, withTextModels } from '../../src/vision/text/models.ts';
import { bot, ROOT, scratch } from '../support/cli.ts';
import { errandsToy } from '../support/errands.ts';
import { DISABLED, drawMenu, box as panel, words } from '../support/menus.ts';
import { face } from '../support/number-boxes.ts';
import { drawWordScreen, WORDS, withButton } from '../support/word-screens.ts';

const models = new TextModels();
afterAll(() => models.close());
const screen = drawWordScreen(face('barlow', 600), 7);
const frame = PatchFrame.of(screen.image);
const isIn = (box, region) => contains(growRect(box, 1), { ...centreOf(region), width: 0, height: 0 });

test.each([
  ['Press START now', 'start', 1],
  ['Restart', 'start', 0],
  ['Daily offer, daily OFFER!', 'Daily Offer', 2],
  ['Leve1 5', 'level', 1],
  ['Gold 1,200', '200', 0],
  ['Gold 1,200', '1,200', 1],
  ['Gold200', '200', 1],
  ['x200', '200', 0],
  ['10', 'lo', 0],
  ['light fre', 'light fire', 1],
  ['10 ft', 'fit', 0],
  ['Bébé', 'bebe', 1],
  ['领取每日奖励', '每日', 1],
])('"%s" holds "%s" %i times', (text, phrase, count) => {
  const letters = [...text]
    .map((char, x) => ({ char, x, chance: 1, gap: 0, isAfterSpace: text[x - 1] === ' ' }))
    .filter(({ char }) => char !== ' ');
  expect(spansOf(letters, phrase)).toHaveLength(count);
});

describe('on a screen', { timeout: 120_000 }, () => {
  const reader = new WordReader(models, true);

  test('each word is found in its place, and no other word is', async () => {
    const found = [];
    for (const word of WORDS) {
      const { value, region } = await reader.find(frame, word.toUpperCase());
      if (value !== null) found.push([word, screen.words.some((one) => one.word === word && isIn(one.box, region))]);
    }
    expect(found.sort()).toEqual(screen.words.map(({ word }) => [word, true]).sort());
  });

  test('a miss lists what was read, and a region keeps the search inside it', async () => {
    const [first, second] = screen.lines;
    const region = growRect(
      Object.fromEntries(Object.entries(first.box).map(([key, side]) => [key, Math.round(side)])),
      12,
    );
    expect(isIn(first.box, (await reader.find(frame, first.text, region)).region)).toBe(true);
    expect(await reader.find(frame, second.text, region)).toMatchObject({
      value: null,
      reason: `"${second.text}" is not there: it reads "${first.text}"`,
    });
  });

  test("boxes are in the bot's pixels when the capture is finer", async () => {
    const { word, box } = screen.words[0];
    const { region } = await reader.find(fitFrame(frame, { width: 480, height: 272 }), word);
    expect(isIn(box, { x: region.x * 2, y: region.y * 2, width: region.width * 2, height: region.height * 2 })).toBe(
      true,
    );
  });

  test('a search that reuses earlier answers equals a fresh one, wherever it started', async () => {
    const toy = await errandsToy({ seed: 2, popUpEvery: 1500 });
    const busy = withButton(screen.image, 'Collect', { x: 400, y: 250 });
    const frames = [screen.image, busy, ...[1000, 1100, 1550, 2400, 1000].map(toy.show)].map((one) =>
      PatchFrame.of(one),
    );
    const [late, fresh] = [new WordReader(models, true), new WordReader(models, false)];
    for (const [at, one] of frames.entries()) {
      if (at === 0) await reader.lines(one);
      else expect(await reader.lines(one)).toEqual(await fresh.lines(one));
      if (at > 3) expect(await late.findAll(one, 'Start')).toEqual(await reader.findAll(one, 'Start'));
    }
  });

  test('another thread gives the same bits', async () => {
    const line = (some: TextModels) => some.characters(frame.crop({ x: 0, y: 0, width: 320, height: 90 }));
    expect(await withTextModels(line)).toEqual(await line(models));
  });

  test('a blank or tiny picture has no text', async () => {
    for (const side of [1, 64]) {
      const blank = PatchFrame.of(createImage({ width: side, height: side }));
      expect([(await reader.read(blank, wholeOf(blank.size))).value, await reader.lines(blank)]).toEqual([null, []]);
    }
  });

  test('Chinese is read and found', async () => {
    const menu = PatchFrame.of(await readImage(join(ROOT, 'test/fixtures/chinese-menu.png')));
    expect((await reader.lines(menu)).map(({ value }) => value.replace(' ', ''))).toEqual([
      '开始游戏',
      '领取每日奖励',
      '金币12.5万',
    ]);
    expect(isIn({ x: 224, y: 70, width: 52, height: 30 }, (await reader.find(menu, '奖励')).region)).toBe(true);
  });

  test('closing ends work in hand', async () => {
    const own = new TextModels();
    await own.warmUp();
    const work = expect(own.boxes(createImage({ width: 3000, height: 3000 }), 1)).rejects.toThrow(
      /worker ended before its task did/,
    );
    await new Promise((resolve) => setTimeout(resolve, 100));
    await own.close();
    await work;
  });

  test('bot read needs no font, and finds words', async () => {
    const cwd = scratch();
    const { text, box } = screen.lines[0];
    const crop = {
      x: Math.round(box.x) - 10,
      y: Math.round(box.y) - 8,
      width: Math.round(box.width) + 20,
      height: box.height + 16,
    };
    await Promise.all([
      writePng(join(cwd, 'line.png'), frame.crop(crop)),
      writePng(join(cwd, 'screen.png'), screen.image),
      writePng(
        join(cwd, 'grey.png'),
        drawMenu(panel(0, 0, 640, 400, DISABLED.ground), words(text, 320, 200, DISABLED)),
      ),
    ]);
    expect(JSON.parse((await bot(['read', 'line.png', '--json'], { cwd })).stdout)).toEqual([
      { file: 'line.png', value: text, score: expect.any(Number) },
    ]);
    const found = await bot(['read', 'screen.png', 'grey.png', '--find', text, '--json'], { cwd });
    const [{ region, target }, grey] = JSON.parse(found.stdout);
    expect([isIn(box, region), target]).toEqual([true, region]);
    expect(grey).toMatchObject({ value: text, target: null, notATarget: expect.stringContaining('disabled') });
  });
});
