import { defineScript, number, picture, text } from 'reelbot';

const steps = { start: text('Start'), confirm: text('Confirm'), cart: text('Cart'), lantern: text('Lantern') };
const ending = { collect: text('Collect'), done: text('All done') };
const popUp = { offer: text('Daily offer'), close: text('Close') };
const gold = number({ x: 200, y: 150, width: 240, height: 56 });

export default defineScript({
  name: 'errands',
  locators: { ...steps, ...ending, ...popUp, gold, chest: picture('chest.png') },
  interrupts: { offer: (game) => game.click('close') },
  async play(game) {
    await game.click('start');
    await game.waitFor('confirm');
    await game.type('Robin');
    await game.click('confirm');
    await game.drag('chest', 'cart');
    await game.scrollUntil('lantern', { x: 320, y: 210 }, { dy: 192 });
    await game.click('lantern');
    game.emit('gold', await game.read('gold'));
    await game.click('collect');
    await game.waitFor('done');
  },
});
