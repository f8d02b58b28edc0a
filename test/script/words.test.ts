import { appendFileSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadBot } from '../../src/host/load-bot.ts';
import { ROOT } from '../support/cli.ts';
import { box, button, DISABLED, drawMenu, MENU, veil, words } from '../support/menus.ts';
import { playToy, scriptWith } from '../support/toy-game.ts';

const script = (body: string, locators: string) => scriptWith(body, { locators, settings: { size: MENU } });
const row = (title: string, y: number, ...buy) => [
  box(30, y - 40, 580, 80, '#1a2636'),
  words(title, 50, y - 18, { align: 'left' }),
  words('Costs 80 gold', 50, y + 18, { align: 'left', px: 15, ink: '#bbb' }),
  ...buy.map((style) => button('Buy', 500, y, style)),
];

test('a click waits for a button to be enabled, and a script can ask whether it is', async () => {
  const [before, after] = [DISABLED, {}].map((style) => drawMenu(button('Start', 320, 200, style)));
  const body = `game.emit('sees', String(await game.sees('start')));
    game.emit('enabled', String(await game.isEnabled('start')));
    await game.click('start');
    game.emit('enabled', String(await game.isEnabled('start')));`;
  const { events, actions } = await playToy(script(body, "start: text('Start')"), {
    show: (ms) => (ms < 5000 ? before : after),
  });
  expect(events).toEqual([
    ['sees', 'true'],
    ['enabled', 'false'],
    ['enabled', 'true'],
  ]);
  expect(actions).toHaveLength(1);
  expect(actions[0].ms).toBeGreaterThanOrEqual(5000);
  expect(actions[0].ms).toBeLessThanOrEqual(5200);
});

test('in a shop, each row keeps its own button, and twins are listed and not clicked', async () => {
  const shop = drawMenu(
    ...row('Shield', 60, {}),
    ...row('Sword', 146, { ground: '#15451f', ink: '#808080' }),
    ...row('Potion', 232),
    ...row('Long Bow', 318, {}),
  );
  const locators = ['Shield', 'Sword', 'Potion', 'Bow'].map(
    (item) => `${item}: text('Buy').beside(text('${item}'), 'right')`,
  );
  const body = `for (const name of ['Shield', 'Sword', 'Potion', 'Bow', 'last', 'buy'])
      await game.click(name, { timeoutMs: 500 }).catch((error) => game.emit(name, error.message));
    const all = await game.all('buy');
    game.emit('enabled', all.map(({ isEnabled }) => isEnabled).join());
    await game.click(all[1]);`;
  const profile = script(body, `${locators}, buy: text('Buy'), last: text('Buy').nth(2)`);
  const { events, actions, stop } = await playToy(profile, { show: () => shop });
  expect(actions.map(({ label, y }) => [label, y])).toEqual([
    ['Shield', expect.closeTo(60, -1)],
    ['last', expect.closeTo(318, -1)],
  ]);
  expect(Object.fromEntries(events)).toMatchObject({
    Sword: expect.stringContaining('looks dimmed'),
    Potion: expect.stringContaining('no match, of 3, is beside'),
    Bow: expect.stringContaining('only part of "Long Bow"'),
    buy: expect.stringMatching(/there 3 times: "Buy" at .*Choose one with .beside\(\), .in\(\) or .nth\(\)/),
    enabled: 'true,false,true',
  });
  expect(stop.reason).toContain('is no target, as it looks dimmed');
});

test('a dialog that comes while a click waits stops it, and the time-out names that dialog first', async () => {
  const scraps = ['3', '1', '12', '7', '45', '9', '20', '8', '31'].map((text, at) => words(text, 40 + 66 * at, 30));
  const town = [...scraps, words('Harbour Town', 110, 250), button('Start', 110, 350)];
  const pictures = [
    drawMenu(...town),
    drawMenu(
      ...town,
      veil(0.5),
      box(220, 100, 380, 200, '#53398a'),
      button('Close', 410, 250),
      words('Daily offer', 410, 150, { px: 34 }),
    ),
  ];
  const profile = script("await game.click('start', { timeoutMs: 1500 });", "start: text('Start')");
  const { actions, stop } = await playToy(profile, { show: (ms) => pictures[Number(ms >= 300)] });
  expect(actions).toEqual([]);
  expect(stop.reason).toMatch(
    /looks dimmed.*Something seems to cover the game, and reads "Daily offer", "Close". Dimmed behind it: "(Harbour Town|Start)"/,
  );
});

test('words that need a language pack are refused at load without it, and the pass covers the pack', async () => {
  const profile = script("await game.click('take');", "take: text('Забрати цінності')");
  await expect(loadBot(profile)).rejects.toThrow(/needs a language pack.*npm install @tesseract.js-data\/ukr/s);
  const data = 'node_modules/@tesseract.js-data/ukr/4.0.0_best_int/ukr.traineddata.gz';
  cpSync(join(ROOT, data), join(profile, data));
  const fingerprint = async () => {
    const loaded = await loadBot(profile);
    await loaded.close();
    return loaded.fingerprint;
  };
  const first = await fingerprint();
  expect(await fingerprint()).toEqual(first);
  appendFileSync(join(profile, data), '\0');
  expect(await fingerprint()).not.toEqual(first);
  await expect(loadBot(script('', "go: text('ابدأ')"))).rejects.toThrow(/cannot be read.*picture/s);
});
