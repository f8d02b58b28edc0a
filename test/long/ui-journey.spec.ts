import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { type Arena, profileFor } from '../../src/arena/index.ts';
import { offsetRect, type Rect } from '../../src/core/geometry.ts';
import { readLabels } from '../../src/recording/labels.ts';
import { test } from '../support/arena-fixture.ts';
import { bot, scratch } from '../support/cli.ts';
import { dragOnPicture, goTo, seriousViolations, startUi } from '../support/ui.ts';

const GAME = {
  skin: 'flat',
  tables: 2,
  roundSeconds: 10,
  dealingSeconds: 2,
  staggerSeconds: 2.1,
  results: 'BP',
  noticeRate: 0,
  resetRate: 0,
} as const;
/** Stands for the eye of a person who draws boxes. The workspace never gets this profile. */
const LOOK = profileFor(GAME);

test.use({ viewport: { width: 1280, height: 800 }, actionTimeout: 60_000 });
const slowly = expect.configure({ timeout: 60_000 });

async function record(page: Page, arena: Arena, seconds: number) {
  await page.getByRole('button', { name: 'Recordings', exact: true }).click();
  await page.getByRole('button', { name: 'Record a game' }).click();
  await page.getByLabel('Address of the game').fill(arena.url);
  await page.getByLabel('Seconds').fill(String(seconds));
  await page.getByLabel('Show no browser window').check();
  await page.getByRole('button', { name: 'Start recording' }).click();
  await slowly(page.getByRole('img', { name: 'The game' })).toBeVisible();
  await page.getByRole('link', { name: 'Open the recording' }).click({ timeout: 90_000 });
}

async function drawRegions(page: Page) {
  const { timer, blue, red, buttons } = LOOK.layout;
  for (const rect of [timer, blue, red, buttons.blue, buttons.red, buttons.confirm, buttons.cancel]) {
    const { x, y, width, height } = offsetRect(rect as Rect, LOOK.tables[0]);
    await dragOnPicture(page, { x, y }, { x: x + width, y: y + height });
  }
  await page.getByText('Repeat the table').click();
  await page.getByLabel('Columns').fill('2');
  await page.getByRole('button', { name: 'Repeat', exact: true }).click();
  const [first, second] = await Promise.all(
    ['Timer box', 'Table 2'].map((title) =>
      page
        .getByTitle(title)
        .locator(title === 'Table 2' ? '.region >> nth=0' : ':scope')
        .boundingBox(),
    ),
  );
  const scale = ((await page.locator('.sheet').boundingBox())?.width ?? 0) / LOOK.size.width;
  const from = { x: LOOK.tables[0].x + ((second?.x ?? 0) - (first?.x ?? 0)) / scale + 200, y: LOOK.tables[0].y + 110 };
  await dragOnPicture(page, from, { x: LOOK.tables[1].x + 200, y: LOOK.tables[1].y + 110 });
  await slowly(page.getByText('Saved', { exact: true })).toBeVisible();
}

/** What the arena knows was on show, which stands for the eye of a person who labels. */
async function truthOf(workspace: string, recording: string, arena: Arena) {
  const copy = join(scratch(), 'copy');
  cpSync(join(workspace, recording), copy, { recursive: true });
  expect((await bot(['arena', 'labels', copy, '--url', arena.url])).code).toBe(0);
  return readLabels(join(copy, 'labels.csv'));
}

async function labelLookAlikes(page: Page, field: string, truth: Awaited<ReturnType<typeof truthOf>>) {
  await page.getByLabel('Field', { exact: true }).selectOption(field);
  await slowly(page.getByText(/^0 of \d+ pictures? labelled/)).toBeVisible();
  const pictures = await page.getByLabel(/Value of picture/).count();
  await page.getByLabel('Value of picture 1', { exact: true }).focus();
  for (let typed = 0; typed < pictures; typed++) {
    const shownField = await page.getByLabel('Field', { exact: true }).inputValue();
    const [minutes, seconds] = (await page.locator('.clock b').innerText()).split(':').map(Number);
    const ms = (minutes * 60 + seconds) * 1000;
    // At the very edge of a change, the arena does not say what was on show.
    const label = truth.find((one) => one.field === shownField && one.fromMs <= ms && ms < one.toMs);
    await page.keyboard.type(label?.value ?? 'ignore');
    await page.keyboard.press('Enter');
  }
  await slowly(page.getByText(`${pictures} of ${pictures} picture`)).toBeVisible();
}

test('a new game goes from its first recording to a verified live run, all in the window', async ({ page, serve }) => {
  test.setTimeout(480_000);
  const arena = await serve(GAME);
  const workspace = scratch();
  const ui = await startUi(workspace);
  try {
    await page.goto(ui.url);
    await test.step('record, draw the regions and teach', async () => {
      await record(page, arena, 26);
      await page.getByRole('button', { name: 'Make the profile' }).click();
      await slowly(page.getByText('Drag round the')).toBeVisible();
      await drawRegions(page);
      const saved = JSON.parse(readFileSync(join(workspace, 'profiles/game-1/profile.json'), 'utf8'));
      expect(Math.abs(saved.tables[1].x - (LOOK.tables[1].x - LOOK.tables[0].x))).toBeLessThanOrEqual(2);
      await page.getByText('Settings', { exact: true }).click();
      await page.getByLabel('Patterns', { exact: true }).fill('BPB-P;PBP-B');
      await page.keyboard.press('Enter');
      await page.getByText('Teach the digits').click();
      await page.getByRole('button', { name: 'From the countdown' }).click();
      await slowly(page.getByRole('cell', { name: 'score', exact: true })).toBeVisible();
      await slowly(page.getByTitle('Timer box').locator('.tag')).toHaveText(/^\d+/);
    });

    await test.step('acting is refused before the gate', async () => {
      await page.getByRole('button', { name: 'Live', exact: true }).click();
      await slowly(page.getByText('This profile may only watch')).toBeVisible();
      await expect(page.getByRole('button', { name: 'Start acting' })).toBeDisabled();
    });

    await test.step('label a second recording and pass the gate', async () => {
      await record(page, arena, 50);
      const truth = await truthOf(workspace, 'recordings/take-2', arena);
      await page.getByRole('button', { name: 'Label', exact: true }).click();
      await slowly(page.getByRole('option', { name: 'table2.result' })).toBeAttached();
      for (const field of ['table1.timer', 'table1.blue']) await labelLookAlikes(page, field, truth);
      for (const { field, fromMs, toMs, value } of truth.filter((label) => label.field.endsWith('.result'))) {
        // A bot must have seen the counts before a round ends, which takes a few frames.
        const text = fromMs < 4000 ? 'ignore' : value;
        await goTo(page, { field, ms: fromMs });
        await page.keyboard.press('i');
        await goTo(page, { ms: toMs });
        for (const key of ['o', 'Enter', ...text, 'Enter']) await page.keyboard.press(key);
      }
      await slowly(page.getByText(/labels saved/)).toBeVisible();
      await page.keyboard.press('4');
      await page.getByText('Approve its actions').click();
      await page.getByRole('button', { name: 'Show what it does' }).click();
      await page.getByRole('button', { name: /^Approve \d+ action/ }).click();
      await slowly(page.getByText(/^Approved \d+ action/)).toBeVisible();
      await page.getByText('Gate', { exact: true }).click();
      await page.getByRole('button', { name: 'Run the gate' }).click();
      await slowly(page.getByText(/^\s*(Passes|Fails)/)).toHaveText(/Passes/);
      await page.getByRole('button', { name: 'Go live' }).click();
    });

    await test.step('act, edit a pattern, pause a table and stop', async () => {
      await page.getByLabel('Show no browser window').check();
      await page.getByLabel('Keep the whole run').check();
      await page.getByRole('button', { name: 'Start acting' }).click();
      await slowly(page.getByRole('heading', { name: 'Acting' })).toBeVisible();
      await slowly(page.getByRole('img', { name: 'Table 1 now' })).toBeVisible();
      await page.getByLabel('Pattern rules').fill('BPX-P');
      await slowly(page.getByRole('alert')).toContainText('expected B or P but found "X" at position 3');
      await page.getByLabel('Pattern rules').fill('bpb-p; pbp-b; bbb-b');
      await page.getByRole('button', { name: 'Apply' }).click();
      await slowly(page.getByRole('button', { name: 'In use' })).toBeVisible();

      await page.getByRole('button', { name: 'Pause table 2' }).click();
      await slowly(page.getByRole('region', { name: 'Table 2' })).toContainText('The operator paused it');
      await slowly(page.getByRole('link', { name: 'Open clip' }).first()).toBeVisible();
      await page.reload();
      await expect(
        page
          .getByRole('list', { name: 'Rounds of table 1' })
          .getByLabel(/, correct$/)
          .first(),
      ).toBeVisible({ timeout: 120_000 });
      await slowly(page.getByText(/Backtest on this session/)).toBeVisible();
      expect(await seriousViolations(page)).toEqual([]);
      await page.getByRole('button', { name: 'Stop', exact: true }).click();
      await page.getByRole('link', { name: 'Open the session' }).click();
      await slowly(page.getByText('the operator stopped it')).toBeVisible();
      expect(await seriousViolations(page)).toEqual([]);
    });

    expect(new Set(arena.record().bets.map(({ table }) => table))).toEqual(new Set([1]));
    const verified = await bot(['replay', 'recordings/run-1', '--verify', '--json'], { cwd: workspace });
    const { verification } = JSON.parse(verified.stdout).recordings[0];
    expect(verification).toMatchObject({ difference: null, statesCompared: true });
    expect(verification.steps).toBeGreaterThan(50);
  } finally {
    await ui.stop();
  }
});
