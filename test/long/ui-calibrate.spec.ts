import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { readImage } from '../../src/vision/image-file.ts';
import { readJsonFile } from '../support/live.ts';
import { dragOnPicture } from '../support/ui.ts';
import { expect, expectSoundAtEachWidth, test } from '../support/ui-fixture.ts';

const savedIn = (workspace: string, bot: string) =>
  expect.poll(() => readJsonFile(join(workspace, 'templates', bot, 'profile.json')));

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

async function tabTo(page: Page, control: Locator) {
  await expect(control).toBeVisible();
  for (let presses = 0; presses < 100; presses++) {
    if (await control.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press('Tab');
  }
  throw new Error(`Tab does not reach ${control}`);
}

async function commit(control: Locator, text: string) {
  await control.fill(text);
  await control.press('Enter');
}

test('a bobber is cut and masked with the keyboard alone', async ({ page, ui, workspace }) => {
  await page.goto(`${ui.url}#calibrate?recording=recordings/fishing-live&ms=1932`);
  await tabTo(page, page.getByRole('button', { name: 'Cut from this frame' }));
  await press(page, 'Enter');
  await tabTo(page, page.getByRole('button', { name: 'place it by its numbers' }));
  await press(page, 'Enter');
  for (const [key, value] of Object.entries({ x: 441, y: 247, width: 36, height: 50 })) {
    await tabTo(page, page.getByRole('spinbutton', { name: key, exact: true }));
    await press(page, 'Control+a', ...String(value), 'Enter');
  }
  await tabTo(page, page.getByRole('button', { name: 'Mask', exact: true }));
  // From the middle to the top left corner, paint twenty pixels along the top, and erase the last of them.
  await press(page, ...Array(2).fill('Shift+ArrowLeft'), ...Array(3).fill('Shift+ArrowUp'));
  await press(page, 'Space', 'Shift+ArrowRight', 'Shift+ArrowRight', 'Space', 'Delete', 'Delete');
  await expectSoundAtEachWidth(page);
  await tabTo(page, page.getByRole('button', { name: 'Save bobber' }));
  await press(page, 'Enter');

  await expect(page.getByText('In this frame, bobber is yes')).toBeVisible();
  const { width, height, data } = await readImage(join(workspace, 'templates/fishing/bobber.png'));
  const alphaAt = (x: number, y: number) => data[4 * (y * width + x) + 3];
  expect([width, height]).toEqual([36, 50]);
  expect([alphaAt(0, 0), alphaAt(10, 2), alphaAt(20, 0), alphaAt(10, 10)]).toEqual([0, 0, 255, 255]);
  await savedIn(workspace, 'fishing').toMatchObject({ tunedOn: [expect.any(String)] });
});

test("the fishing bot's inputs and settings are set without JSON", async ({ page, ui, workspace }) => {
  await page.goto(`${ui.url}#calibrate?recording=recordings/fishing-live`);
  await page.getByText('Cast and reel').click();
  await commit(page.getByLabel('Reel key'), 'no such key');
  await expect(page.getByRole('alert')).toContainText('Name one key');
  await expect(page.getByLabel('Reel key')).toHaveValue('Space');
  await page.getByLabel('Reel by').selectOption('right');
  await page.getByLabel('Cast by').selectOption('left');
  await dragOnPicture(page, { x: 400, y: 225 }, { x: 500, y: 300 }, { width: 800 });
  await expectSoundAtEachWidth(page);
  await page.getByText('Settings', { exact: true }).click();
  await commit(page.getByLabel('Scales to'), '1.5');
  await page.getByLabel('Audio enabled').uncheck();
  await savedIn(workspace, 'fishing').toMatchObject({
    cast: { click: { x: 500, y: 300 }, button: 'left' },
    reel: { click: 'bobber', button: 'right' },
    scales: { from: 0.5, to: 1.5 },
    audioEnabled: false,
  });
  await expectSoundAtEachWidth(page);
});

test("a stat of the monitor's is added, drawn and read", async ({ page, ui, workspace }) => {
  await page.goto(`${ui.url}#calibrate?recording=recordings/monitor-check&ms=16000`);
  await page.locator('summary', { hasText: 'Stats' }).click();
  await page.getByRole('button', { name: /^Units lost(?! box)/ }).click();
  await page.getByRole('button', { name: 'Drop it' }).click();
  await commit(page.getByLabel('Name of another stat'), 'Men down');
  await expect(page.getByText('Drag round the')).toBeVisible();
  await dragOnPicture(page, { x: 720, y: 263 }, { x: 828, y: 285 });
  // The recording's label for the units lost in this game.
  await expect(page.getByRole('button', { name: 'Men down 1', exact: true })).toBeVisible();
  await savedIn(workspace, 'monitor').toMatchObject({
    stats: { fields: { men_down: { region: { x: expect.closeTo(720 / 1280, 2), y: expect.closeTo(263 / 720, 2) } } } },
  });
  await savedIn(workspace, 'monitor').not.toHaveProperty('stats.fields.units_lost');
  await expectSoundAtEachWidth(page);
});

test('one table gets a box of its own', async ({ page, ui, workspace }) => {
  const { layout } = readJsonFile(join(workspace, 'templates/tables/profile.json'));
  await page.goto(`${ui.url}#calibrate?recording=recordings/tables-teach`);
  await page.getByLabel('Tables that the regions are for').selectOption('2');
  await page.getByTitle('Timer box').press('ArrowRight');
  await page.getByText('Settings', { exact: true }).click();
  await commit(page.getByLabel('Page viewport width'), '1500');
  await savedIn(workspace, 'tables').toMatchObject({ layout, page: { viewport: { width: 1500, height: 800 } } });
  await savedIn(workspace, 'tables').toHaveProperty('tables.1.layout.timer.x', layout.timer.x + 1);
  await expectSoundAtEachWidth(page);
});

test("the lists in a bot of one's own are drawn and typed", async ({ page, ui, workspace }) => {
  const module = join(workspace, 'templates/moles/bot.ts');
  const withList = 'settings: { skipped: z.array(z.int()).default([]),';
  writeFileSync(module, readFileSync(module, 'utf8').replace('settings: {', withList));
  const { holes } = readJsonFile(join(workspace, 'templates/moles/profile.json'));
  await page.goto(`${ui.url}#calibrate?recording=recordings/moles-check`);
  await page.getByRole('button', { name: 'Holes 7 optional' }).click();
  await dragOnPicture(page, { x: 20, y: 30 }, { x: 60, y: 80 }, { width: 640 });
  await page.getByText('Settings', { exact: true }).click();
  await commit(page.getByLabel('Skipped'), '1, 3');
  await savedIn(workspace, 'moles').toMatchObject({
    holes: [...holes, { x: 20, y: 30, width: 40, height: 50 }],
    skipped: [1, 3],
  });
});
