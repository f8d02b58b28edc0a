import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { createRenderer, exactLabels, profileFor, SKIN_NAMES, TablesGame } from '../../src/arena/index.ts';
import { formatNumber } from '../../src/arena/numerals.ts';
import { growRect, intersect, type Rect } from '../../src/core/geometry.ts';
import { cropImage, type Image, samePixels } from '../../src/core/image.ts';
import { fieldRects, press, STEADY } from './support.ts';

const hashOf = (image: Image) => createHash('sha1').update(image.data).digest('hex');

/** The smallest rectangle that holds every pixel that clearly differs. */
function changedArea(a: Image, b: Image): Rect | null {
  const [xs, ys] = [new Set<number>(), new Set<number>()];
  for (let at = 0; at < a.data.length; at++) {
    if (Math.abs(a.data[at] - b.data[at]) <= 48) continue;
    xs.add((at >> 2) % a.width);
    ys.add(Math.floor((at >> 2) / a.width));
  }
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return xs.size ? { x, y, width: Math.max(...xs) + 1 - x, height: Math.max(...ys) + 1 - y } : null;
}

describe.each(SKIN_NAMES)('the %s skin', (skin) => {
  test('draws digits of its stated height, inside the watched rectangle', async () => {
    const [dealt, waiting] = [2, 30].map(
      (roundSeconds) => new TablesGame({ ...STEADY, skin, scoring: 'points', roundSeconds }),
    );
    const margin = 8;
    const box = fieldRects(dealt.profile())['table1.red'];
    const around = growRect(box, margin);
    const [full, empty] = await Promise.all([dealt, waiting].map((game) => createRenderer(game)));
    const ink = changedArea(full.region(3900, around), empty.region(3900, around)) as Rect;
    const { heightPx, outline } = dealt.settings.skin.digits;
    expect(Math.abs(ink.height - heightPx - 2 * (outline?.widthPx ?? 0))).toBeLessThanOrEqual(3);
    expect(Math.min(ink.x, ink.y)).toBeGreaterThan(margin);
    expect(ink.x + ink.width).toBeLessThan(margin + box.width);
    expect(ink.y + ink.height).toBeLessThan(margin + box.height);
  });

  test('hides part of the digits with every kind of notice', async () => {
    const options = { ...STEADY, skin, roundSeconds: 89 };
    const noticed = new TablesGame({ ...options, noticeRate: 1 });
    const timer = fieldRects(noticed.profile())['table1.timer'];
    const [covered, clear] = await Promise.all([noticed, new TablesGame(options)].map((game) => createRenderer(game)));
    const rounds = noticed.table(1).roundsBetween(0, 4_000_000);
    // Where 1 differs from 8, or from 88 if the timer is padded, is where the shortest number lies.
    const { clock, digits } = noticed.settings.skin.formats.timer ?? {};
    const shortest = changedArea(clear.region(88_999, timer), clear.region(clock || digits ? 1000 : 81_000, timer));
    const notices = new Map(rounds.map(({ notice }) => [notice?.cover, notice?.fromMs as number]));
    expect(notices.size).toBe(4);
    for (const ms of notices.values()) {
      const hidden = changedArea(covered.region(ms, timer), clear.region(ms, timer)) as Rect;
      expect(intersect(hidden, shortest as Rect)?.width).toBeGreaterThan(1);
    }
  });
});

test.each(['wins', 'points'] as const)('pixels change exactly when labels do, scoring %s', async (scoring) => {
  const game = new TablesGame({ seed: 4, tables: 2, roundSeconds: 10, noticeRate: 1, wander: true, scoring });
  press(game, 1500, 'red');
  press(game, 2500, 'confirm');
  const renderer = await createRenderer(game);
  const rects = fieldRects(game.profile());
  const valueByLook = new Map<string, string>();
  const lookByValue = new Map<string, string>();
  for (const { field, fromMs, toMs, value } of exactLabels(game, 0, 40_000).filter((label) => rects[label.field])) {
    for (const ms of [fromMs, toMs - 1]) {
      const look = hashOf(renderer.region(ms, rects[field]));
      expect(valueByLook.get(field + look) ?? value).toBe(value);
      if (value !== 'none') expect(lookByValue.get(field + value) ?? look).toBe(look);
      valueByLook.set(field + look, value);
      lookByValue.set(field + value, look);
    }
  }
  expect(lookByValue.size).toBeGreaterThan(50);
});

test.each([
  ['classic', 1],
  ['giant', 1],
  ['gold', 1.5],
  ['glass', 1],
])('repainting only what changed gives the picture that a fresh start does: %s at %d', async (skin, scale) => {
  const game = new TablesGame({ skin, roundSeconds: 5, dealingSeconds: 3, staggerSeconds: 0.7, noticeRate: 1 });
  press(game, 1000, 'red');
  press(game, 2000, 'confirm');
  const running = await createRenderer(game, { scale });
  for (let ms = 0; ms < 9000; ms += skin === 'glass' ? 1000 : 130) running.frame(ms);
  const fresh = await createRenderer(game, { scale });
  const frame = running.frame(9000);
  expect([frame.width, frame.height]).toEqual([1280 * scale, 720 * scale]);
  expect(changedArea(frame, fresh.frame(9000))).toBeNull();
  for (const rect of Object.values(fieldRects(game.profile()))) {
    const scaled = { x: rect.x * scale, y: rect.y * scale, width: rect.width * scale, height: rect.height * scale };
    expect(samePixels(fresh.region(9000, scaled), cropImage(frame, scaled))).toBe(true);
  }
});

test('between two ticks, classic moves outside the watched boxes, glass inside them, and flat nowhere', async () => {
  const motion = async (skin: string) => {
    const game = new TablesGame({ ...STEADY, skin });
    const renderer = await createRenderer(game);
    const [before, after] = [renderer.frame(1100), renderer.frame(1900)];
    const rects = Object.values(fieldRects(game.profile()));
    const moving = rects.filter((rect) => !samePixels(cropImage(before, rect), cropImage(after, rect)));
    return [!samePixels(before, after), moving.length];
  };
  expect(await motion('classic')).toEqual([true, 0]);
  expect(await motion('glass')).toEqual([true, 5]);
  expect(await motion('flat')).toEqual([false, 0]);
});

test('a random skin follows the seed', () => {
  const skinOf = (seed: number) => new TablesGame({ skin: 'random', seed }).settings.skin.name;
  expect(new Set(Array.from({ length: 200 }, (_, seed) => skinOf(seed)))).toEqual(new Set(SKIN_NAMES));
  expect(skinOf(7)).toBe(skinOf(7));
});

test('a profile has the chip and the scoring of its game', () => {
  expect(profileFor().layout.buttons.chip).toBeUndefined();
  const { layout, scoring, tables } = profileFor({ chip: true, scoring: 'points', tables: 2 });
  expect([layout.buttons.chip?.width, scoring, tables.length]).toEqual([44, 'points', 2]);
});

test.each([
  [75, { clock: true }, '01:15'],
  [7, { digits: 2 }, '07'],
  [-12_345, { separator: ',', prefix: '$' }, '-$12,345'],
  [120, { signed: true, unit: ' pts' }, '+120 pts'],
])('%d in the format %o is %s', (value, format, text) => {
  expect(formatNumber(value, format)).toBe(text);
});
