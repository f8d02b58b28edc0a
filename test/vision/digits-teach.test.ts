import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import {
  DigitReader,
  type Font,
  type Footage,
  labelFromCountdown,
  loadFont,
  numberValue,
  saveFont,
  teachFont,
} from '../../src/vision/digits/index.ts';
import { scratch } from '../support/cli.ts';
import { type BoxStyle, drawBox, face, numbersOf, PLAIN, samplesOf } from '../support/number-boxes.ts';
import { drawInTwoInks } from '../support/troubled-numbers.ts';

const NUMBERS = numbersOf(40);

function readAll(font: Font, texts: string[], style: BoxStyle, group?: string) {
  const [reader, random] = [new DigitReader(font), new Random(9)];
  return texts.map((text) => reader.read(drawBox(text, style, random), group).text);
}

const asClock = (seconds: number) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;

describe('forms of number', () => {
  test('signs and decimals', () => {
    const style = { ...PLAIN, room: 5 };
    const texts = NUMBERS.map((text, at) => `${['', '-', '+'][at % 3]}${text}.${at % 10}`);
    const unseen = ['-7.5', '+310.2', '64.0'];
    expect(readAll(teachFont(samplesOf(texts, style)).font, unseen, style)).toEqual(unseen);
  });

  test('a clock whose labels are in seconds', () => {
    const seconds = NUMBERS.map((text) => Number(text) % 600);
    const samples = samplesOf(seconds.map(asClock), PLAIN).map((one, at) => ({ ...one, text: String(seconds[at]) }));
    const reading = new DigitReader(teachFont(samples).font).read(drawBox('12:05', PLAIN, new Random(1)));
    expect(reading).toMatchObject({ text: '12:05', value: 725 });
  });

  test('leading zeros that the labels leave out', () => {
    const shown = NUMBERS.map((text) => text.padStart(4, '0'));
    const samples = samplesOf(shown, PLAIN).map((one, at) => ({ ...one, text: NUMBERS[at] }));
    expect(readAll(teachFont(samples).font, ['0120', '0007'], PLAIN)).toEqual(['0120', '0007']);
  });

  test.each([
    { prefix: '$', border: '#fff' },
    { prefix: 'P1: ', unit: '/10' },
  ])('the mark %o is no digit', (mark) => {
    const style = { ...PLAIN, ...mark };
    const unseen = ['5', '10', '851', '1'];
    expect(readAll(teachFont(samplesOf(NUMBERS, style)).font, unseen, style)).toEqual(unseen);
  });

  test('a minus before a currency sign', () => {
    const shown = NUMBERS.map((text, at) => `${at % 3 === 0 ? '-' : ''}$${text}`);
    const samples = samplesOf(shown, { ...PLAIN, room: 5 }).map((one) => ({
      ...one,
      text: one.text?.replace('$', '') ?? null,
    }));
    expect(readAll(teachFont(samples).font, ['-$52', '$52'], { ...PLAIN, room: 5 })).toEqual(['-52', '52']);
  });
});

test('ink that turns from lighter than its box to darker is read in both colours, with every digit', () => {
  const light = { ...PLAIN, background: '#909090' };
  const dark = { ...light, ink: '#500000' };
  const { font } = teachFont([...samplesOf(NUMBERS, light), ...samplesOf(numbersOf(16, '012345'), dark)]);
  expect([...readAll(font, ['37', '904'], light), ...readAll(font, ['4', '79'], dark)]).toEqual([
    '37',
    '904',
    '4',
    '79',
  ]);
});

describe('a number in two inks', () => {
  const PAIRS = NUMBERS.slice(0, 14).map((text, at) => `${text}/${NUMBERS[at + 14]}`);

  test.each([
    ['white and dark, on a bar or off it', '#303030', ['#1890d8', '#787878']],
    ['white and dim', '#606060', ['#181818']],
  ])('is taught: %s', (_, afterSlash, grounds) => {
    const draw = (text: string, at: number) => drawInTwoInks(text, afterSlash, grounds[at % grounds.length]);
    const reader = new DigitReader(
      teachFont(PAIRS.map((text, at) => ({ field: 'box', text, image: draw(text, at) }))).font,
    );
    const unseen = ['958/180', '7/264', '30/91'];
    expect(unseen.map((text, at) => reader.read(draw(text, at)).text)).toEqual(unseen);
  });
});

test('a digit never taught that is not even seen as one is named in the reason', () => {
  const thin: BoxStyle = {
    font: face('orbitron', 400),
    heightPx: 11,
    room: 6,
    ink: '#fff',
    background: '#000',
    align: 'right',
  };
  const draw = (text: string) => drawBox(text, thin, new Random(1));
  const { font } = teachFont(
    ['0', '20', '60', '80', '200', '260'].map((text) => ({ field: 'box', text, image: draw(text) })),
  );
  expect(new DigitReader(font).read(draw('400')).reason).toMatch(
    /beside the digits.*never taught \(1, 3, 4, 5, 7, 9\)/,
  );
});

test('a digit never taught is reported, and unread', () => {
  const { font, report } = teachFont(samplesOf(numbersOf(40, '01234579'), PLAIN));
  expect(report.groups[0]).toMatchObject({ missing: ['6', '8'], shared: [] });
  expect(readAll(font, ['8', '26', '183', '25'], PLAIN)).toEqual([null, null, null, '25']);
});

test('fields share digits across size and colour, but not across typefaces', () => {
  const large = { ...PLAIN, heightPx: 30, ink: '#301000', background: '#ffd83d' };
  const other = { ...PLAIN, font: face('playfair-display', 700) };
  const few = ['12', '20', '21', '2'];
  const { font, report } = teachFont([
    ...samplesOf(NUMBERS, PLAIN, 'timer'),
    ...samplesOf(few, large, 'score'),
    ...samplesOf(few, other, 'coins'),
  ]);
  expect(report.groups.map(({ shared }) => shared.join(''))).toEqual(['', '3456789', '']);
  expect(readAll(font, ['38', '965', '47'], large, 'score')).toEqual(['38', '965', '47']);
  expect(readAll(font, ['38', '21'], other, 'coins')).toEqual([null, '21']);
});

test('wrong labels are named and left out', () => {
  const samples = samplesOf([...NUMBERS, '83', '15', '62'], PLAIN);
  for (const [at, text] of ['88', '5', null].entries()) samples[NUMBERS.length + at].text = text;
  const { font, report } = teachFont(samples);
  const [{ suspects, crossValidated }] = report.groups;
  expect(suspects.map(({ where, label, read }) => [where, label, read]).sort()).toEqual([
    ['crop 40', '88', '83'],
    ['crop 41', '5', '15'],
    ['crop 42', null, '62'],
  ]);
  expect(report.groups[0].samples).toBe(NUMBERS.length);
  // Crops with a digit that only one fold holds cannot be tested.
  expect(crossValidated.right).toBeGreaterThan(35);
  expect(crossValidated).toMatchObject({ unread: 0, wrong: 0 });
  expect(readAll(font, ['83', '88', '15'], PLAIN)).toEqual(['83', '88', '15']);
});

test('labels that have nothing to do with their crops teach nothing', () => {
  const samples = samplesOf(
    NUMBERS.map(() => 'WIN'),
    PLAIN,
  ).map((one, at) => ({ ...one, text: NUMBERS[at] }));
  expect(teachFont(samples)).toMatchObject({ font: { groups: [] }, report: { untaught: [{ name: 'box' }] } });
});

describe('the font file', () => {
  const saved = () => {
    const [dir, { font }] = [scratch(), teachFont(samplesOf(NUMBERS.slice(0, 12), PLAIN))];
    saveFont(dir, font);
    return { dir, font, path: join(dir, 'font.json') };
  };

  test('holds the whole font, in the same bytes every time', () => {
    const [first, second] = [saved(), saved()];
    expect(loadFont(first.dir)).toEqual(
      JSON.parse(JSON.stringify(first.font), (key, value) =>
        key === 'cells' ? Uint8Array.from(Object.values(value)) : value,
      ),
    );
    expect(readFileSync(second.path, 'utf8')).toBe(readFileSync(first.path, 'utf8'));
  });

  test('is refused if it is newer, damaged or absent', () => {
    const { dir, path } = saved();
    const text = readFileSync(path, 'utf8');
    writeFileSync(path, text.replace('"version":3', '"version":4'));
    expect(() => loadFont(dir)).toThrow(/font format version 4/);
    writeFileSync(path, text.replace(/"cells":"..../, '"cells":"'));
    expect(() => loadFont(dir)).toThrow(/cells/);
    expect(() => loadFont(scratch())).toThrow(/no font.json/);
  });
});

describe('a countdown with no labels', () => {
  function footageOf(field: string, style: BoxStyle, shownAt: (second: number) => string, seconds = 40) {
    const random = new Random(6);
    const shown = Array.from({ length: seconds * 3 }, (_, frame) => shownAt(Math.floor(frame / 3)));
    const crops = shown.map((text, frame) => ({
      ms: Math.round((frame * 1000) / 3),
      image: drawBox(text, style, random),
    }));
    const footage: Footage = { field, group: field, countdown: field === 'timer', crops };
    return { footage, truth: new Map(crops.map(({ image }, frame) => [image, shown[frame]])) };
  }
  const round = (second: number) => Math.max(0, 15 - (second % 20));

  test.each<[string, Partial<BoxStyle>, (second: number) => string]>([
    ['padded', { font: face('roboto-mono', 500) }, (second) => String(round(second)).padStart(2, '0')],
    ['with a mark like a digit', { prefix: 'S' }, (second) => String(round(second))],
    ['as a clock', {}, (second) => asClock(80 - second)],
  ])('labels itself and a score: %s', (_, changes, shownAt) => {
    const timer = footageOf('timer', { ...PLAIN, ...changes }, shownAt);
    const scoreStyle = { ...PLAIN, font: changes.font ?? PLAIN.font, heightPx: 24, ink: '#111', background: '#fc3' };
    const score = footageOf('score', scoreStyle, (second) => String(97 + second), 8);
    const { samples, failures } = labelFromCountdown([timer.footage, score.footage]);
    const truth = new Map([...timer.truth, ...score.truth]);
    expect(samples.map(({ text }) => numberValue(text ?? ''))).toEqual(
      samples.map(({ image }) => numberValue(truth.get(image) ?? '')),
    );
    expect(samples.length).toBeGreaterThan(100);
    expect([...failures]).toEqual([]);
  });

  test.each<[(second: number) => string, number, RegExp]>([
    [(second) => String(40 - 2 * second), 12, /fall by one/],
    [(second) => String(15 - second), 3, /only 2.7 s long/],
  ])('says why when there is none (%#)', (shownAt, seconds, why) => {
    const { samples, failures } = labelFromCountdown([footageOf('timer', PLAIN, shownAt, seconds).footage]);
    expect(samples).toEqual([]);
    expect(failures.get('timer')).toMatch(why);
  });
});
