import { describe, expect, test } from 'vitest';
import { copyPixels, type Image } from '../../src/core/image.ts';
import { Random } from '../../src/core/random.ts';
import { cleanNumberText, DigitReader, parseNumber, type Sample, teachFont } from '../../src/vision/digits/index.ts';
import { type BoxStyle, drawBox, face, numbersOf, PLAIN, samplesOf } from '../support/number-boxes.ts';

const NUMBERS = numbersOf(40);
const WIDE = { ...PLAIN, room: 8 };

function readerFor(samples: Sample[]) {
  const reader = new DigitReader(teachFont(samples).font);
  return (text: string, style: BoxStyle, suffixes?) =>
    reader.read(drawBox(text, style, new Random(3)), 'box', suffixes);
}

test.each([
  ['$1,420', '1420', { value: 1420 }],
  ['-€5.50', '-5.50', { value: -5.5 }],
  ['45 %', '45%', { value: 45 }],
  ['1.1K', '1.1K', { value: 1100 }],
  ['99.69q', '99.69q', { value: 9.969e16 }],
  ['8.54Q', '8.54Q', { value: 8.54e18 }],
  ['12.5万', '12.5万', { value: 125_000 }],
  ['3aa', '3aa', { value: null }],
  ['4,967 / 16,650', '4967/16650', { value: 4967, outOf: 16_650 }],
])('the label %s is %s, worth %o', (label, text, parsed) => {
  expect([cleanNumberText(label), parseNumber(text)]).toEqual([text, parsed]);
});

test.each(['1/2/3', '12 gold', 'K', '1K2', '/5'])('%s is no number', (label) =>
  expect(cleanNumberText(label)).toBeNull(),
);

test('suffixes are told apart by case, and one that was not taught is unread', () => {
  const read = readerFor(
    samplesOf(
      NUMBERS.map((text, at) => `${text}.${at % 10}${['q', 'Q', 'aa'][at % 3]}`),
      WIDE,
    ),
  );
  expect(['8.5q', '8.5Q', '8.5K', '8.5', '8.50'].map((text) => read(text, WIDE).value)).toEqual([
    8.5e15,
    8.5e18,
    null,
    null,
    null,
  ]);
  expect(read('2.0aa', WIDE)).toMatchObject({ text: '2.0aa', value: null });
  expect(read('2.0aa', WIDE, { aa: 1e15 }).value).toBe(2e15);
});

test('two numbers in one box give both', () => {
  const read = readerFor(
    samplesOf(
      NUMBERS.map((text, at) => `${text}/${NUMBERS[(at + 1) % 40]}`),
      WIDE,
    ),
  );
  expect(read('4967/665', WIDE)).toMatchObject({ text: '4967/665', value: 4967, outOf: 665 });
  expect(read('4967', WIDE).text).toBeNull();
});

test('a percent sign is given if the labels have it', () => {
  expect(
    readerFor(
      samplesOf(
        NUMBERS.map((text) => `${text}%`),
        WIDE,
      ),
    )('75%', WIDE),
  ).toMatchObject({ text: '75%', value: 75 });
});

test('a padded score of a minute or more is no clock', () => {
  const read = readerFor(
    samplesOf(
      Array.from({ length: 40 }, (_, at) => String(40 + at * 3).padStart(5, '0')),
      WIDE,
    ),
  );
  expect(read('00060', WIDE)).toMatchObject({ text: '00060', value: 60 });
});

describe('a separator that was not taught is unread', () => {
  const thousands = NUMBERS.map((text, at) => String(1000 + Number(text) * 37 + at));
  const grouped = (mark: string): Sample[] =>
    samplesOf(
      thousands.map((text) => text.replace(/(?=\d{3}$)/, mark)),
      WIDE,
    ).map((one, at) => ({ ...one, text: thousands[at] }));

  test.each<[string, Sample[], string, string, string]>([
    ['a comma between thousands', grouped(','), '1,420', '1420', '1.420'],
    ['a point between thousands', grouped('.'), '1.420', '1420', '1,420'],
    [
      'three decimals',
      samplesOf(
        thousands.map((text) => text.replace(/(?=\d{3}$)/, '.')),
        WIDE,
      ),
      '1.420',
      '1.420',
      '1,420',
    ],
    ['no separator', samplesOf(NUMBERS, WIDE), '1,420', '1420', '1.420'],
  ])('after %s', (_, samples, shown, text, other) => {
    const read = readerFor(samples);
    expect([read(shown, WIDE).text, read(other, WIDE).text]).toEqual([text, null]);
  });
});

test('two values in dark ink are learned beside the light ones', () => {
  const dark = { ...PLAIN, ink: '#776e65', background: '#eee4da' };
  const light = { ...PLAIN, ink: '#f9f6f2', background: '#f59563' };
  const read = readerFor([
    ...samplesOf(['2', '4', '2', '4'], dark),
    ...samplesOf(['8', '16', '32', '64', '128', '256'], light),
  ]);
  expect([read('2', dark).text, read('4', dark).text, read('32', light).text]).toEqual(['2', '4', '32']);
});

test('the first of two numbers is read, in red on red as in green on green', () => {
  const styles = [
    ['#ff0000', '#8f2a10'],
    ['#00ff00', '#337a08'],
    ['#00a2ff', '#2a7a9b'],
  ].map(([ink, background], at): BoxStyle => ({ ...WIDE, ink, background, prefix: '$ ', unit: ` # ${at * 3}` }));
  const read = readerFor(
    styles.flatMap((style, at) => samplesOf([...NUMBERS.slice(at * 8, at * 8 + 8), '0', '3'], style)),
  );
  expect(styles.map((style, at) => read(`${at * 3}`, style).text)).toEqual(['0', '3', '6']);
});

describe('a box of plain digits', () => {
  const reader = new DigitReader(teachFont(samplesOf(NUMBERS, { ...PLAIN, align: 'left' })).font);

  test.each([
    [4, 0],
    [-4, 0],
    [0, 4],
    [3, -4],
  ])('is read when its number is %i px right and %i px down', (x, y) => {
    const style: BoxStyle = { ...PLAIN, align: 'left' };
    const [box, moved]: Image[] = ['382', ''].map((text) => drawBox(text, style, new Random(1)));
    copyPixels(box, { x: 4, y: 4, width: box.width - 8, height: box.height - 8 }, moved, { x: 4 + x, y: 4 + y });
    expect(reader.read(moved).text).toBe('382');
  });
});

test.each([face('barlow', 400), face('exo-2', 700), face('playfair-display', 700)])(
  'no lone capital is a number in %s',
  (font) => {
    const style = { ...PLAIN, font };
    const read = readerFor(samplesOf(NUMBERS, style));
    expect([...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].filter((letter) => read(letter, style).text !== null)).toEqual([]);
    expect([...'0123456789'].map((digit) => read(digit, style).text).join('')).toBe('0123456789');
  },
);
