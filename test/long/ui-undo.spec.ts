// The page asks before it writes into a recording, and Undo takes back only what the page did.

import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/cli.ts';
import { readJsonFile } from '../support/live.ts';
import { filesIn, withoutProfile } from '../support/ui.ts';
import { expect, test } from '../support/ui-fixture.ts';

const [TABLES, MOLES] = ['recordings/tables-teach', 'recordings/moles-check'];

test.use({ bundled: [[TABLES, MOLES, 'templates/tables', 'templates/moles'], { scope: 'test' }] });

async function rename(page, from: string, to: string) {
  await page.getByRole('button', { name: `Rename ${from}` }).click();
  await page.getByLabel('New name').fill(to);
  await page.keyboard.press('Enter');
}

test('a recording is bound to a profile only if the user agrees, and that can be undone', async ({
  page,
  ui,
  workspace,
}) => {
  const second = 'recordings/second';
  cpSync(join(ROOT, 'recordings/tables-check'), join(workspace, second), { recursive: true });
  withoutProfile(join(workspace, second));
  const before = filesIn(workspace, [second]);
  const profileNamed = () => readJsonFile(join(workspace, second, 'manifest.json')).profile;
  await page.goto(`${ui.url}#calibrate?recording=${TABLES}`);
  const answer = async (name: string) => {
    await page.locator('.needs > .link', { hasText: second }).click();
    await page
      .getByRole('dialog', { name: `Test on ${second}?` })
      .getByRole('button', { name })
      .click();
  };
  await answer('Cancel');
  await page.keyboard.press('Control+z');
  await expect(page.getByText('There is nothing to undo')).toBeVisible();
  await expect(page.getByLabel('Recording', { exact: true })).toHaveValue(TABLES);
  expect(filesIn(workspace, [second])).toEqual(before);

  await answer('Use this recording');
  await expect(page.getByLabel('Recording', { exact: true })).toHaveValue(second);
  expect(profileNamed()).toBe('templates/tables');
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(profileNamed).toBeUndefined();
});

test('an undo during a change waits, and takes back that change', async ({ page, ui, workspace }) => {
  await page.goto(ui.url);
  await page.getByRole('button', { name: `Delete ${MOLES}` }).click();
  await expect(page.getByRole('button', { name: 'Bring it back' })).toBeVisible();
  const held = new Promise((hold) => page.route('**/api/renameRecording', hold, { times: 1 }));
  await rename(page, TABLES, 'monday');
  const request = await held;
  await page.keyboard.press('Escape');
  await page.keyboard.press('Control+z');
  await expect(page.getByText('Waiting for the last change to end')).toBeVisible();
  await request.continue();
  await expect(page.getByText(`Undid the renaming of ${TABLES}`)).toBeVisible();
  expect(readdirSync(join(workspace, 'recordings'))).toEqual(['tables-teach']);
});

test("undo follows a recording whose name another has taken, and leaves that one's files", async ({
  page,
  ui,
  workspace,
}) => {
  const monday = 'recordings/monday';
  await page.goto(ui.url);
  await rename(page, MOLES, 'monday');
  await page.getByRole('button', { name: `Delete ${monday}` }).click();
  await expect(page.getByRole('button', { name: 'Bring it back' })).toBeVisible();
  cpSync(join(workspace, TABLES), join(workspace, monday), { recursive: true });
  const theirs = filesIn(workspace, [monday]);
  for (const undone of ['deletion', 'renaming']) {
    await page.keyboard.press('Control+z');
    await expect(page.getByText(`Undid the ${undone} of`)).toBeVisible();
  }
  expect(readdirSync(join(workspace, 'recordings'))).toEqual(['moles-check', 'monday', 'tables-teach']);
  expect(filesIn(workspace, [monday])).toEqual(theirs);
});
