// What the Script view shows of a script that has gone wrong, and each way to mend it.

import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { recordPlay } from '../support/plays.ts';
import { serveSite } from '../support/site.ts';
import { type Box, definitionWith, playToy, scriptWith } from '../support/toy-game.ts';
import { expect, expectSoundAtEachWidth, test } from '../support/ui-fixture.ts';

const BOXES: Box[] = [
  { colour: 'red', x: 120 },
  { colour: 'blue', y: 100 },
];
const ALL_STEPS = /^The script makes all \d steps?/;

const it = test.extend({
  bundled: [[], { option: true }],
  /** Opens a profile on a play in which red and then blue are clicked, or on other footage. */
  async open({ page, ui, workspace }, use) {
    const play = async (hand) => {
      for (const at of [
        { x: 130, y: 30 },
        { x: 30, y: 110 },
      ])
        await hand.wait(700).then(() => hand.click(at));
      await hand.wait(700);
    };
    await recordPlay({ show: () => BOXES }, play, join(workspace, 'play'));
    await use(async (profile: string, recording = 'play') => {
      cpSync(profile, join(workspace, 'script'), { recursive: true });
      await page.goto(`${ui.url}#script?recording=${recording}&profile=script`);
      return join(workspace, 'script/bot.ts');
    });
  },
});

it('a wrong click is drawn beside the right one, and typing mends it without undoing a change on disk', async ({
  page,
  open,
}) => {
  const module = await open(scriptWith("await game.click('red');\nawait game.click('red');"));
  await expect(page.locator('.sheet .wanted')).toHaveText('Step 2: click 30,110');
  await expect(page.locator('.sheet .instead')).toContainText('Script: click 130,30');
  await expectSoundAtEachWidth(page);

  const code = page.getByLabel('The code of bot.ts');
  for (const key of ['Control+End', 'ArrowUp', 'End', 'Shift+Home']) await code.press(key);
  await page.keyboard.insertText("await game.click('blue'); //");
  writeFileSync(module, `// Theirs.\n${readFileSync(module, 'utf8')}`);
  await expect(code).toContainText('// Theirs.');
  await code.press('Control+z');
  await expect(code).not.toContainText("click('blue')");
  await expect(code).toContainText('// Theirs.');
  await code.press('Control+Shift+z');
  const mayClose = () => page.evaluate(() => dispatchEvent(new Event('beforeunload', { cancelable: true })));
  expect(await mayClose()).toBe(false);
  await code.press('Control+s');
  await expect(page.getByText(ALL_STEPS)).toBeVisible();
  expect(await mayClose()).toBe(true);
});

it('a repair is shown and then written, and coverage names what never ran', async ({ page, open }) => {
  const body =
    "await game.click('red');\nif (await game.sees('white'))\n  await game.click('white');\nawait game.click('green');";
  const module = await open(scriptWith(body));
  const broken = readFileSync(module, 'utf8');
  await page.getByRole('button', { name: 'Look for a mend' }).click();
  await expect(page.getByRole('region', { name: 'Repair' })).toContainText(/green broke.*\.or\(/);
  await expect(page.getByRole('region', { name: 'Repair' }).getByText('green broke')).toBeInViewport();
  await expectSoundAtEachWidth(page);
  expect(readFileSync(module, 'utf8')).toBe(broken);
  await page.getByRole('button', { name: 'Write 1 change' }).click();
  await expect(page.getByText(ALL_STEPS)).toBeVisible();

  await page.getByRole('button', { name: 'Measure' }).click();
  await expect(page.getByRole('region', { name: 'Coverage' })).toContainText(
    /bot\.ts:\d+.*click\('white'\).*white was never found/,
  );
  await expect(page.locator('.line-unrun')).toContainText("game.click('white')");
  await expectSoundAtEachWidth(page);
});

it("a step's own locator is added to a broken one, or the step is called a slip", async ({ page, open }) => {
  const module = await open(scriptWith("await game.click('red');\nawait game.click('green');"));
  await page.locator('.failed').getByRole('button', { name: 'Get its locator' }).click();
  await page.getByRole('button', { name: 'Add to green' }).click();
  await expect(page.getByText(ALL_STEPS)).toBeVisible();
  expect(readFileSync(module, 'utf8')).toMatch(/green: colour\(\[0,255,0\]\)\s*\.or\(/);

  cpSync(join(scriptWith("await game.click('red');"), 'bot.ts'), module);
  await page.getByRole('button', { name: 'It was a slip' }).click();
  await expect(page.getByText('The script makes all 1 step')).toBeVisible();
});

it('a mended incident says that the locator is now found', async ({ page, open, workspace }) => {
  const body = "await game.click('start', { timeoutMs: 2000 });\nawait game.click('green', { timeoutMs: 500 });";
  const withStart = (colour: string) => scriptWith(body, { locators: `start: colour('${colour}')` });
  await playToy(withStart('#ffffff'), { show: () => BOXES }, { record: join(workspace, 'incident') });
  await open(withStart('#0000ff'), 'incident');
  await expect(page.getByRole('region', { name: 'Result' })).toContainText(
    /start is now found.*The footage ends there/,
  );
  await expect(page.getByLabel('The code of bot.ts')).toContainText('start');
  await expect(page.locator('.line-failed')).toHaveCount(0);
  await expectSoundAtEachWidth(page);
});

it("a running script's tasks and screens are shown", async ({ page, open }) => {
  const site = await serveSite({
    '/': '<body style="margin:0"><canvas width="320" height="180" style="background:red"></canvas>',
  });
  const tasks = "tasks: { rest: { every: '12h', acts: false, run: (game) => game.goTo('title') } }";
  await open(definitionWith(`screens: { title: { sign: 'red' } }, ${tasks}`));
  await expect(page.getByRole('region', { name: 'Tasks' })).toContainText(/rest.*every 12h/);
  await page.getByRole('button', { name: 'Live', exact: true }).click();
  await page.getByLabel('Address of the game').fill(site.url);
  await page.getByLabel('Show no browser window').check();
  await page.getByRole('button', { name: /^Start watching/ }).click();
  await expect(page.getByRole('region', { name: 'Script' })).toContainText('rest is next');
  await expect(page.getByRole('region', { name: 'Tasks' })).toContainText(/rest.*every 12h/);
  await expect(page.getByRole('region', { name: 'Screens' })).toContainText('title');
  await expectSoundAtEachWidth(page);
  site.close();
});
