import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { type Page, expect as quickly } from '@playwright/test';
import { test as base } from './arena-fixture.ts';
import { ROOT } from './cli.ts';
import { cutOff, filesIn, seriousViolations, startUi, withoutProfile, workspaceWith } from './ui.ts';

interface Fixtures {
  /** The bundled folders that the workspace gets copies of. */
  bundled: string[];
  workspace: string;
  /** Other games' footage, some with no profile yet. The test fails if any of their files changes. */
  otherGames: undefined;
  ui: Awaited<ReturnType<typeof startUi>>;
}

export const expect = quickly.configure({ timeout: 45_000 });

export async function expectSoundAtEachWidth(page: Page) {
  const size = page.viewportSize();
  for (const width of [683, 1024, 1440]) {
    await page.setViewportSize({ width, height: 800 });
    await expect.poll(() => cutOff(page)).toEqual([]);
  }
  await page.setViewportSize(size);
  expect(await seriousViolations(page)).toEqual([]);
}

/** `bot ui` in a new workspace. The test fails if the page throws. */
export const test = base.extend<Fixtures>({
  viewport: { width: 1280, height: 800 },
  actionTimeout: 60_000,
  bundled: [['recordings', 'templates'], { option: true }],
  workspace: ({ bundled }, use) => use(workspaceWith(...bundled)),
  async otherGames({ workspace }, use) {
    const folders = ['templates/moles', 'recordings/moles-check', 'recordings/another-game'];
    for (const [at, folder] of folders.entries())
      cpSync(join(ROOT, folders[Math.min(at, 1)]), join(workspace, folder), {
        recursive: true,
        filter: (path) => !path.endsWith('pass.json'),
      });
    withoutProfile(join(workspace, folders[2]));
    const before = filesIn(workspace, folders);
    await use(undefined);
    expect(filesIn(workspace, folders)).toEqual(before);
  },
  async ui({ workspace, page }, use) {
    const errors: Error[] = [];
    page.on('pageerror', (error) => errors.push(error));
    const ui = await startUi(workspace);
    await use(ui);
    await ui.stop();
    expect(errors).toEqual([]);
  },
});
