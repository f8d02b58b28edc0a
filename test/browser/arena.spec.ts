import { test as base, expect, type Frame, type Page } from '@playwright/test';
import { type Arena, profileFor, startArena, type Variant } from '../../src/arena/index.ts';
import { centreOf, offsetRect, type Point } from '../../src/core/geometry.ts';
import { decodeImage } from '../../src/vision/image-file.ts';
import { fieldRects } from '../arena/support.ts';

const PROFILE = profileFor();
const TIMER = fieldRects(PROFILE)['table1.timer'];

const test = base.extend<{ arena: Arena }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  arena: async ({}, use) => {
    const arena = await startArena({ roundSeconds: 200, noticeRate: 0 });
    await use(arena);
    await arena.close();
  },
});
test.use({ viewport: PROFILE.page.viewport });

async function open(page: Page, arena: Arena, ...variants: Variant[]) {
  await page.goto(arena.urlFor(...variants));
  const frame = page.frames().at(-1) as Frame;
  await frame.waitForSelector('canvas[data-ready]');
  return frame;
}

/** Where a point of the game is in the window. Playwright's own box leaves out the scale of a cross-site frame. */
async function inWindow(frame: Frame, point: Point) {
  const canvas = await frame.evaluate(() => document.querySelector('canvas')?.getBoundingClientRect().toJSON());
  const inner = { x: canvas.x + point.x, y: canvas.y + point.y };
  if (!frame.parentFrame()) return inner;
  return (await frame.frameElement()).evaluate((iframe: HTMLElement, { x, y }) => {
    const box = iframe.getBoundingClientRect();
    const scale = box.width / iframe.offsetWidth;
    return { x: box.x + (iframe.clientLeft + x) * scale, y: box.y + (iframe.clientTop + y) * scale };
  }, inner);
}

async function click(frame: Frame, button: 'red' | 'confirm') {
  const { x, y } = await inWindow(frame, centreOf(offsetRect(PROFILE.layout.buttons[button], PROFILE.tables[5])));
  await frame.page().mouse.click(x, y);
}

/** The opacity of the timer box's corner, as a script in the page reads it between frames. */
const readBack = (frame: Frame) =>
  frame.evaluate(({ x, y }) => {
    const copy = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
    copy.drawImage(document.querySelector('canvas') as HTMLCanvasElement, -x, -y);
    try {
      return copy.getImageData(0, 0, 1, 1).data[3];
    } catch (error) {
      return (error as Error).name;
    }
  }, TIMER);

for (const [variants, expected] of [
  [[], 255],
  [['iframe'], 255],
  [['webgl'], 0],
  [['transparent'], 0],
  [['tainted'], 'SecurityError'],
] as [Variant[], number | string][]) {
  test(`the ${variants[0] ?? 'plain'} page shows the game and takes a bet`, async ({ page, arena }) => {
    const frame = await open(page, arena, ...variants);
    expect(new URL(frame.url()).hostname === new URL(page.url()).hostname).toBe(variants[0] !== 'iframe');
    await expect.poll(() => readBack(frame)).toBe(expected);
    const box = offsetRect(PROFILE.layout.red, PROFILE.tables[0]);
    const clip = { ...(await inWindow(frame, { x: box.x + 6, y: box.y + 6 })), width: 2, height: 2 };
    const { data } = await decodeImage(await page.screenshot({ clip }));
    expect([...data.subarray(0, 3)]).toEqual([0x8f, 0x1a, 0x26]);
    await click(frame, 'red');
    await click(frame, 'confirm');
    await expect.poll(() => arena.record().bets).toMatchObject([{ table: 6, side: 'red' }]);
  });
}

test('a reloaded page rejoins the game, where a moved canvas and a dialog stay', async ({ page, arena }) => {
  const frame = await open(page, arena);
  const canvas = frame.locator('canvas');
  expect(await canvas.boundingBox()).toMatchObject({ x: 17, y: 17 });
  await click(frame, 'red');
  await arena.control({ type: 'move', x: 30, y: 20 });
  await arena.control({ type: 'dialog', show: true });
  await Promise.all([page.waitForEvent('load'), arena.control({ type: 'reload' })]);
  await frame.waitForSelector('canvas[data-ready]');
  expect(await canvas.boundingBox()).toMatchObject({ x: 47, y: 37 });
  await click(frame, 'confirm');
  await arena.control({ type: 'dialog', show: false });
  await click(frame, 'confirm');
  await expect.poll(() => arena.record()).toMatchObject({ pageClicks: [{ on: 'dialog' }], bets: [{ side: 'red' }] });
  expect(arena.record().clicks).toHaveLength(2);
});

test('labels stay true to the pixels while the page stalls and a table freezes', async ({ page, arena }) => {
  const frame = await open(page, arena);
  const sampleFor = (stallMs: number) =>
    frame.evaluate(
      async ({ rect, stallMs }) => {
        const context = document.querySelector('canvas')?.getContext('2d') as CanvasRenderingContext2D;
        const samples = [];
        for (const endMs = Date.now() + 2500; Date.now() < endMs; await new Promise((wake) => setTimeout(wake, 80))) {
          for (const stallEndMs = Date.now() + stallMs; Date.now() < stallEndMs; );
          const { data } = context.getImageData(rect.x, rect.y, rect.width, rect.height);
          samples.push({ epochMs: Date.now(), look: data.reduce((hash, byte) => (hash * 31 + byte) | 0, 0) });
        }
        return samples;
      },
      { rect: TIMER, stallMs },
    );
  const samples = [...(await sampleFor(0)), ...(await sampleFor(1100))];
  await arena.control({ type: 'freeze', table: 1 });
  const frozen = (await sampleFor(0)).slice(-3);
  await arena.control({ type: 'thaw', table: 1 });

  const labels = arena.labels(arena.startedAtEpochMs, Date.now()).filter(({ field }) => field === 'table1.timer');
  const pairs = [...samples, ...frozen].flatMap(({ epochMs, look }) => {
    const ms = epochMs - arena.startedAtEpochMs;
    return labels.filter(({ fromMs, toMs }) => fromMs <= ms && ms < toMs).map(({ value }) => ({ value, look }));
  });
  const distinct = (key: (pair: (typeof pairs)[0]) => unknown) => new Set(pairs.map(key)).size;
  const values = distinct(({ value }) => value);
  expect(values).toBeGreaterThanOrEqual(3);
  expect([distinct(({ look }) => look), distinct(({ value, look }) => `${value} ${look}`)]).toEqual([values, values]);
  expect(Math.max(...labels.map(({ fromMs, toMs }) => toMs - fromMs))).toBeGreaterThan(2200);
});

test('the page says so when its server has gone', async ({ page }) => {
  const arena = await startArena();
  await page.goto(arena.url);
  await page.locator('canvas[data-ready]').waitFor();
  await expect(page.getByRole('alert')).toBeHidden();
  await arena.close();
  await expect(page.getByRole('alert')).toContainText('The arena has stopped');
});
