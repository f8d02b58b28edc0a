import { describe, expect, it } from 'vitest';
import { type Box, playToy, scriptWith } from '../support/toy-game.ts';

const RED: Box = { colour: 'red' };
const GREEN: Box = { colour: 'green', x: 200, y: 100 };
const FINISHED = { reason: 'the script finished' };

describe('an action', () => {
  it('waits until its target is there and has stopped moving', async () => {
    const show = (ms) => (ms < 1000 ? [] : [{ ...RED, x: Math.min(200, (ms - 1000) / 10) }]);
    const { actions, stop } = await playToy(scriptWith("await game.click('red');"), { show });
    expect(actions).toMatchObject([{ kind: 'click', x: 210, y: 30, ms: 3200, label: 'red' }]);
    expect(stop).toMatchObject(FINISHED);
    expect(stop.failed).toBeUndefined();
  });

  it('is given in every kind, in order', async () => {
    const body = `await game.drag('red', 'green'); await game.scroll({ x: 5, y: 6 }, { dy: 120 }); await game.type('é!');
      await game.press('Enter', { holdMs: 300 }); await game.click('green', { button: 'right', count: 2 });
      await game.move('red'); await game.keyDown('w'); await game.keyUp('w');`;
    expect((await playToy(scriptWith(body), { show: () => [RED, GREEN] })).actions).toMatchObject([
      { kind: 'drag', from: { x: 30, y: 30 }, to: { x: 210, y: 110 } },
      { kind: 'scroll', x: 5, y: 6, dy: 120 },
      { kind: 'type', text: 'é!' },
      { kind: 'key', key: 'Enter', holdMs: 300 },
      { kind: 'click', button: 'right', count: 2 },
      { kind: 'move' },
      { kind: 'keyDown' },
      { kind: 'keyUp' },
    ]);
  });

  it('is tried again where nothing was pressed, and never where it may have landed', async () => {
    const statuses = ['blocked', 'expired', 'done', 'failed'];
    const script = scriptWith("await game.click('red');\nawait game.click('red');");
    const { actions, stop } = await playToy(script, { show: () => [RED], act: () => statuses.shift() });
    expect(actions).toHaveLength(4);
    expect(stop).toMatchObject({ failed: true, reason: 'bot.ts:5: could not click red: the toy said so' });
  });

  it('has its result waited for, however long the first one takes', async () => {
    const script = scriptWith('for (let at = 0; at < 4; at++) await game.click({ x: 5, y: 5 });');
    const { actions, stop } = await playToy(script, { show: () => [RED], answerMs: 2500 });
    expect(actions.map(({ ms }) => ms)).toEqual([100, 2700, 5300, 7900]);
    expect([stop.reason, stop.failed]).toEqual([FINISHED.reason, undefined]);
  });

  it('is not sent, and does not time out, during a pause', async () => {
    const signals = [
      [0, 'pause'],
      [9000, 'resume'],
    ].map(([ms, name]) => ({ kind: 'command', ms, command: { name } }));
    const script = scriptWith("await game.click('red', { timeoutMs: 2000 });");
    expect((await playToy(script, { show: () => [RED], signals })).actions).toMatchObject([{ ms: 9300 }]);
  });
});

describe('a script', () => {
  it('has loops, helpers, conditions and try', async () => {
    const body = `const tap = (name) => game.click(name);
      for (let at = 0; at < 3; at++) if (await game.sees('red')) await tap('red');
      try { await game.waitFor('blue', { timeoutMs: 500 }); } catch (error) { game.emit('late', String(error instanceof TimeoutError)); }
      game.emit('blue', await game.sees('blue'));`;
    const { actions, events } = await playToy(scriptWith(body), { show: () => [RED] });
    expect([actions.length, events]).toEqual([
      3,
      [
        ['late', 'true'],
        ['blue', 'false'],
      ],
    ]);
  });

  it('waits for the first of several things, for all of them, for one to go, and for stillness', async () => {
    const body = `game.emit('first', await game.waitForFirst(['red', 'green']));
      game.emit('race', await Promise.race([game.waitFor('white', { timeoutMs: 1500 }).then(() => 'white'), game.waitFor('red').then(() => 'red')]));
      const [red, blue] = await Promise.all([game.waitFor('red'), game.waitFor('blue')]);
      await game.waitForGone('green'); await game.waitForStill(); await game.sleep(1000); await game.click(blue);`;
    const show = (ms) =>
      [ms < 4000 && GREEN, ms > 1000 && RED, ms > 2000 && { colour: 'blue', x: Math.min(ms, 6000) / 50, y: 60 }].filter(
        Boolean,
      );
    const { events, actions, stop } = await playToy(scriptWith(body), { show });
    expect(events).toEqual([
      ['first', 'green'],
      ['race', 'red'],
    ]);
    expect([actions[0].ms, stop.reason]).toEqual([7600, FINISHED.reason]);
  });

  it('narrows a locator to a region, to the nth match and to beside another, and lists its matches', async () => {
    const red = "colour('#ff0000')";
    const locators = `low: ${red}.in({ x: 0, y: 90, width: 100, height: 90 }), second: ${red}.nth(1), last: ${red}.nth(-1).offset(3, -4),
      near: ${red}.beside(colour('#00ff00')), under: ${red}.beside(colour('#0000ff'), 'below'), ninth: ${red}.nth(8)`;
    const body = `for (const name of ['low', 'second', 'last', 'near', 'under']) await game.click(name);
      game.emit('all', (await game.all('red')).map(({ x, y }) => x + ',' + y).join(' ')); game.emit('ninth', await game.sees('ninth'));`;
    const reds = [
      [20, 22],
      [120, 20],
      [20, 100],
      [160, 100],
      [280, 150],
    ].map(([x, y]): Box => ({ ...RED, x, y }));
    const show = () => [...reds, GREEN, { colour: 'blue', x: 280, y: 60 }];
    const { actions, events } = await playToy(scriptWith(body, { locators }), { show });
    expect(actions.map(({ x, y }) => `${x},${y}`)).toEqual(['30,110', '130,30', '293,156', '170,110', '290,160']);
    expect(events).toEqual([
      ['all', '30,32 130,30 30,110 170,110 290,160'],
      ['ninth', 'false'],
    ]);
  });

  it('looks only for what it is waiting for, and for its interrupts', async () => {
    const looked = new Set();
    const observers = [{ onStep: ({ readings }) => void looked.add(Object.keys(readings ?? {}).join()) }];
    const script = scriptWith("await game.click('red'); await game.click('green');", {
      more: 'interrupts: { white() {} },',
    });
    await playToy(script, { show: () => [RED, GREEN] }, { observers });
    expect([...looked]).toEqual(['', 'white,red', 'white', 'white,green']);
  });
});

describe('a fault names its line', { timeout: 60_000 }, () => {
  const show = () => [RED, { ...GREEN, width: 4, height: 4 }];

  it('for a time-out, with the best candidate and the screen, and raises an alert that saves a clip', async () => {
    const { stop, events } = await playToy(
      scriptWith("await game.click('red');\nawait game.click('green', { timeoutMs: 2000 });"),
      { show },
    );
    expect(stop.failed).toBe(true);
    expect(stop.reason).toBe(
      'bot.ts:5: timed out after 2 s, waiting to click green: the colour 0,255,0 is not there: the best candidate is 4x4 at 200,100, with a score of 0.53: the largest patch has 16 pixels, and 30 are needed. No text is on screen',
    );
    expect(events).toEqual([['alert', stop.reason]]);
  });

  it.each([
    ["await game.click('rad');", 'no locator is called "rad". Did you mean "red"?'],
    ['await game.click({ x: 999, y: 1 });', '999,1 is not a point of the 320x180 canvas'],
    ["await game.press('Entr');", 'no key is called "Entr"'],
    ["while (game.sees('red'));", '1000 waits are open at once'],
    ["throw new Error('out of gold');", 'out of gold'],
    ["game.click('red');", 'it returned before it could click red. Put await before that call'],
  ])('for %s', async (line, cause) => {
    const { stop } = await playToy(scriptWith(`await game.sleep(100);\n${line}`), { show });
    expect(stop).toMatchObject({ failed: true, reason: expect.stringContaining(`bot.ts:5: ${cause}`) });
  });

  it.each([
    ['await new Promise((done) => setTimeout(done, 5));', /bot.ts:5: .*setTimeout[\s\S]*game.sleep/],
    ["await require('node:fs/promises').stat('.');", /bot.ts:4: .*awaits something other than the game/],
    [
      "await fetch('data:,hello');\nawait require('node:fs/promises').stat('.');",
      /bot.ts:4: .*awaits something other than the game/,
    ],
    ['await new Promise(() => {});', /bot.ts:4: .*awaits something other than the game/],
    ['await game.forever(async () => {});', /bot.ts:5: a round of `forever` waited for nothing/],
    [
      "let n = 0; await game.forever(async () => { await game.sleep(100); game.emit('n', n++); });",
      /bot.ts:5: .*depends on a variable/,
    ],
  ])('for %s, which replay could not repeat', async (line, message) => {
    await expect(playToy(scriptWith(`await game.sleep(100);\n${line}`), { show })).rejects.toThrow(message);
  });
});
