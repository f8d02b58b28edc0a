/** One edit to a script: each passage is replaced by the one after it. */
export interface ScriptChange {
  game: 'errands' | 'shop';
  what: string;
  edits: string[];
}

const changesTo =
  (game: ScriptChange['game']) =>
  (what: string, ...edits: string[]): ScriptChange => ({ game, what, edits });
const [errands, shop] = [changesTo('errands'), changesTo('shop')];
const click = (name: string): string => `await game.click('${name}');`;
const MINING = `for (let tap = 0; tap < 5; tap++) ${click('mine')}`;
const [TYPING, DRAGGING] = ["await game.type('Robin');", "await game.drag('chest', 'cart');"];
const [READY, DONE] = ["await game.waitFor('ready');", "await game.waitFor('done');"];
const GREY_TOO = ["'Travel'", "'Travel', { faint: true }"];

export const BREAKING_SCRIPTS: ScriptChange[] = [
  shop('drops its first step', click('collect'), ''),
  shop('drops the purchase', click('sword'), ''),
  shop('drops its last step', click('travel'), '', "await game.waitFor('bye');", ''),
  shop('adds a sale', click('sword'), click('sell') + click('sword')),
  shop('adds a key', click('sword'), `await game.press('Escape');${click('sword')}`),
  shop('swaps its first two steps', click('collect'), '', MINING, MINING + click('collect')),
  shop('buys before it has mined', click('sword'), '', MINING, click('sword') + MINING),
  shop('buys twice', click('sword'), click('sword') + click('sword')),
  shop('collects twice', click('collect'), click('collect') + click('collect')),
  shop('double-clicks the purchase', "click('sword')", "click('sword', { count: 2 })"),
  shop('right-clicks', "click('collect')", "click('collect', { button: 'right' })"),
  shop('sells all in place of collecting', "text('Collect')", "text('Sell all')"),
  shop('buys gems in place of the sword', "text('Sword')", "text('Gems')"),
  shop('clicks just beside its button', "text('Collect')", "text('Collect').offset(0, 34)"),
  shop('mines too little for the sword', 'tap < 5', 'tap < 2'),
  shop('travels before the button is enabled', READY, '', ...GREY_TOO),
  shop('sleeps too short a time in place of waiting', READY, 'await game.sleep(800);', ...GREY_TOO),
  shop('waits for a colour that only the pointer causes', "colour('#c06020')", "colour('#40b060')"),
  shop('throws after its first step', MINING, "throw new Error('out of luck');"),
  shop('returns early', READY, 'return;'),
  errands('never types a name', TYPING, ''),
  errands('types another name', "'Robin'", "'Robyn'"),
  errands('types while the screen is loading', "await game.waitFor('confirm');", ''),
  errands('confirms before it types', TYPING, '', click('confirm'), click('confirm') + TYPING),
  errands('drops the drag', DRAGGING, ''),
  errands('drags the wrong way', "'chest', 'cart'", "'cart', 'chest'"),
  errands('restarts in place of starting', "text('Start')", "text('Restart')"),
  errands('leaves its reward for later', "text('Collect')", "text('Later')"),
  errands('scrolls the wrong way', 'dy: 192', 'dy: -192'),
  errands('buys the offer', "text('Close')", "text('Buy')"),
  errands('has no interrupt', "interrupts: { offer: (game) => game.click('close') },", ''),
  errands('throws at its very end', DONE, `${DONE} throw new Error('no');`),
  errands('waits at its end for words that never come', "text('All done')", "text('Well done')"),
  errands('waits for ever', DONE, "await game.waitFor('start', { timeoutMs: Infinity });"),
];

export const HARMLESS_SCRIPTS: ScriptChange[] = [
  shop('pauses for half a second', click('sword'), `await game.sleep(500);${click('sword')}`),
  shop('pauses for a minute at its start', click('collect'), `await game.sleep(60_000);${click('collect')}`),
  shop('sleeps long enough in place of waiting', READY, 'await game.sleep(4000);'),
  shop('lets its click wait for the button to be enabled', READY, ''),
  shop('logs', click('sword'), `game.emit('note', 'buying');${click('sword')}`),
  shop('mines more', 'tap < 5', 'tap < 9'),
  shop('mines just enough', 'tap < 5', 'tap < 4'),
  shop('finds the purchase by its order', "text('Buy').beside(text('Sword'))", "text('Buy').nth(0)"),
  shop('clicks the button by its colour', click('travel'), click('ready')),
  shop('clicks a corner by its point', "click('collect')", 'click({ x: 26, y: 58 })'),
  shop('hovers first', click('collect'), `await game.move('collect');${click('collect')}`),
  errands('pauses for half a second', DRAGGING, `await game.sleep(500);${DRAGGING}`),
  errands('types a key at a time', TYPING, "for (const key of 'Robin') await game.press(key);"),
  errands('scrolls in smaller turns', 'dy: 192', 'dy: 100'),
  errands('drags more slowly', "'chest', 'cart'", "'chest', 'cart', { durationMs: 900 }"),
  errands(
    'looks for Start in a region',
    "text('Start')",
    "text('Start').in({ x: 0, y: 180, width: 640, height: 200 })",
  ),
];
