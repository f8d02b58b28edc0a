import { expect, test } from 'vitest';
import { eitherSense } from '../../src/api/script/either.ts';
import { whyNoTarget } from '../../src/api/targets.ts';
import { type Box, playToy, scriptWith } from '../support/toy-game.ts';

const RED: Box = { colour: 'red' };
const GREEN: Box = { colour: 'green', x: 200, y: 100 };
const EITHER = "colour('#ff0000').or(colour('#00ff00').offset(3, 0))";
const play = (locator: string, boxes: Box[], body = "await game.click('it', { timeoutMs: 500 });") =>
  playToy(scriptWith(body, { locators: `it: ${locator}` }), { show: () => boxes });

test('a.or(b) is found as either, and each look keeps its own offset', async () => {
  expect((await play(EITHER, [RED])).actions).toMatchObject([{ x: 30, y: 30, label: 'it' }]);
  expect((await play(EITHER, [GREEN])).actions).toMatchObject([{ x: 213, y: 110, label: 'it' }]);
  expect((await play(`${EITHER}.offset(0, 4)`, [GREEN])).actions).toMatchObject([{ x: 213, y: 114 }]);
  const third = await play(`${EITHER}.or(colour('#0000ff'))`, [{ colour: 'blue', x: 100 }]);
  expect(third.actions).toMatchObject([{ x: 110, y: 30 }]);
});

test('while its looks are on different things it is seen, and clicked only once it is narrowed', async () => {
  const both = await play(EITHER, [RED, GREEN]);
  expect(both.actions).toEqual([]);
  expect(both.stop.reason).toContain('its looks are on different things, at 30,30 and 210,110');
  const listed = await play(EITHER, [RED, GREEN], "game.emit('all', (await game.all('it')).map(({ x }) => x).join());");
  expect(listed.events).toEqual([['all', '30,213']]);
  expect((await play(`${EITHER}.nth(1)`, [RED, GREEN])).actions).toMatchObject([{ x: 213 }]);
  const right = `${EITHER}.in({ x: 160, y: 0, width: 160, height: 180 })`;
  expect((await play(right, [RED, GREEN])).actions).toMatchObject([{ x: 213 }]);
});

test('two looks of one thing are one match', async () => {
  expect((await play("colour('#ff0000').or(colour('#f00505'))", [RED])).actions).toMatchObject([{ x: 30, y: 30 }]);
});

test('a time-out says why each look was not found', async () => {
  const { stop } = await play(EITHER, []);
  expect(stop.reason).toMatch(/for the colour 255,0,0, the largest patch.*; for the colour 0,255,0, the largest patch/);
});

test('a region for the whole also narrows a look that has its own', async () => {
  const wide = "colour('#ff0000').in({ x: 0, y: 0, width: 320, height: 180 })";
  const right = `${wide}.or(colour('#00ff00')).in({ x: 160, y: 0, width: 160, height: 180 })`;
  expect((await play(right, [RED])).actions).toEqual([]);
  expect((await play(right, [{ ...RED, x: 200 }])).actions).toMatchObject([{ x: 210 }]);
});

test('while one look is disabled, another on something else is not clicked', async () => {
  const lookAt = (x: number, detail = {}) => ({
    search: { kind: 'line' },
    find: async () => [{ value: 'yes', region: { x, y: 0, width: 9, height: 9 }, score: 1, detail }],
  });
  const doubtWith = async (detail: object) => whyNoTarget((await eitherSense([lookAt(0, detail), lookAt(50)])())[0]);
  expect(await doubtWith({ faintness: 'disabled' })).toContain('on different things');
  expect(await doubtWith({ faintness: 'covered' })).toBeUndefined();
});
