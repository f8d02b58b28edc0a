import { expect as quickly } from '@playwright/test';
import { test as base } from './arena-fixture.ts';
import { startUi, workspaceWith } from './ui.ts';

interface Fixtures {
  /** The bundled folders that the workspace gets copies of. */
  bundled: string[];
  workspace: string;
  ui: Awaited<ReturnType<typeof startUi>>;
}

export const expect = quickly.configure({ timeout: 45_000 });

/** `bot ui` in a new workspace. The test fails if the page throws. */
export const test = base.extend<Fixtures>({
  viewport: { width: 1280, height: 800 },
  actionTimeout: 60_000,
  bundled: [['recordings', 'templates'], { option: true }],
  workspace: ({ bundled }, use) => use(workspaceWith(...bundled)),
  async ui({ workspace, page }, use) {
    const errors: Error[] = [];
    page.on('pageerror', (error) => errors.push(error));
    const ui = await startUi(workspace);
    await use(ui);
    await ui.stop();
    expect(errors).toEqual([]);
  },
});
