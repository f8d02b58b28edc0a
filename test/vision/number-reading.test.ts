import { afterAll, describe, expect, test, vi } from 'vitest';
import { WordReader } from '../../src/api/words.ts';
import { PatchFrame } from '../../src/core/frame.ts';
import { wholeOf } from '../../src/core/geometry.ts';
import { cropImage, type Image } from '../../src/core/image.ts';
import { TextModels } from '../../src/vision/text/models.ts';
import { guessNumber } from '../../src/vision/text/number-guess.ts';
import { face } from '../support/number-boxes.ts';
import { drawNumber, icon, type Print, panel, sprite, type Trouble } from '../support/troubled-numbers.ts';

const PRINT: Print = { font: face('roboto-mono', 500), sizePx: 24, ink: '#fff', ground: '#1d3b6e' };
const real = new TextModels();
afterAll(() => real.close());

const read = (image: Image, models = real, suffixes?) =>
  new WordReader(models, false).number(PatchFrame.of(image), wholeOf(image), suffixes);

/** A recogniser that is sure of `text` in every look, whatever is drawn. */
const sureOf = (text: string) =>
  ({
    boxes: async () => [],
    characters: async ({ width, height }: Image) =>
      [...text].map((char, at) => {
        const x = width / 2 + ((at - (text.length - 1) / 2) * (width - height / 2)) / text.length;
        return { char, x, chance: 1, spaceBefore: 0, gap: 0 };
      }),
  }) as unknown as TextModels;

test('a plain number costs one look, and a blank box none', async () => {
  const [looks, searches] = [vi.spyOn(real, 'characters'), vi.spyOn(real, 'boxes')];
  expect((await read(drawNumber('2517', PRINT))).value).toBe(2517);
  expect((await read(drawNumber('', PRINT))).value).toBeNull();
  expect([looks.mock.calls.length, searches.mock.calls.length]).toEqual([1, 0]);
  vi.restoreAllMocks();
});

test.each<[string, number, Trouble?]>([
  ['0', 0],
  ['-42', -42],
  ['$1,100', 1100],
  ['12.4K', 12_400],
  ['3:07', 187],
  ['45/120', 45],
  ['Gold: 782', 782],
  ['96 coins', 96],
  ['540', 540, icon('coin', 'before', '#fff')],
  ['540', 540, icon('person', 'after', '#fff', 1.15, 0.5)],
])('%s is %d (%#)', async (text, value, trouble) => {
  const print = { ...PRINT, font: face('barlow', 500) };
  expect(await read(drawNumber(text, print, trouble))).toMatchObject({ value });
});

test.each<[string, string, Trouble?]>([
  ['a word that multiplies', '1.5 million'],
  ['a point that may part thousands', '1.420'],
  ['a panel over its start', '8216', panel('left', 0.5, '#c33')],
  ['a panel over its end', '8216', panel('right', 0.4, '#888')],
  ['a panel over its foot', '7417', panel('foot', 0.3, '#333')],
  ['a sprite over its last digit', '8216', sprite(0.95, '#fc0')],
])('a number with %s is unread, and the reason gives the cure', async (_, text, trouble) => {
  expect(await read(drawNumber(text, PRINT, trouble))).toMatchObject({
    value: null,
    reason: expect.stringContaining('bot teach --auto'),
  });
});

test('a number that runs out of its box is unread', async () => {
  const image = drawNumber('8216', PRINT);
  const cut = cropImage(image, { ...wholeOf(image), width: Math.round(0.65 * image.width) });
  expect((await read(cut)).value).toBeNull();
});

test('an unknown suffix is never dropped, and can be given', async () => {
  const image = drawNumber('12.4aa', PRINT);
  expect(await read(image)).toMatchObject({ value: null, reason: expect.stringMatching(/12.4aa.*suffixes/) });
  expect((await read(image, real, { aa: 1e15 })).value).toBe(1.24e16);
});

describe('the ink overrules a recogniser that is sure', () => {
  test('and lets it be where it is right', async () => {
    expect((await read(drawNumber('2400', PRINT), sureOf('2400'))).value).toBe(2400);
  });

  test.each<[string, string, string, Trouble?]>([
    ['an icon before as a digit', '240', '0240', icon('ring', 'before', '#fff')],
    ['an icon after as a digit', '240', '2400', icon('ring', 'after', '#f0a020', 1)],
    ['a zero too few', '2400', '240'],
    ['a zero too many', '240', '2400'],
    ['no suffix', '24K', '24'],
    ['no point', '2.4', '24'],
    ['no minus', '-240', '240'],
    ['a B as an 8', '2.4B', '2.48'],
  ])('of %s', async (_, drawn, said, trouble) => {
    expect(await read(drawNumber(drawn, PRINT, trouble), sureOf(said))).toMatchObject({
      value: null,
      reason: expect.stringContaining(`it may be ${said}, but`),
    });
  });

  test('of a 1 as a 7', async () => {
    expect((await read(drawNumber('15', { ...PRINT, font: face('barlow', 500) }), sureOf('75'))).value).toBeNull();
  });

  test('of a comma as a point', async () => {
    expect((await read(drawNumber('1,100', PRINT), sureOf('1.100'))).value).toBe(1100);
  });

  test('of a lost zero, when it labels crops for teaching', async () => {
    expect(await guessNumber(sureOf('240'), drawNumber('2400', PRINT))).toMatchObject({ isAgreed: false });
  });
});
