import { expect, test } from 'vitest';
import { IdleGame } from '../../src/arena/idle/game.ts';
import { createRenderer } from '../../src/arena/index.ts';
import { filledShare } from '../../src/vision/colour/bar.ts';
import { button, drawMenu, MENU, words } from '../support/menus.ts';
import { type Box, COLOURS, paint, playToy, profileWith } from '../support/toy-game.ts';

const playWith = (locator: string, body: string, show, settings = {}) =>
  playToy(
    profileWith(
      `import { bar, colour, defineScript, grid, rows, text } from 'reelbot';
export default defineScript({ locators: { it: ${locator} }, async play(game) { ${body} } });`,
      settings,
    ),
    { show },
  );

const stroke = (x: number, y: number, colour: Box['colour']): Box => ({ colour, x, y, width: 6, height: 150 });
const fill = (x: number, width: number): Box => ({ colour: 'red', x, y: 0, width, height: 180 });

test.each<[string, Box[], number]>([
  ['empty', [], 0],
  ['full', [fill(0, 320)], 1],
  ['split by text', [fill(0, 224), { ...stroke(100, 0, 'white'), height: 180 }, stroke(200, 15, 'white')], 0.7],
  ['filled from the right', [fill(240, 80)], 0.25],
  ['empty, under text of its colour', [stroke(150, 15, 'red'), stroke(170, 15, 'red')], 0],
])('a bar that is %s', (_, boxes, share) => {
  expect(filledShare(paint(boxes), COLOURS.red, 30)).toBe(share);
});

test('an upright bar is read too', async () => {
  const show = () => [{ colour: 'red', x: 20, y: 90, width: 10, height: 30 }];
  const { events } = await playWith(
    "bar({ x: 20, y: 20, width: 10, height: 100 }, '#ff0000')",
    "game.log(await game.read('it'));",
    show,
  );
  expect(events).toEqual([['log', '0.3']]);
});

test('a grid gives rows of cells, a piece outweighs its square, and a click on a cell is logged by name', async () => {
  const board: Box[] = [
    { colour: 'blue', x: 10, y: 10, width: 83, height: 40 },
    { colour: 'red', x: 58, y: 18, width: 24, height: 24 },
    { colour: 'green', x: 60, y: 60 },
  ];
  const cells = "{ bare: colour('#0000ff'), 'gem, red': colour('#ff0000') }";
  const { events, actions } = await playWith(
    `grid({ x: 10, y: 10, width: 120, height: 80 }, { rows: 2, columns: 3, cells: ${cells} })`,
    "const board = await game.read('it'); game.log(board.map((row) => row.map(({ value }) => value))); await game.click(board[0][1]);",
    () => board,
  );
  expect(JSON.parse(events[0][1])).toEqual([
    ['bare', 'gem, red', null],
    [null, null, null],
  ]);
  expect(actions).toMatchObject([{ x: 70, y: 30, label: 'it[0][1] gem, red' }]);
});

test.each(['', ", { button: text('Buy') }", ", { button: colour('#2f8f4f') }"])(
  "a shop's rows have their words, prices and buttons, and a disabled one is no target%s",
  async (options) => {
    const game = new IdleGame({ offerEvery: 0 });
    for (const [at, [x, y]] of [
      [320, 240],
      [200, 280],
      [60, 360],
      [400, 150],
    ].entries())
      game.act({ type: 'click', ms: 1000 * at, x, y });
    const shop = (await createRenderer(game)).frame(9000);
    const { events, actions, stop } = await playWith(
      `rows({ x: 120, y: 90, width: 400, height: 240 }${options})`,
      "const all = await game.read('it'); for (const row of all) game.log(row.words, row.number, row.isEnabled); await game.click(all[1]); await game.click(all[2]);",
      () => shop,
      { size: game.size },
    );
    expect(events.slice(0, 4).map(([, line]) => line)).toEqual([
      'Shovel 40 Buy 40 true',
      'Cart 150 Buy 150 true',
      'Drill 600 Buy 600 false',
      'Cursed idol 900 Buy 900 false',
    ]);
    expect(actions).toMatchObject([
      { x: expect.closeTo(464, -1), y: expect.closeTo(180, -1), label: 'it "Cart 150 Buy"' },
    ]);
    expect(stop.reason).toContain('looks disabled');
  },
);

test('a row with two of the named button is no target, until the button is narrowed', async () => {
  const shop = drawMenu(words('Sword', 100, 200), button('Buy', 280, 200), button('Buy', 500, 200));
  const clicked = async (locator: string) => {
    const list = `rows({ x: 20, y: 150, width: 600, height: 100 }, { button: ${locator} })`;
    const { actions, stop } = await playWith(list, "await game.click((await game.read('it'))[0]);", () => shop, {
      size: MENU,
    });
    return actions[0]?.x ?? stop.reason;
  };
  expect(await clicked("text('Buy')")).toContain('several such buttons');
  expect(await clicked("text('Buy').in({ x: 400, y: 0, width: 220, height: 300 })")).toBeCloseTo(500, -1);
});
