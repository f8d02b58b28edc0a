import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openRecording } from '../../src/recording/recording.ts';
import { dragOnPicture, seriousViolations, startUi } from '../support/ui.ts';
import { expect, test } from '../support/ui-fixture.ts';

const RECORDING = 'recordings/tables-teach';
const MARKUP = '<img src=x onerror=alert(1)>';

test.use({ bundled: [[RECORDING, 'templates/tables'], { scope: 'test' }] });

test('the keyboard steps, finds an error, labels and undoes, and the address keeps the place', async ({
  page,
  ui,
  workspace,
}) => {
  const labels = join(workspace, RECORDING, 'labels.csv');
  writeFileSync(labels, 'field,from_ms,to_ms,value\ntable3.blue,20000,21000,777\n');
  await page.goto(`${ui.url}#replay?recording=${RECORDING}`);
  await expect(page.getByText('1 error')).toBeVisible();
  for (const key of ['Shift+ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowLeft']) await page.keyboard.press(key);
  await expect(page.getByRole('img', { name: 'Frame 12', exact: true })).toBeVisible();
  const { stored } = [...openRecording(join(workspace, RECORDING)).storedFrames()][11];
  const kept = stored.parts.filter(({ kind }) => kind === 'exact');
  const shown = await page.locator('.sheet > canvas').evaluate(
    (canvas, rects) =>
      rects.map(({ x, y, width, height }) => canvas.getContext('2d').getImageData(x, y, width, height).data.join()),
    kept.map(({ rect }) => rect),
  );
  expect(kept.length).toBeGreaterThan(0);
  expect(kept.filter((part, at) => part.pixels().data.join() !== shown[at]).map(({ rect }) => rect)).toEqual([]);
  await expect(page.getByText('Regions only')).toBeVisible();
  await page.keyboard.press('e');
  await expect(page.getByRole('region', { name: 'table3.blue' })).toContainText('differs from its label');
  await expect(page).toHaveURL(/ms=20\d\d\d&field=table3.blue/);
  await page.reload();
  await expect(page.getByRole('region', { name: 'table3.blue' })).toContainText('777');
  expect(await seriousViolations(page)).toEqual([]);

  await page.keyboard.press('3');
  await expect(page.getByRole('button', { name: /Accept \d/ })).toBeEnabled();
  await page.keyboard.press('a');
  await expect.poll(() => readFileSync(labels, 'utf8')).toMatch(/source\ntable3.blue,20000,21000,\d+,accepted\n$/);
  await expect(page.getByText('No errors')).toBeVisible();
  await page.keyboard.press('Control+z');
  await expect.poll(() => readFileSync(labels, 'utf8')).toMatch(/value\ntable3.blue,20000,21000,777\n$/);
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(page.getByText(/pictures labelled/)).toBeVisible();
  expect(await seriousViolations(page)).toEqual([]);
});

test('a reading follows a box while it is dragged, and undo puts the box back', async ({ page, ui, workspace }) => {
  const timerX = () =>
    JSON.parse(readFileSync(join(workspace, 'templates/tables/profile.json'), 'utf8')).layout.timer.x;
  const before = timerX();
  await page.goto(`${ui.url}#calibrate?recording=${RECORDING}`);
  const tag = page.getByTitle('Timer box').locator('.tag');
  await expect(tag).toHaveText(/^\d/);
  expect(await seriousViolations(page)).toEqual([]);
  await dragOnPicture(page, { x: 220, y: 126 }, { x: 160, y: 126 }, { release: false });
  await expect(tag).toHaveText(/^–/);
  expect(timerX()).toBe(before);
  await page.mouse.up();
  await expect.poll(timerX).toBe(before - 60);
  await page.keyboard.press('Control+z');
  await expect.poll(timerX).toBe(before);
});

test('markup in names and labels stays text, and a bare or damaged recording is no trouble', async ({
  page,
  ui,
  workspace,
}) => {
  const marked = join(workspace, 'recordings', MARKUP);
  cpSync(join(workspace, RECORDING), marked, { recursive: true });
  writeFileSync(join(marked, 'manifest.json'), JSON.stringify({ version: 1, id: 'bare', source: 'record' }));
  writeFileSync(join(marked, 'labels.csv'), `field,from_ms,to_ms,value\n${MARKUP},0,1000,${MARKUP}\n`);
  appendFileSync(join(workspace, RECORDING, 'journal.jsonl'), 'nonsense\n');
  await page.goto(ui.url);
  await expect(page.getByText('The recording is damaged')).toBeVisible();
  expect(await seriousViolations(page)).toEqual([]);
  await page.getByRole('link', { name: `recordings/${MARKUP}` }).click();
  await expect(page.getByRole('img', { name: 'Frame 1', exact: true })).toBeVisible();
  await expect(page.getByRole('button', { name: MARKUP })).toHaveText(MARKUP);
  await expect(page.getByRole('button', { name: 'Make the profile' })).toBeVisible();
  await expect(page.locator('img[src="x"]')).toHaveCount(0);
});

test('bot live --ui shows the run, which outlasts a lost connection and a closed page', async ({
  context,
  workspace,
  serve,
}) => {
  const arena = await serve({ noticeRate: 0 });
  const run = await startUi(workspace, [
    'live',
    '--ui',
    '--profile',
    'templates/tables',
    '--headless',
    '--url',
    arena.url,
  ]);
  try {
    const first = await context.newPage();
    await first.route('**/news?*', (route) => route.abort());
    await first.goto(run.url);
    await expect(first.getByText('The connection is lost')).toBeVisible();
    await first.unrouteAll();
    await expect(first.getByRole('heading', { name: 'Watching' })).toBeVisible();
    await expect(first.getByText('The connection is lost')).toBeHidden();
    await first.close();

    const page = await context.newPage();
    await page.goto(run.url);
    await expect(page.getByRole('img', { name: 'Table 6 now' })).toBeVisible();
    await page.getByRole('button', { name: 'Pause all' }).click();
    await page.getByRole('button', { name: 'Resume table 6' }).click();
    await expect(
      page.getByText('The operator paused it', { exact: true }).and(page.locator('.table-card p')),
    ).toHaveCount(5);
    await page.getByRole('button', { name: 'Stop', exact: true }).click();
    expect(await run.finished).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('Stopped: the operator stopped it'),
    });
    await expect(page.getByRole('heading', { name: 'Reelbot has ended' })).toBeVisible();
  } finally {
    await run.stop();
  }
});
