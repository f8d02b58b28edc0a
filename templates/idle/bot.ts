import { bar, colour, defineScript, grid, rows, text, z } from 'reelbot';

const heading = (words: string) => text(words).in({ x: 200, y: 8, width: 240, height: 56 });
const middle = { x: 120, y: 110, width: 400, height: 205 };
const button = (words: string) => text(words).in(middle);

export default defineScript({
  name: 'idle',
  settings: { avoid: z.array(z.string()).default(['Cursed idol']) },
  policyKeys: ['avoid'],
  locators: {
    ...{ title: heading('Ore Valley'), town: heading('Town'), mine: heading('Mine'), shop: heading('Shop') },
    ...{ play: button('Play'), dig: button('Dig'), trade: button('Trade'), gift: button('Gift') },
    ...{ harvest: button('Harvest'), close: button('Close'), thanks: heading('Thank you') },
    offer: text('Special offer').in({ x: 200, y: 142, width: 240, height: 46 }),
    back: text('Back').in({ x: 0, y: 330, width: 120, height: 60 }),
    energy: bar({ x: 200, y: 76, width: 240, height: 20 }, '#2fa860'),
    board: grid(
      { x: 200, y: 110, width: 240, height: 240 },
      { rows: 6, columns: 6, cells: { gem: colour('#e03030') } },
    ),
    wares: rows({ x: 120, y: 90, width: 400, height: 240 }),
  },
  interrupts: { offer: (game) => game.click('close') },
  screens: {
    title: { sign: 'title', to: { town: 'play' } },
    town: { sign: 'town', to: { mine: 'dig', shop: 'trade' } },
    mine: { sign: 'mine', to: { town: 'back' } },
    shop: { sign: 'shop', to: { town: 'back' } },
  },
  back: 'back',
  tasks: {
    gift: {
      at: '04:00',
      async run(game) {
        await game.goTo('town');
        if (!(await game.isEnabled('gift'))) return;
        await game.click('gift');
        await game.waitFor('thanks', { timeoutMs: 5000 });
        game.memory.set('gifts', (game.memory.get('gifts') ?? 0) + 1);
      },
    },
    harvest: {
      every: '10m',
      async run(game) {
        await game.goTo('town');
        if (await game.isEnabled('harvest')) await game.click('harvest');
      },
    },
    dig: {
      every: '2h',
      async run(game) {
        await game.goTo('mine');
        while ((await game.read('energy')) > 0.5) {
          const gem = (await game.read('board')).flat().find((cell) => cell.value === 'gem');
          if (!gem) return;
          await game.tap(gem, { times: 20 });
        }
      },
    },
    buy: {
      every: '6h',
      async run(game) {
        await game.goTo('shop');
        const wanted = (await game.read('wares')).filter(
          (row) => row.isEnabled && !game.settings.avoid.some((name) => row.words.includes(name)),
        );
        const [dearest] = wanted.sort((a, b) => (b.number ?? 0) - (a.number ?? 0));
        if (!dearest) return game.log('Nothing is affordable');
        await game.click(dearest);
      },
    },
  },
});
