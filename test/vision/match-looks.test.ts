import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCanvas } from '@napi-rs/canvas';
import { describe, expect, test } from 'vitest';
import { centreOf } from '../../src/core/geometry.ts';
import { cropImage } from '../../src/core/image.ts';
import { encodePng } from '../../src/vision/image-file.ts';
import { match, matchAll, Template } from '../../src/vision/match/index.ts';
import { COLOURLESS, inGrey, LOOK_ALIKES, LOOKS } from '../support/match-looks.ts';
import { controlOf, draw, scene, shaded } from '../support/match-scenes.ts';
import { playToy, SIZE, scriptWith } from '../support/toy-game.ts';

const SEEDS = Array.from({ length: 20 }, (_, index) => 2000 + index);
/** How many of the 20 are found, where it is not all. */
const LEAST_FOUND = { 'a hover tint': 19, 'a pulse': 13, 'a see-through button': 19 };

describe.each(Object.entries(LOOKS))('%s', (name, { shown, template = (seed) => controlOf(seed).image }) => {
  const templates = SEEDS.map((seed) => new Template(template(seed)));

  test('is found, at its middle', () => {
    const results = SEEDS.map((seed, index) => ({ seed, ...match(templates[index], scene(seed, shown(seed))) }));
    const hits = results.filter(({ found }) => found);
    expect(hits.length).toBeGreaterThanOrEqual(LEAST_FOUND[name] ?? SEEDS.length);
    for (const { seed, region } of hits) {
      const [seen, wanted] = [region, controlOf(seed).region].map(centreOf);
      expect(Math.hypot(seen.x - wanted.x, seen.y - wanted.y)).toBeLessThanOrEqual(3);
    }
  });

  test('lets in no look-alike', async () => {
    const accepted = [];
    for (const [change, screenOf] of Object.entries(LOOK_ALIKES)) {
      if (COLOURLESS.includes(name) && /greyed|hue/.test(change)) continue;
      for (const [index, seed] of SEEDS.slice(0, 4).entries()) {
        if (match(templates[index], await screenOf(seed, shown(seed))).found) accepted.push({ change, seed });
      }
    }
    expect(accepted).toEqual([]);
  });
});

interface Button {
  x?: number;
  word?: string;
  fill?: string;
  scale?: number;
  dot?: string;
}

const BOX = { x: 10, y: 60, width: 96, height: 48 };

function spriteOf({ word = 'Play', fill = '#2a60c0', dot }: Button) {
  const context = createCanvas(BOX.width, BOX.height).getContext('2d');
  Object.assign(context, { fillStyle: fill }).fillRect(4, 4, 88, 40);
  Object.assign(context, { fillStyle: '#fff', font: 'bold 20px "DejaVu Sans"', textAlign: 'center' }).fillText(
    word,
    48,
    31,
  );
  context.arc(86, 10, 7, 0, 7);
  if (dot) Object.assign(context, { fillStyle: dot }).fill();
  return context.canvas;
}

const buttons = (...all: Button[]) =>
  draw(SIZE.width, SIZE.height, (context) => {
    Object.assign(context, { fillStyle: '#283850' }).fillRect(0, 0, SIZE.width, SIZE.height);
    for (const { x = BOX.x, scale = 1, ...look } of all) {
      context.setTransform(scale, 0, 0, scale, x + BOX.width / 2, BOX.y + BOX.height / 2);
      context.drawImage(spriteOf(look), -BOX.width / 2, -BOX.height / 2);
    }
  });
const pictureOf = (button: Button) => cropImage(buttons(button), BOX);
const play = new Template(pictureOf({}));

test.each([
  ['badge', { dot: '#f22' }],
  ['tint', { fill: '#4684f0' }],
  ['size', { scale: 1.08 }],
])('a match says that it is despite its %s, which `exact` refuses', (change, button) => {
  expect(match(play, buttons(button))).toMatchObject({ found: true, despite: [change] });
  expect(match(play, buttons(button), { exact: true }).found).toBe(false);
});

test('a template that has a badge needs it, in its own colour', () => {
  const lit = new Template(pictureOf({ dot: '#2e2' }));
  expect([{ dot: '#2e2' }, { dot: '#f22' }, {}].map((button) => match(lit, buttons(button)).found)).toEqual([
    true,
    false,
    false,
  ]);
});

test('a dark button may light up, but a vivid one that fades as far is disabled', () => {
  expect(match(new Template(pictureOf({ fill: '#182830' })), buttons({ fill: '#5c7078' })).found).toBe(true);
  expect(match(play, buttons({ fill: '#7498d6' })).found).toBe(false);
});

test('an icon that scaling has made a line shorter is found', () => {
  const cup = (footPx: number) =>
    draw(80, 70, (context) => {
      Object.assign(context, { fillStyle: '#111' }).fillRect(0, 0, 80, 70);
      Object.assign(context, { fillStyle: '#fe8' }).fillRect(26, 14, 28, 16);
      context.fillRect(38, 30, 4, 10);
      context.fillRect(28, 40, 24, footPx);
      context.fillRect(20, 46, 40, 2);
    });
  const template = new Template(cropImage(cup(2), { x: 15, y: 8, width: 50, height: 44 }));
  expect(match(template, cup(1))).toMatchObject({ found: true, despite: ['layout'] });
  expect(match(template, cup(0)).found).toBe(false);
});

test('the picture as it was cut comes first, and matchAll has the changed ones too', () => {
  const row = buttons({ dot: '#f22' }, { x: 112, fill: '#4684f0' }, { x: 214 });
  expect(match(play, row).region.x).toBe(214);
  const places = matchAll(play, row).map(({ region }) => region.x);
  expect([places[0], places.toSorted((a, b) => a - b)]).toEqual([214, [10, 112, 214]]);
});

test('a pulsing button is found among others of its style', () => {
  const row = buttons({ word: 'Quit' }, { x: 112, scale: 1.06 }, { x: 214, word: 'Help' });
  expect(centreOf(match(play, row).region)).toEqual({ x: 160, y: 84 });
});

test('where the screen has a grey template in grey, its coloured twin is not it', () => {
  const inside = { x: 16, y: 66, width: 84, height: 36 };
  const grey = new Template(inGrey(cropImage(buttons({}), inside)));
  expect(matchAll(grey, buttons({}, { x: 112 }))).toHaveLength(2);
  expect(matchAll(grey, buttons({}, { x: 112, fill: '#5b5b5b' }))).toMatchObject([{ region: { x: 118 } }]);
});

test('neither the template nor the screen is written to, when their pixels are buffers', () => {
  const [picture, screen] = [inGrey(pictureOf({})), pictureOf({})].map((image) => ({
    ...image,
    data: Buffer.from(image.data),
  }));
  expect(match(new Template(picture), screen).despite).toEqual(['colour']);
  expect([picture.data.equals(inGrey(pictureOf({})).data), screen.data.equals(pictureOf({}).data)]).toEqual([
    true,
    true,
  ]);
});

test.each([
  ['tolerance: 1.5', { tolerance: 1.5 }, shaded(buttons({}), 0.8), {}],
  ['anyLight: true', { anyLight: true }, shaded(buttons({}), 0.4), {}],
  ['confirm: false', { confirm: false }, buttons({ word: 'Pray' }), {}],
  ['threshold: 0.99', { threshold: 0.99 }, buttons({ fill: '#2050b0' }), { threshold: 1 }],
  ['scales: { from: 1.11, to: 1.17 }', { scales: { from: 1.11, to: 1.17 } }, buttons({ x: 100, scale: 1.14 }), {}],
])('a near miss names { %s }, which accepts it', (words, option, screen, asked) => {
  expect(match(play, screen, asked).reason).toContain(`; { ${words} } would accept it`);
  expect(match(play, screen, option).found).toBe(true);
});

test('a plain miss names no option', () => {
  expect(match(play, buttons()).reason).not.toMatch(/accept/);
});

test('a script clicks the middle of a pulsing picture', async () => {
  const profile = scriptWith("await game.click('it');", { locators: "it: picture('it.png')" });
  writeFileSync(join(profile, 'it.png'), await encodePng(pictureOf({})));
  const show = (ms: number) => buttons({ x: 112, scale: 1 + 0.05 * Math.sin((ms / 500) * Math.PI) });
  expect((await playToy(profile, { show, endMs: 1000 })).actions).toMatchObject([{ kind: 'click', x: 160, y: 84 }]);
});
