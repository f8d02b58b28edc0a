// No wrong label is saved, and no work is lost.

import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeJsonDurably } from '../../src/files/durable.ts';
import { loadProfile } from '../../src/host/load-bot.ts';
import { commonSchema } from '../../src/profile/profile.ts';
import { writePng } from '../../src/vision/image-file.ts';
import { bot, ROOT, scratch } from '../support/cli.ts';
import { grey } from '../support/footage.ts';
import { readJsonFile } from '../support/live.ts';
import { dragOnPicture } from '../support/ui.ts';
import { expect, expectSoundAtEachWidth, test } from '../support/ui-fixture.ts';

const RECORDING = 'recordings/tables-teach';

test.use({ bundled: [[RECORDING, 'recordings/fishing-dusk', 'templates'], { scope: 'test' }] });

test('an impossible value is refused, Escape cancels, and undo outlasts both and another recording', async ({
  page,
  ui,
  workspace,
}) => {
  const path = join(workspace, RECORDING, 'labels.csv');
  rmSync(path);
  const saved = () => expect.poll(() => (existsSync(path) ? readFileSync(path, 'utf8') : ''));
  await page.goto(`${ui.url}#label?recording=${RECORDING}&field=table1.result&ms=5000`);
  await expect(page.getByRole('button', { name: 'P ⇧P' })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Window for one event' }).getByRole('textbox')).toHaveCount(0);
  await page.keyboard.press('Shift+P');
  await saved().toMatch(/table1.result,4\d+,\d+,P\n$/);
  const one = readFileSync(path, 'utf8');
  for (const [bot, field, value, possible] of [
    ['tables', 'table1.result', 'Q', 'B, P, T, none'],
    ['monitor', 'screen', 'victroy', 'victory'],
  ]) {
    const added = [{ field, fromMs: 0, toMs: 9, value, others: {} }];
    const { revision } = (await ui.call('labels', { recording: RECORDING })).body;
    const { body } = await ui.call('changeLabels', {
      recording: RECORDING,
      profile: `templates/${bot}`,
      revision,
      removed: [],
      added,
    });
    expect(body.error).toContain(possible);
  }

  await page.getByLabel('Field', { exact: true }).selectOption('table1.timer');
  const box = page.getByLabel('Value of picture 1', { exact: true });
  await box.fill('1.5');
  await box.press('Enter');
  await expect(page.getByRole('alert')).toContainText('It can be a whole number of seconds');
  await expect(box).toHaveValue('');
  await box.fill('7');
  await box.press('Escape');
  await expect(page.getByText('1 label saved')).toBeVisible();
  await saved().toBe(one);

  for (const recording of ['recordings/fishing-dusk', RECORDING]) {
    await page.getByLabel('Recording', { exact: true }).selectOption(recording);
    await expect(page.getByText(recording === RECORDING ? '1 label saved' : '16 labels saved')).toBeVisible();
  }
  appendFileSync(path, 'table2.red,0,900,ignore\n');
  await expect(page.getByText('2 labels saved')).toBeVisible();
  await page.reload();
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByText(`Undid the labelling of table1.result in ${RECORDING}.`)).toBeVisible();
  await saved().toBe('field,from_ms,to_ms,value\ntable2.red,0,900,ignore\n');
  await expect(page.getByText('1 label saved')).toBeVisible();

  await page.getByLabel('Field', { exact: true }).selectOption('action.click');
  await dragOnPicture(page, { x: 100, y: 100 }, { x: 200, y: 150 });
  await saved().toMatch(/action.click,\d+,\d+,(99|10[01]) (99|10[01]) (99|10[01]) (49|5[01])\n/);
  await expectSoundAtEachWidth(page);
});

test('a group of look-alikes shows its least alike members, and can be split', async ({ page, ui, workspace }) => {
  const shots = scratch();
  for (const [at, level] of [100, 100, 106, 111, 130, 130].entries()) {
    const image = grey({ width: 1280, height: 720 }, level);
    for (let row = 0; row < 720; row += 2) image.data.fill(255, 4 * 1280 * row, 4 * 1280 * (row + 1));
    await writePng(join(shots, `${at}.png`), image);
  }
  await bot(['import', shots, '--out', 'shades', '--profile', 'templates/tables'], { cwd: workspace });
  await page.goto(`${ui.url}#label?recording=shades&field=table1.timer`);
  await expect(page.getByText('0 of 1 picture labelled')).toBeVisible();
  await expect(page.getByAltText('One of its least alike members').first()).toBeVisible();
  await page.getByRole('button', { name: 'Split picture 1' }).click();
  await expect(page.getByText('0 of 2 pictures labelled')).toBeVisible();
});

test('a picture is checked first and can be undone, and a mask outlasts another view', async ({
  page,
  ui,
  workspace,
}) => {
  const bobber = () => readFileSync(join(workspace, 'templates/fishing/bobber.png'));
  const good = bobber();
  await page.goto(`${ui.url}#calibrate?recording=recordings/fishing-dusk&ms=800`);
  await page.getByRole('button', { name: 'Cut from this frame' }).click();
  await dragOnPicture(page, { x: 600, y: 380 }, { x: 630, y: 420 }, { width: 800 });
  await page.getByRole('button', { name: 'Save bobber' }).click();
  await expect(page.getByRole('alert')).toContainText('Nothing was changed');
  expect(bobber().equals(good)).toBe(true);

  await dragOnPicture(page, { x: 375, y: 231 }, { x: 407, y: 273 }, { width: 800 });
  await page.getByRole('button', { name: 'Oval' }).click();
  const ignored = await page.getByText(/% is ignored/).innerText();
  for (const view of ['Sessions', 'Calibrate']) await page.getByRole('button', { name: view, exact: true }).click();
  await expect(page.getByText(/% is ignored/)).toHaveText(ignored);
  expect(ignored).not.toMatch(/^0%/);
  await page.getByRole('button', { name: 'Save bobber' }).click();
  await expect.poll(() => bobber().equals(good)).toBe(false);
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => bobber().equals(good)).toBe(true);
  await expect.poll(() => readJsonFile(join(workspace, 'templates/fishing/profile.json')).tunedOn).toBeUndefined();
});

test('undo leaves a change that was made on disk, and outlasts a refused value', async ({ page, ui, workspace }) => {
  const path = join(workspace, 'templates/tables/profile.json');
  await page.goto(`${ui.url}#calibrate?recording=${RECORDING}&step=Settings`);
  const commit = async (label: string, text: string) => {
    await page.getByLabel(label, { exact: true }).fill(text);
    await page.keyboard.press('Enter');
  };
  await commit('Size width', '1290');
  await expect.poll(() => readJsonFile(path).size.width).toBe(1290);
  await commit('License public key', 'short');
  await expect(page.getByRole('alert')).toContainText('43 characters');
  const { x } = readJsonFile(path).layout.timer;
  await page.getByTitle('Timer box').press('ArrowRight');
  await expect.poll(() => readJsonFile(path).layout.timer.x).toBe(x + 1);
  await expect(page.getByRole('alert')).toBeHidden();
  const edited = readJsonFile(path);
  edited.layout.timer.x = x + 5;
  writeJsonDurably(path, edited);
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByRole('alert')).toContainText('layout.timer has been changed');
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => readJsonFile(path)).toMatchObject({ size: { width: 1280 }, layout: { timer: { x: x + 5 } } });

  await commit('Patterns', '');
  await page.getByRole('dialog', { name: 'Remove all patterns?' }).getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByLabel('Patterns', { exact: true })).toHaveValue(edited.patterns);
  expect(readJsonFile(path).patterns).toBe(edited.patterns);
});

test('the answers about a game of tables are written into its profile', async ({ page, ui, workspace }) => {
  const saved = () => expect.poll(() => readJsonFile(join(workspace, 'templates/tables/profile.json')));
  await page.goto(`${ui.url}#calibrate?recording=${RECORDING}&step=Regions`);
  await page.getByLabel('What do the two scores show?').selectOption('points');
  await saved().toMatchObject({ scoring: 'points' });
  await page.getByLabel('What places a bet?').selectOption('One click on a side');
  await saved().not.toHaveProperty('layout.buttons.confirm');
  await page.getByLabel('Must a chip be picked before a side?').selectOption('Yes: draw the chip');
  await dragOnPicture(page, { x: 40, y: 300 }, { x: 80, y: 330 });
  await saved().toHaveProperty('layout.buttons.chip.width', expect.closeTo(40, -1));
  await expectSoundAtEachWidth(page);
  await page.getByText('When to stop').click();
  await page.getByLabel('After this many bets').fill('20');
  await page.keyboard.press('Enter');
  await saved().toMatchObject({ maxBets: 20 });
});

test("every key of a profile has a control, a template's tolerance too", async ({ ui }) => {
  for (const name of ['tables', 'monitor', 'fishing', 'moles']) {
    const { definition } = await loadProfile(join(ROOT, 'templates', name));
    const paths = (await ui.call('profile', { profile: `templates/${name}` })).body.settings.map(({ path }) =>
      path.join('.'),
    );
    const keys = [...Object.keys({ ...commonSchema.shape, ...definition.settings }), 'popUps'].filter(
      (key) => key !== '$schema',
    );
    expect(keys.filter((key) => !paths.some((path) => `${path}.`.startsWith(`${key}.`)))).toEqual([]);
    expect(paths.includes('templates.victory.tolerance')).toBe(name === 'monitor');
  }
});
