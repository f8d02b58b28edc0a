// A script is written, mended and run with no terminal, in a folder that holds other games too.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { errandsPerson, errandsToy } from '../support/errands.ts';
import { replaceIn } from '../support/moles.ts';
import { recordPlay } from '../support/plays.ts';
import { startUi } from '../support/ui.ts';
import { expect, expectSoundAtEachWidth, test } from '../support/ui-fixture.ts';
import { User } from '../support/user.ts';
import { openVirtualScreen } from '../support/virtual-screen.ts';

const SLOW = { timeout: 240_000 };

test.setTimeout(600_000);
test.beforeEach(({ otherGames }) => otherGames);

test.describe('from nothing', () => {
  test.use({ bundled: [[], { scope: 'test' }] });
  test.skip(process.platform !== 'linux', 'Xvfb is for Linux');

  test('two plays among pop-ups lead to a run in a visible window, which finishes the errands', async ({
    page,
    workspace,
    serve,
  }) => {
    for (const [name, seed] of Object.entries({ first: 3, second: 5 })) {
      const toy = await errandsToy({ seed });
      await recordPlay(toy, errandsPerson(toy.game), join(workspace, 'recordings', name));
    }
    const screen = await openVirtualScreen('1500x1000');
    const ui = await startUi(workspace, ['ui'], screen.env);
    const user = new User(page);
    try {
      await page.goto(ui.url);
      await user.click(page.getByRole('row', { name: /recordings\/first/ }).getByRole('button', { name: /^Write/ }));
      await expect(page.getByText(/^The script makes all \d+ steps/)).toBeVisible(SLOW);
      await expect(page.getByLabel('The code of bot.ts')).toContainText('interrupts');
      await user.follow(/^Pass the gate/, 'recordings/second');
      await user.click('Run the gate');
      await expect(page.getByText(/This profile (has its pass|may not act: it failed)/)).toBeVisible(SLOW);
      await expect(page.getByText('This profile has its pass')).toBeVisible();
      await user.click('Go live');

      const lastRun = page.getByRole('region', { name: 'Last run' });
      for (let seed = 6; ; seed++) {
        const arena = await serve({ game: 'errands', seed });
        await user.type(page.getByLabel('Address of the game'), arena.url);
        await user.click('Start acting');
        await user.click('The game is open');
        await expect(page.getByRole('region', { name: 'Script' })).toContainText(/bot\.ts:\d+/);
        await expectSoundAtEachWidth(page);
        await expect(lastRun).toBeVisible(SLOW);
        const [record, ending] = [arena.record(), await lastRun.innerText()];
        expect(record.mistakes).toEqual([]);
        // A pop-up that comes in the instant of a press may take it, and the script must then stop. That run shows nothing.
        if (seed < 8 && record.swallowed > 0 && ending.includes('may have taken the press')) continue;
        expect(record, ending).toMatchObject({ finished: true, name: 'Robin' });
        break;
      }
    } finally {
      await ui.stop();
      screen.close();
    }
  });
});

test.describe('with a script', () => {
  test.use({ bundled: [['templates/errands', 'recordings/errands-play'], { scope: 'test' }] });

  test('a broken locator is mended by pointing in at most eight actions, and typing never overwrites the disk', async ({
    page,
    ui,
    workspace,
  }) => {
    const module = join(workspace, 'templates/errands/bot.ts');
    const onDisk = () => readFileSync(module, 'utf8');
    replaceIn(module, "text('Start')", "text('Smart')");
    const user = new User(page);
    await page.goto(ui.url);
    await user.click(page.getByRole('link', { name: 'recordings/errands-play' }));
    await user.click('Script');
    const [steps, locators] = ['Steps', 'Locators'].map((name) => page.getByRole('region', { name }));
    await expect(steps.locator('.failed')).toContainText(/^2.*click.*bot\.ts:\d+/, SLOW);
    await expect(page.locator('.line-failed')).toContainText("game.click('start')");
    await expect(locators).toContainText(/Not found the best candidate is "Start"/);
    await expectSoundAtEachWidth(page);

    const { x, y, width, height } = await page.locator('.sheet .missed').boundingBox();
    await user.click({ click: () => page.mouse.click(x + width / 2, y + height / 2) });
    await expect(page.getByRole('region', { name: 'A locator for this' })).toContainText("text('Start')");
    await user.click('Replace start');
    await expect(page.getByText(/^The script makes all \d+ steps/)).toBeVisible(SLOW);
    expect(user.actions).toBeLessThanOrEqual(8);
    expect(onDisk()).toContain("start: text('Start')");

    const code = page.getByLabel('The code of bot.ts');
    await code.press('Control+End');
    await code.pressSequentially('(');
    writeFileSync(module, `// Theirs.\n${onDisk()}`);
    await expect(code).toContainText('// Theirs.');
    await code.press('Control+s');
    await expect(page.getByRole('alert').filter({ hasText: 'it does not compile' }).first()).toBeVisible();
    expect(onDisk()).toMatch(/^\/\/ Theirs\..*\n\($/s);

    await code.press('Backspace');
    writeFileSync(module, `${onDisk()});`);
    await expect(page.getByText('The same lines of bot.ts have been changed on disk')).toBeVisible();
    await expect(page.getByRole('button', { name: 'Save and replay' })).toBeDisabled();
    await page.getByRole('button', { name: 'Load the file from disk' }).click();
    await expect(code).toContainText(/\(\);$/);
    await code.press('Control+z');
    await expect(code).not.toContainText(/\(\);$/);
  });
});
