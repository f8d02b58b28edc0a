import { join } from 'node:path';
import { expect, test } from 'vitest';
import { approve, proposeActions } from '../../src/authoring/approve.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { scratch } from '../support/cli.ts';
import { gateOn, recordPlay } from '../support/plays.ts';
import { type Box, definitionWith } from '../support/toy-game.ts';
import { runVirtually, type VirtualRun } from '../support/virtual-live.ts';

const RED: Box = { colour: 'red' };
const BLUE: Box = { colour: 'blue', x: 200 };
const GREEN: Box = { colour: 'green', x: 100, y: 100 };

/** `show` is told how many taps there have been on red, and how many other clicks. */
async function tap(
  body: string,
  show = (_taps: number, _others: number) => [RED],
  more = '',
  game: Partial<VirtualRun> = {},
) {
  const [times, others]: number[][] = [[], []];
  const profile = definitionWith(`${more} async play(game) { ${body} }`);
  const ran = await runVirtually(await loadBot(profile), {
    endMs: 60_000,
    show: () => show(times.length, others.length),
    act: ({ x }, ms) => void (x === 30 ? times : others).push(ms),
    ...game,
  });
  return { ...ran, profile, times, others, rate: (1000 * (times.length - 1)) / (times.at(-1) - times[0]) };
}

test.each([
  ['{ times: 250 }', 250, 20],
  ['{ times: 12, perSecond: 1 }', 12, 1],
])('tap with %s makes just so many, at that pace', async (options, count, perSecond) => {
  const { times, rate, stop } = await tap(`await game.tap('red', { ...${options}, timeoutMs: 500 });`);
  expect([times.length, stop.failed]).toEqual([count, undefined]);
  expect(rate / perSecond).toBeCloseTo(1, 1);
});

const MEANWHILE = "const tapping = game.tap('red', { times: 60 }); await game.click('green'); await tapping;";
const withGreen = (taps: number) => (taps >= 20 ? [RED, GREEN] : [RED]);

test('it goes on while the script waits, and makes way for its click', async () => {
  const { times, others } = await tap(MEANWHILE, withGreen);
  expect([times.length, others.length, times.filter((ms) => ms < others[0]).length < 30]).toEqual([60, 1, true]);
});

test('it stops for a pop-up, and makes the rest afterwards', async () => {
  const show = (taps: number, closed: number) => (taps >= 10 && closed === 0 ? [RED, BLUE] : [RED]);
  const { times, others } = await tap(
    "await game.tap('red', { times: 40 });",
    show,
    "interrupts: { blue: (game) => game.click('blue') },",
  );
  expect([times.length, times.filter((ms) => ms < others[0]).length <= 12]).toEqual([40, true]);
});

test('it stops on a pause', async () => {
  const signals = ['pause', 'resume'].map((name, at) => ({ kind: 'command', ms: 1000 + 5000 * at, command: { name } }));
  const { times } = await tap("await game.tap('red', { times: 40 });", undefined, '', { signals });
  expect([times.length, times.filter((ms) => ms > 1000 && ms < 6000)]).toEqual([40, []]);
});

test('it stops when its target goes, and when what it waits for comes', async () => {
  const gone = await tap("await game.tap('red', { times: 90, timeoutMs: 900 });", (taps) => (taps < 5 ? [RED] : []));
  expect([gone.times.length <= 7, gone.stop.reason]).toEqual([true, expect.stringContaining('waiting to tap red')]);
  const until = await tap("await game.tap('red', { until: 'green' }); await game.sleep(2000);", withGreen);
  expect([until.times.length <= 22, until.stop.failed]).toEqual([true, undefined]);
  expect((await tap("await game.tap('red', { until: 'green', timeoutMs: 900 });")).stop.reason).toContain(
    '0,255,0 is not there',
  );
});

test('one that forever would drop is refused', async () => {
  const body = "game.tap('red', { times: Infinity }); await game.forever(() => game.sleep(100));";
  await expect(tap(body)).rejects.toThrow('`forever` would end this tap');
});

test('one that was not awaited ends with the script, if it ran beside another wait', async () => {
  const beside = await tap("game.tap('red', { times: 600 }); await game.click('green');", () => [RED, GREEN]);
  expect(beside.stop.failed).toBeUndefined();
  expect(
    (await tap("game.tap('red', { times: Infinity }); await game.waitFor('green');", withGreen)).stop.failed,
  ).toBeUndefined();
  expect((await tap("game.tap('red', { times: 5 });")).stop.reason).toContain('Put await before that call');
  expect((await tap("await game.tap('red');")).stop.reason).toContain('tap needs a whole number of times');
});

test('a run with taps and a click between them can be approved and gated', async () => {
  const record = join(scratch(), 'run');
  const { profile } = await tap(MEANWHILE, withGreen, '', { record });
  approve(await proposeActions(record, profile));
  expect(await gateOn(record, profile)).toMatchObject({ failure: null, mayAct: true });
});

test('taps follow a play, however many the person made, but are no single click', async () => {
  const playOf = (count: number) => {
    let taps = 0;
    const game = { show: () => (taps >= count ? [RED, GREEN] : [RED]), act: () => taps++ };
    return recordPlay(game, async (hand) => {
      await hand.wait(600);
      for (let made = 0; made < count; made++) await hand.click({ x: 30, y: 30 }, 100);
      await hand.wait(900);
      await hand.click({ x: 110, y: 110 });
      await hand.wait(400);
    });
  };
  const scriptOf = (options: string) =>
    definitionWith(`async play(game) { await game.tap('red', ${options}); await game.click('green'); }`);
  const play = await playOf(6);
  for (const options of ['{ times: 20 }', "{ until: 'green' }"])
    expect(await gateOn(play, scriptOf(options))).toMatchObject({ failure: null, mayAct: true });
  expect(await gateOn(await playOf(1), scriptOf('{ times: 20 }'))).toMatchObject({ mayAct: false });
});
