import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { bestTarget, whyNoTarget } from '../../src/api/targets.ts';
import { WordReader } from '../../src/api/words.ts';
import { PatchFrame } from '../../src/core/frame.ts';
import { centreOf, wholeOf } from '../../src/core/geometry.ts';
import { readImage } from '../../src/vision/image-file.ts';
import { TextModels } from '../../src/vision/text/models.ts';
import { ROOT } from '../support/cli.ts';
import { box, button, DISABLED, drawMenu, type Part, veil, words } from '../support/menus.ts';
import { face } from '../support/number-boxes.ts';

const models = new TextModels();
const reader = new WordReader(models, true);
afterAll(() => models.close());

/** Where a click would go, or why it would not. */
async function clickOn(image, phrase: string, options = {}) {
  const candidates = await reader.candidates(PatchFrame.of(image), phrase, wholeOf(image), options);
  if (candidates.length === 0) return 'not there';
  const best = bestTarget(candidates, options);
  return whyNoTarget(best) ?? centreOf(best.region);
}

const near = (x: number, y: number) => ({ x: expect.closeTo(x, -1.7), y: expect.closeTo(y, -1.4) });
const saying = (text: string) => expect.stringContaining(text);
const dialog = (ground: string, ink: string): Part[] => [
  box(220, 100, 380, 200, ground),
  words('Spend 50 gems?', 410, 150, { ink }),
];
const busy: Part = (context) => {
  for (let at = 0; at < 900; at++)
    box(
      (at * 97) % 640,
      (at * 53) % 400,
      6 + (at % 23),
      5 + (at % 17),
      `hsl(${at * 37}, 50%, ${10 + ((at * 13) % 35)}%)`,
    )(context);
};
const EXTENDED = { font: 'roboto/files/roboto-latin-ext-700-normal' };

test.each<[string, Part[], string, unknown, object?]>([
  [
    'a label that says more',
    [button("Don't Save", 150, 200), button('Save and Exit', 450, 200)],
    'Save',
    saying('only part of "Don\'t Save" at'),
  ],
  ['part of a label, if asked for', [button('Save and Exit', 450, 200)], 'Save', near(405, 200), { part: true }],
  ['the whole label beside it', [button("Don't Save", 150, 200), button('Save', 450, 200)], 'Save', near(450, 200)],
  ['one line of a label', [button("Don't\nSave", 320, 200)], 'Save', saying('only part of "Don\'t Save"')],
  ['a label on two lines', [button('Claim\nReward', 320, 200)], 'Claim Reward', near(320, 200)],
  ['two buttons as one label', [button('Claim', 320, 176), button('Reward', 320, 226)], 'Claim Reward', 'not there'],
  ['an item of a plain menu', [words('New game\nOptions\nQuit', 320, 200)], 'Options', near(320, 200)],
  ['a label with a number', [button('Upgrade x10', 320, 200)], 'Upgrade', near(300, 200)],
  ['a label over its price', [button('Buy\n50 gold', 320, 200)], 'Buy', near(320, 187)],
  ['the plain one of two', [button('Spin', 150, 200), button('Spin x10', 450, 200)], 'Spin', near(150, 200)],
  [
    'the plain one while it is disabled',
    [button('Spin', 150, 200, DISABLED), button('Spin x10', 450, 200)],
    'Spin',
    saying('disabled'),
  ],
  ['a code', [button('S4-1', 150, 200), button('4-10', 450, 200)], '4-1', 'not there'],
  ['an amount', [button('100K', 150, 200), button('1000', 450, 200)], '100', 'not there'],
  ['a chapter', [button('Stage 1-5', 150, 200)], 'Stage 1', 'not there'],
  [
    'other numerals',
    [button('Tier III', 150, 200), button('Tier 11', 450, 200), button('Tier I', 150, 300)],
    'Tier II',
    'not there',
  ],
  ['its own numeral', [button('Tier III', 150, 200), button('Tier II', 450, 200)], 'Tier II', near(450, 200)],
  ['the longer numeral', [button('Tier III', 150, 200), button('Tier II', 450, 200)], 'Tier III', near(150, 200)],
  ['twins', [button('Buy', 450, 100), button('Buy', 450, 200)], 'Buy', saying('2 times: "Buy" at 4')],
  [
    'a button under its heading',
    [words('Prestige', 320, 60, { px: 34 }), button('Prestige', 320, 200)],
    'Prestige',
    near(320, 200),
  ],
  [
    'a heading over a disabled button',
    [words('Prestige', 320, 60, { px: 34 }), button('Prestige', 320, 200, DISABLED)],
    'Prestige',
    saying('disabled'),
  ],
  ['white on a pure grey', [button('Discover', 320, 200, { ground: '#909090' })], 'Discover', saying('disabled')],
  [
    'the same, if asked for',
    [button('Discover', 320, 200, { ground: '#909090' })],
    'Discover',
    near(320, 200),
    { faint: true },
  ],
  ['a grey second button', [button('Cancel', 320, 200, { ground: '#6c757d' })], 'Cancel', near(320, 200)],
  ['black on a light grey', [button('Cancel', 320, 200, { ground: '#ddd', ink: '#000' })], 'Cancel', near(320, 200)],
  [
    'a grey link under a white button',
    [button('Start', 320, 200), words('Options', 320, 280, { ink: '#aaa' })],
    'Options',
    near(320, 280),
  ],
  [
    "the dialog's own button",
    [button('Confirm', 110, 350), veil(0.6), ...dialog('#eee', '#111'), button('Confirm', 480, 250)],
    'Confirm',
    near(480, 250),
  ],
  [
    'a word behind a dialog',
    [button('Confirm', 110, 350), veil(0.6), ...dialog('#eee', '#111')],
    'Confirm',
    saying('dimmed'),
  ],
  [
    'a word behind a thin veil',
    [button('Confirm', 110, 350), veil(0.3), ...dialog('#53398a', '#fff')],
    'Confirm',
    saying('dimmed'),
  ],
  [
    'a darkened button on a light screen',
    [box(0, 0, 640, 400, '#f4f4f4'), button('Confirm', 320, 200, { ground: '#3f6b10', ink: '#999' })],
    'Confirm',
    saying('dimmed'),
  ],
  ['a huge title on a busy ground', [busy, words('GAME OVER', 320, 200, { px: 70 })], 'Game over', near(320, 194)],
  ['a huge word', [words('HILL', 320, 200, { px: 150 })], 'Hill', near(320, 188)],
  ['ß', [button('Schließen', 320, 200)], 'Schließen', near(320, 200)],
  ['ß in capitals', [button('SCHLIESSEN', 320, 200)], 'Schließen', near(320, 200)],
  ['ø', [button('Kjøp', 320, 200)], 'Kjøp', near(320, 200)],
  [
    'ł',
    [
      words('Wys', 310, 200, { align: 'right' }),
      words('ł', 310, 200, { ...EXTENDED, align: 'left' }),
      words('ano', 317, 200, { align: 'left' }),
    ],
    'Wysłano',
    near(312, 200),
  ],
  [
    'đ',
    [words('đ', 300, 200, { ...EXTENDED, align: 'right' }), words('alje', 300, 200, { align: 'left' })],
    'đalje',
    near(312, 200),
  ],
  [
    'a spaced label in a wide font',
    [button("DON'T SAVE", 320, 200, { font: face('press-start-2p', 400), px: 16 } as never)],
    'Save',
    saying('only part'),
  ],
])('a click on %s', async (_, parts, phrase, expected, options) => {
  expect(await clickOn(drawMenu(...parts), phrase, options)).toEqual(expected);
});

test.each([
  ['裝備', near(120, 45)],
  ['郵件', near(320, 45)],
  ['取消', saying('only part')],
  ['同意', saying('only part of "不同意"')],
  ['领取', saying('only part')],
  ['返回', near(520, 121)],
  ['閉じる', near(120, 197)],
  ['戦闘', near(520, 197)],
  ['확인', near(120, 273)],
  ['받기', saying('only part')],
  ['Забрать', near(120, 349)],
  ['брать', 'not there'],
])('a click on %s', async (phrase, expected) => {
  expect(await clickOn(await readImage(join(ROOT, 'test/fixtures/languages-menu.png')), phrase)).toEqual(expected);
});
