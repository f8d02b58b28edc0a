import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { generateScript } from '../../src/authoring/codegen/codegen.ts';
import { linesOf, withLoops } from '../../src/authoring/codegen/statements.ts';
import { scratch } from '../support/cli.ts';
import { centred, menuGame } from '../support/menu-game.ts';
import { box, button, drawMenu, veil, words } from '../support/menus.ts';
import { recordPlay } from '../support/plays.ts';
import { playToy } from '../support/toy-game.ts';

async function generate(...plays: string[]) {
  const out = join(scratch(), 'made');
  const made = await generateScript(plays, out);
  return { out, ...made, code: readFileSync(made.script, 'utf8') };
}

const clicking =
  (...points: number[][]) =>
  async (hand) => {
    for (const [x, y, afterMs = 900] of points) await hand.wait(afterMs).then(() => hand.click({ x, y }, 200));
    await hand.wait(1200);
  };

test('steps that repeat become a loop, with the most taps and the longest wait of any round', () => {
  const taps = (times) => ({ times, isRun: true, body: [{ code: 'tap;' }] });
  const buy = (wait?) => ({ code: 'buy;', wait });
  const [sign, sleep] = [{ code: 'see shop;' }, { code: 'sleep;', loose: 500 }];
  const statements = [
    { code: 'start;' },
    { ...taps(4), wait: sign },
    buy(),
    taps(6),
    buy(sleep),
    taps(5),
    buy(),
    buy(),
  ];
  expect(linesOf(withLoops(statements))).toEqual([
    'start;',
    'see shop;',
    'for (let round = 0; round < 3; round++) {',
    '  for (let tap = 0; tap < 6; tap++) tap;',
    '  sleep;',
    '  buy;',
    '}',
    'buy;',
  ]);
});

test('taps on one thing are one locator and a count, and rounds of them a loop', async () => {
  const round = [...Array(5).keys()].map((tap) => [190 + 5 * tap, 200, tap === 0 ? 1200 : 0]);
  const screens = { mine: { Dig: [200, 200, 'mine'], Sell: [440, 200, 'mine'] } };
  const { code, repeatsPlay } = await generate(
    await recordPlay(menuGame(screens), clicking(...round, [440, 200], ...round, [440, 200])),
  );
  expect([repeatsPlay, code]).toEqual([
    true,
    expect.stringMatching(
      /round < 2; round\+\+\) \{\s+await game.tap\('dig', \{ times: 5, perSecond: \d \}\);\s+await game.click\('sell'\);\s+\}/,
    ),
  ]);
});

test.each([
  ['pale grey on white', { ground: '#fff', ink: '#000' }, { ground: '#fff', ink: '#b2b2b2' }],
  ['another colour', {}, { ground: '#8a2b2b' }],
])('a button that is %s while it cools down is waited for', async (_, ...looks) => {
  const [ready, cooling] = looks.map((look) => drawMenu(button('Stoke', 320, 200, look)));
  const game = (coolMs) => {
    const presses = [-9000];
    return {
      presses,
      show: (ms) => (ms - presses.at(-1) < coolMs ? cooling : ready),
      act: (_, ms) => presses.push(ms),
    };
  };
  const { out } = await generate(await recordPlay(game(2000), clicking([320, 200], [320, 200, 2300])));
  const slower = game(6000);
  await playToy(out, slower);
  expect(slower.presses[2] - slower.presses[1]).toBeGreaterThan(6000);
});

test('a preview that follows the pointer is not waited for, and a menu that it opens is opened', async () => {
  const game = () => {
    const page = { pointer: { x: 0, y: 0 }, isPicked: false, built: [] as number[][] };
    const cell = () => [page.pointer.x >> 5, page.pointer.y >> 5];
    const tower = ([x, y]) => [
      box(32 * x + 5, 32 * y + 5, 22, 22, '#fc0'),
      box(32 * x + 14, 32 * y + 5, 4, 12, '#000'),
    ];
    const isOpen = () => page.pointer.x > 440 && page.pointer.y < 130;
    return {
      page,
      hover: (at) => Object.assign(page, { pointer: at }),
      show: () =>
        drawMenu(
          button('Build', 540, 40),
          ...(isOpen() ? [button('Tower', 540, 100)] : []),
          ...page.built.flatMap(tower),
          ...(page.isPicked && page.pointer.x < 440 ? tower(cell()) : []),
        ),
      act({ kind, x, y }) {
        const wasOpen = isOpen();
        page.pointer = { x, y };
        if (kind !== 'click') return;
        if (wasOpen && x > 440 && y > 70) page.isPicked = true;
        else if (page.isPicked) page.built.push(cell());
      },
    };
  };
  const played = game();
  const play = await recordPlay(played, async (hand) => {
    await hand.wait(900).then(() => hand.move({ x: 540, y: 40 }));
    await clicking([540, 100], [144, 208])(hand);
  });
  const { out, repeatsPlay, pictures } = await generate(play);
  const live = game();
  await playToy(out, live);
  expect([repeatsPlay, pictures, live.page.built]).toEqual([true, [], [[4, 6]]]);
});

const SHOP = {
  title: { Start: [320, 200, 'shop'] },
  shop: { Sword: [200, 200, 'done'] },
  done: {},
};
const cross = (x, y) => (context) => {
  Object.assign(context, { strokeStyle: '#fff', lineWidth: 3 }).beginPath();
  for (const side of [-8, 8]) [context.moveTo(x - 8, y - side), context.lineTo(x + 8, y + side)];
  context.stroke();
};
const news = (closer) => [
  veil(0.5),
  box(160, 80, 320, 220, '#5b3a8c'),
  words('Big news', 320, 140, { px: 30 }),
  closer,
];

test.each([
  ['words', button('No thanks', 320, 260), [320, 260]],
  ['a cross', cross(455, 105), [455, 105]],
])('a pop-up that the person closed by %s becomes an interrupt, and is not waited for', async (_, closer, [x, y]) => {
  const popUp = (fromMs) => ({ fromMs, parts: news(closer), closer: centred(x, y, 30) });
  const play = await recordPlay(menuGame(SHOP, popUp(2500)), clicking([320, 200], [x, y, 2500], [200, 200]));
  const { out, code, repeatsPlay } = await generate(play);
  expect([repeatsPlay, code]).toEqual([true, expect.stringMatching(/interrupts: \{\n {4}bigNews: /)]);
  for (const game of [menuGame(SHOP), menuGame(SHOP, popUp(0))]) {
    const { stop } = await playToy(out, game);
    expect([game.pressed, stop.failed]).toEqual([['Start', 'Sword'], undefined]);
  }
});

test('a dialog that hands out the reward stays a step, and a random prize is not waited for', async () => {
  const prize = (name) => ({ ...SHOP, done: { parts: [words(`You found a ${name}`, 320, 100, { px: 34 })] } });
  const popUp = { fromMs: 3500, parts: news(button('Claim', 320, 260)), closer: centred(320, 260, 30) };
  const play = await recordPlay(menuGame(prize('ruby'), popUp), clicking([320, 200], [320, 260, 3500], [200, 200]));
  const { out, code } = await generate(play);
  expect(code).not.toContain('interrupts');
  const game = menuGame(prize('boot'), popUp);
  expect([(await playToy(out, game)).stop.failed, game.isClosed(), game.pressed]).toEqual([
    undefined,
    true,
    ['Start', 'Sword'],
  ]);
});

test('of several plays, what they share is kept and the rest is optional', async () => {
  const withBonus = { ...SHOP, title: { Start: [320, 200, 'bonus'] }, bonus: { Spin: [440, 300, 'shop'] } };
  const renamed = { ...SHOP, shop: { Blade: [200, 200, 'done'] } };
  const plays = [
    await recordPlay(menuGame(withBonus), clicking([320, 200], [440, 300], [200, 200])),
    await recordPlay(menuGame(renamed), clicking([330, 205], [190, 195])),
  ];
  const { out, code, repeatsPlay } = await generate(...plays);
  expect([repeatsPlay, code]).toEqual([true, expect.stringContaining("text('Sword').or(text('Blade'))")]);
  for (const [screens, pressed] of [
    [SHOP, ['Start', 'Sword']],
    [{ ...withBonus, shop: renamed.shop }, ['Start', 'Spin', 'Blade']],
  ]) {
    const game = menuGame(screens);
    expect([(await playToy(out, game)).stop.failed, game.pressed]).toEqual([undefined, pressed]);
  }
});

test('one of several like buttons is found by its row, wherever that row is next time', async () => {
  const shop = (...items) => {
    const rows = items.map((item, at) => [words(item, 150, 80 + 90 * at), button('Buy', 450, 80 + 90 * at)]);
    return drawMenu(...rows.flat());
  };
  const [first, second] = [shop('Shield', 'Sword', 'Potion'), shop('Potion', 'Shield', 'Sword')];
  const { out } = await generate(await recordPlay({ show: () => first }, clicking([450, 170])));
  const [{ y }] = (await playToy(out, { show: () => second })).actions;
  expect(Math.abs(y - 260)).toBeLessThan(10);
});
