import { defineScript, number, picture, text } from 'reelbot';

export default defineScript({
  name: 'errands',
  locators: {
    start: text('Start'), confirm: text('Confirm'), cart: text('Cart'),
    lantern: text('Lantern'), collect: text('Collect'), done: text('All done'),
    offer: text('Daily offer'), close: text('Close'),
    chest: picture('chest.png'),
    gold: number({ x: 200, y: 150, width: 240, height: 56 }),
  },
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
