import { join } from 'node:path';
import { expect, test } from 'vitest';
import { approve, proposeActions } from '../../src/authoring/approve.ts';
import { whyNotActing } from '../../src/gate/pass-rules.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { cutClip } from '../../src/tools/clip/clip.ts';
import { scratch } from '../support/cli.ts';
import { gateOn, recordPlay } from '../support/plays.ts';
import { type Box, definitionWith } from '../support/toy-game.ts';
import { runVirtually } from '../support/virtual-live.ts';

const XS = { red: 30, green: 130, blue: 230 };
const show = () => Object.entries(XS).map(([colour, x]) => ({ colour, x: x - 10 }) as Box);
const playOf = (...colours: (keyof typeof XS)[]) =>
  recordPlay({ show }, async (hand) => {
    for (const colour of colours) await hand.wait(700).then(() => hand.click({ x: XS[colour], y: 30 }));
    await hand.wait(500);
  });

const clicks = (...colours: string[]) => colours.map((colour) => `await game.click('${colour}');`).join(' ');
const scriptOf = (first: string, second: string, more = '') =>
  definitionWith(`tasks: {
    first: { every: '10s', async run(game) { ${first} } },
    second: { at: '04:00', ${more} async run(game) { ${second} } },
  }`);

test('each task is gated on a play of its own, and a pass needs them all', async () => {
  const profile = scriptOf(clicks('red'), clicks('green', 'blue'));
  expect(await gateOn(await playOf('green', 'blue'), profile)).toMatchObject({ passed: true, mayAct: false });
  expect(whyNotActing(await loadBot(profile))).toContain('no play has shown the task first');
  expect(await gateOn(await playOf('red'), profile)).toMatchObject({ passed: true, mayAct: true });
});

test('one play may show several, in their order', async () => {
  const profile = scriptOf(clicks('red'), clicks('green', 'blue'));
  expect(await gateOn(await playOf('red', 'green', 'blue'), profile)).toMatchObject({
    mayAct: true,
    script: { tasks: ['first', 'second'] },
  });
});

test.each([
  ['does more', clicks('green', 'blue', 'red'), /did no more, but bot\.ts:\d+ would click 30,30/],
  ['does less', clicks('green'), /at step 2 of 2/],
  ['throws at its end', `${clicks('green', 'blue')} throw new Error('oops');`, /oops/],
])('a task that %s fails', async (_, second, words) => {
  expect((await gateOn(await playOf('green', 'blue'), scriptOf(clicks('red'), second))).failure).toMatch(words);
});

test('a task that did nothing in a play does not count, and one that only looks needs none', async () => {
  const [play, idle] = [await playOf('red'), "if (await game.sees('white')) await game.click('white');"];
  expect(await gateOn(play, scriptOf(clicks('red'), idle))).toMatchObject({ passed: true, mayAct: false });
  const looking = scriptOf(clicks('red'), clicks('blue'), 'acts: false,');
  expect(await gateOn(play, looking)).toMatchObject({ mayAct: true });
  const { actions, events } = await runVirtually(await loadBot(looking), { show, endMs: 3000 });
  expect([actions.length, events('alert')[0].value]).toEqual([1, expect.stringContaining('it may not click')]);
});

test('an approved run counts for the tasks that were done in it', async () => {
  const profile = scriptOf(clicks('red'), `await game.sleep(3000); ${clicks('green')}`);
  for (const [endMs, mayAct] of [
    [2000, false],
    [30_000, true],
  ] as const) {
    const record = join(scratch(), 'run');
    await runVirtually(await loadBot(profile), { show, endMs, record });
    approve(await proposeActions(record, profile));
    expect(await gateOn(record, profile)).toMatchObject({ failure: null, mayAct });
  }
});

test('a task that only went to its screen does not count, unless going there is all that it does', async () => {
  // The first click, on green, takes the game from red to blue.
  let isAway = false;
  const game = {
    show: () => show().filter(({ colour }) => colour !== (isAway ? 'red' : 'blue')),
    act: () => (isAway = true),
  };
  const play = await recordPlay(game, async (hand) => {
    await hand.wait(700).then(() => hand.click({ x: XS.green, y: 30 }));
    await hand.wait(1000);
  });
  const mayAct = async (way: string, rest: string) => {
    const screens = `screens: { home: { sign: 'red', to: { away: ${way} } }, away: { sign: 'blue' } }`;
    const task = `{ every: '1h', async run(game) { await game.goTo('away'); ${rest} } }`;
    const gate = await gateOn(play, definitionWith(`${screens}, tasks: { visit: ${task} }`));
    expect(gate.failure).toBeNull();
    return gate.mayAct;
  };
  const untried = "if (await game.sees('white')) await game.click('white');";
  expect(await mayAct("'green'", '')).toBe(true);
  expect(await mayAct("'green'", untried)).toBe(false);
  expect(await mayAct("(game) => game.click('green')", untried)).toBe(false);
});

test('nor does it count by a clip that begins after it has looked', async () => {
  let isAway = false;
  const game = {
    show: () => show().filter(({ colour }) => colour !== (isAway ? 'red' : 'blue')),
    act() {
      isAway = !isAway;
    },
  };
  const screens =
    "screens: { home: { sign: 'red', to: { away: 'green' } }, away: { sign: 'blue', to: { home: 'green' } } }";
  const body =
    "if (await game.sees('white')) await game.click('white'); await game.goTo('away'); await game.goTo('home');";
  const profile = definitionWith(`${screens}, tasks: { visit: { every: '1h', async run(game) { ${body} } } }`);
  const [record, out] = [join(scratch(), 'run'), join(scratch(), 'clip')];
  const { actions } = await runVirtually(await loadBot(profile), { ...game, endMs: 9000, record });
  await cutClip(record, { from: actions[1].ms - 150, to: 9000, out, profile });
  approve(await proposeActions(out, profile));
  expect(await gateOn(out, profile)).toMatchObject({ failure: null, script: { made: 1 }, mayAct: false });
});

test('a task that did not fail in an approved run may not fail in its replay', async () => {
  const record = join(scratch(), 'run');
  const tasksWith = (end: string) =>
    definitionWith(`tasks: {
      first: { every: '1h', async run(game) { ${clicks('red')} } },
      flaky: { every: '1h', acts: false, run(game) { if (game.now() % 60_000 < 4000) throw new Error('early'); } },
      last: { every: '1h', async run(game) { ${clicks('green')} ${end} } },
    }`);
  const profile = tasksWith('');
  await runVirtually(await loadBot(profile), { show, endMs: 9000, record });
  approve(await proposeActions(record, profile));
  expect(await gateOn(record, profile)).toMatchObject({ failure: null, mayAct: true });
  expect((await gateOn(record, tasksWith("throw new Error('oops');"))).failure).toMatch(/the task last failed.*oops/);
});
