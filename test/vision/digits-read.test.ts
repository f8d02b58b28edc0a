import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { createImage } from '../../src/core/image.ts';
import { Random } from '../../src/core/random.ts';
import { resizeImage } from '../../src/core/resample.ts';
import { cleanNumberText, DigitReader, type Font, numberValue, teachFont } from '../../src/vision/digits/index.ts';
import {
  CELL_ROWS,
  COLUMN_VALUES,
  DIRECTIONS,
  GlyphSet,
  LINE,
  PAD,
  ROWS,
  Strip,
} from '../../src/vision/digits/strip.ts';
import { type BoxStyle, drawBox, face, type Mishap, numbersOf, PLAIN, samplesOf } from '../support/number-boxes.ts';
import { loadOpenCv } from '../support/opencv.ts';

const STYLES: Record<string, BoxStyle> = {
  plain: PLAIN,
  'outlined on clutter': { ...PLAIN, font: face('lilita-one', 400), outline: '#000', clutter: 0.3, align: 'left' },
  'touching italic': { ...PLAIN, font: face('exo-2', 700, 'italic'), spacingPx: -2, ink: '#222', background: '#eee' },
  'thin red on equally bright green': { ...PLAIN, font: face('exo-2', 300), ink: '#ff3030', background: '#20a020' },
};
const fonts: Record<string, Font> = {};

beforeAll(() => {
  for (const [name, style] of Object.entries(STYLES)) fonts[name] = teachFont(samplesOf(numbersOf(50), style)).font;
});

const readPlain = (text: string, mishap?: Mishap) =>
  new DigitReader(fonts.plain).read(drawBox(text, PLAIN, new Random(1), mishap));

test("the score is OpenCV's normalised correlation coefficient", async () => {
  const cv = await loadOpenCv();
  const { pose, ink, glyphs } = fonts['outlined on clutter'].groups[0].looks[0];
  const strip = new Strip();
  strip.prepare(drawBox('4807', STYLES['outlined on clutter'], new Random(2)), pose, ink);
  strip.scan(new GlyphSet(glyphs), 0);
  const asColumn = (values: ArrayLike<number>) => cv.matFromArray(values.length, 1, cv.CV_32F, Array.from(values));
  let best = 0;
  for (const [index, { cells }] of glyphs.entries()) {
    const columns = cells.length / COLUMN_VALUES;
    for (let x = PAD; x < strip.width - PAD; x++) {
      const window = Array.from(cells, (_, at) => {
        const column = x - columns + 1 + 2 * Math.floor(at / COLUMN_VALUES);
        const row = ROWS / 2 - CELL_ROWS + 1 + 2 * (Math.floor(at / DIRECTIONS) % CELL_ROWS);
        return strip.features[(column * ROWS + row) * DIRECTIONS + (at % DIRECTIONS)];
      });
      const mats = [asColumn(window), asColumn(cells), new cv.Mat()];
      cv.matchTemplate(mats[0], mats[1], mats[2], cv.TM_CCOEFF_NORMED);
      const [reference] = mats[2].data32F;
      for (const mat of mats) mat.delete();
      expect(strip.correlate(index, x, 0)).toBeCloseTo(reference, 4);
      if (reference > 0.3) expect(strip.scores[index * LINE + x]).toBeCloseTo(reference, 4);
      best = Math.max(best, reference);
    }
  }
  expect(best).toBeGreaterThan(0.9);
});

describe.each(Object.keys(STYLES))('%s digits', (name) => {
  test.each([
    ['11', '1'],
    ['77', '717'],
    ['0', '8'],
    ['0', '10'],
  ])('tell %s from %s', (...pair) => {
    const reader = new DigitReader(fonts[name]);
    const property = fc.property(fc.constantFrom(...pair), fc.nat(), (text, seed) => {
      expect(reader.read(drawBox(text, STYLES[name], new Random(seed))).text).toBe(text);
    });
    fc.assert(property, { seed: 7, numRuns: 40 });
  });
});

describe('what teaching never showed', () => {
  test.each([
    ['9041', '9041'],
    ['1,275', '1275'],
    ['007', '007'],
  ])('%s is read as %s', (shown, text) => {
    expect(readPlain(shown)).toMatchObject({ text, value: Number(text), obscured: false });
  });

  test.each([0.8, 0.88, 1.12, 1.2])('text resized to %s in the same box is read', (zoom) => {
    expect(['36', '8', '590'].map((text) => readPlain(text, { zoom }).text)).toEqual(['36', '8', '590']);
  });

  test.each([0.7, 2])('a box scaled by %s is read, whether or not it was scaled back', (scale) => {
    const box = drawBox('268', PLAIN, new Random(3));
    const scaled = resizeImage(box, { width: Math.round(box.width * scale), height: Math.round(box.height * scale) });
    const reader = new DigitReader(fonts.plain);
    expect([scaled, resizeImage(scaled, box)].map((image) => reader.read(image).text)).toEqual(['268', '268']);
  });
});

describe('abstaining', () => {
  test.each<[string, string, Mishap?]>([
    ['an empty box', ''],
    ['a cover over half', '25', { cover: { from: 0.5, to: 9, colour: '#888' } }],
    ["a cover in the box's own colour over one digit", '25', { cover: { from: -9, to: 0.5 } }],
    ['a minus that was never taught', '-25'],
    ['a word before the number', 'Lv 5'],
  ])('%s is unread and obscured', (_, text, mishap) => {
    expect(readPlain(text, mishap)).toMatchObject({
      text: null,
      value: null,
      obscured: true,
      reason: expect.any(String),
    });
  });

  test.each(['WIN', 'Bet', 'SOS', '1/4', '2:15', '2.5'])('%s is unread', (text) => {
    expect(readPlain(text).text).toBeNull();
  });

  test("a cover of nearly the box's colour is known by its edge", () => {
    const style: BoxStyle = { ...PLAIN, align: 'left' };
    const reader = new DigitReader(teachFont(samplesOf(numbersOf(50), style)).font);
    const box = drawBox('88', style, new Random(1), { cover: { from: 0.5, to: 9, colour: '#29477a' } });
    expect(reader.read(box)).toMatchObject({ text: null, obscured: true, reason: expect.stringContaining('edge') });
  });

  test.each(['GO', 'D'])('%s fits as digits, but better as letters', (text) => {
    const style: BoxStyle = { ...PLAIN, font: face('exo-2', 700) };
    const reader = new DigitReader(teachFont(samplesOf(numbersOf(50), style)).font);
    const reading = reader.read(drawBox(text, style, new Random(1)));
    expect(reading).toMatchObject({ text: null, obscured: true, reason: expect.stringContaining('looks more like') });
  });

  test.each([
    [1, 1],
    [3, 400],
    [5000, 2],
    [1920, 1080],
  ])('a blank image of %s by %s is unread', (width, height) => {
    expect(new DigitReader(fonts.plain).read(createImage({ width, height }))).toMatchObject({ text: null, score: 0 });
  });

  test('a high strictness leaves an ordinary number unread, but not obscured', () => {
    const reading = new DigitReader(fonts.plain, { strictness: 8 }).read(drawBox('42', PLAIN, new Random(1)));
    expect(reading).toMatchObject({ text: null, obscured: false, candidates: [{ text: '42' }] });
  });
});

test('an answer does not depend on what was read before it', () => {
  const box = drawBox('58', PLAIN, new Random(4));
  const first = new DigitReader(fonts.plain).read(box);
  const wide = { ...STYLES['outlined on clutter'], room: 12 };
  new DigitReader(fonts['outlined on clutter']).read(drawBox('888888888888', wide, new Random(5)));
  expect(new DigitReader(fonts.plain).read(box)).toEqual(first);
});

test.each([
  ['1,234,567', '1234567', 1234567],
  ['1.234.567', '1234567', 1234567],
  ['12 345', '12345', 12345],
  ['−5', '-5', -5],
  ['0120', '0120', 120],
  ['12:05', '12:05', 725],
  ['1:00:00', '1:00:00', 3600],
  ['1,234.50', '1234.50', 1234.5],
])('the label %s is %s, worth %s', (label, text, value) => {
  expect([cleanNumberText(label), numberValue(text)]).toEqual([text, value]);
});
