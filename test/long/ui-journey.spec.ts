// From two videos to a pass, with no terminal, in a folder that holds other games too.

import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exactLabels, formatLabels } from '../../src/arena/labels.ts';
import { PondGame } from '../../src/arena/pond/game.ts';
import { SiegeGame } from '../../src/arena/siege/game.ts';
import { TEMPLATE_REGIONS } from '../../src/arena/siege/layout.ts';
import { TablesGame } from '../../src/arena/tables/game.ts';
import { profileFor } from '../../src/arena/tables/profile.ts';
import { centreOf, offsetRect } from '../../src/core/geometry.ts';
import { bot, scratch } from '../support/cli.ts';
import { readJsonFile } from '../support/live.ts';
import { timeOf } from '../support/siege.ts';
import { seriousViolations } from '../support/ui.ts';
import { expect, test } from '../support/ui-fixture.ts';
import { User } from '../support/user.ts';
import { filmGame } from '../support/video.ts';

test.use({ bundled: [[], { scope: 'test' }] });

test.beforeEach(({ otherGames }) => otherGames);

const CHECK = 'recordings/check';
const FPS = 10;
const film = (name: string, game, seconds: number, play?: (ms: number) => void) =>
  filmGame(join(scratch(), `${name}.mp4`), game, {
    seconds,
    fps: FPS,
    play,
    flags: ['-crf', '8', '-preset', 'ultrafast'],
  });

async function makeProfile(user: User, bot: string, videos: string[]) {
  await user.importVideos(...videos);
  await user.click(user.page.getByRole('link', { name: 'recordings/teach' }));
  if (bot !== 'tables') await user.choose(user.page.getByRole('combobox', { name: 'Bot', exact: true }), bot);
  await user.click('Make the profile');
  await expect(user.page.getByRole('button', { name: 'New profile' })).toBeVisible();
}

async function acceptWhatTheBotSaw(user: User, field: RegExp, recording?: string) {
  await user.follow(field, recording);
  await user.click('Start from what the bot saw');
  await user.click(/^Accept \d+ suggestion/);
}

async function approveActions(user: User) {
  await user.follow(/^Approve/);
  await user.click(/^Approve \d+ action/);
}

/** The labels that the person accepted are also held against the arena's own. */
async function passTheGate(user: User, workspace: string, truth: object[], mostActions: number) {
  await user.follow(/^Pass the gate/);
  await user.click('Run the gate');
  await expect(user.page.getByText('This profile has its pass')).toBeVisible();
  console.log(`${user.actions} clicks and entries`);
  expect(user.actions).toBeLessThanOrEqual(mostActions);
  expect(readJsonFile(join(workspace, 'profiles/game-1/pass.json')).version).toBe(3);
  writeFileSync(join(workspace, 'truth.csv'), formatLabels(truth));
  const gate = await bot(['replay', 'recordings/check', '--labels', 'truth.csv', '--assert-accuracy', '0.98'], {
    cwd: workspace,
  });
  expect(gate.code, gate.stdout + gate.stderr).toBe(0);
}

test('tables takes at most 50 clicks and entries, and then plays', async ({ page, ui, workspace, serve }) => {
  const options = {
    skin: 'flat',
    roundSeconds: 10,
    dealingSeconds: 2,
    staggerSeconds: 1.7,
    results: 'BP',
    noticeRate: 0,
    resetRate: 0,
  } as const;
  /** Stands for the eye of a person who draws boxes. The workspace never gets this profile. */
  const { layout, tables } = profileFor(options);
  const checked = new TablesGame({ ...options, seed: 2 });
  const betOnce = (ms: number) => {
    const button = { 3000: layout.buttons.blue, 4500: layout.buttons.confirm }[ms];
    if (button) checked.click(ms, centreOf(offsetRect(button, tables[0])));
  };
  const videos = [
    await film('teach', new TablesGame({ ...options, seed: 1 }), 14),
    await film('check', checked, 50, betOnce),
  ];
  const user = new User(page);
  await page.goto(ui.url);
  await makeProfile(user, 'tables', videos);

  await expect(page.getByText('Drag round the')).toBeVisible();
  const { timer, blue, red, buttons } = layout;
  for (const rect of [timer, blue, red, buttons.blue, buttons.red]) await user.dragRound(offsetRect(rect, tables[0]));
  for (const name of ['Confirm', 'Cancel']) {
    await user.click(`${name} button optional`);
    await user.dragRound(offsetRect(buttons[name.toLowerCase()], tables[0]));
  }
  await user.click(page.getByText('Repeat the table'));
  await user.type(page.getByLabel('Columns'), '3');
  await user.enter(page.getByLabel('Rows'), '2');
  await expect(page.getByText('6 tables')).toBeVisible();
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  const spread = readJsonFile(join(workspace, 'profiles/game-1/profile.json')).tables[5];
  await user.drag(
    { x: tables[0].x + spread.x + 200, y: tables[0].y + spread.y + 110 },
    { x: tables[5].x + 200, y: tables[5].y + 110 },
  );
  await user.follow(/patterns/);
  await user.enter(page.getByLabel('Rules for all tables'), 'BPB-P;PBP-B');
  await user.follow(/^Teach/);
  await user.click('By reading');

  for (const field of [/timer/, /blue/]) {
    await user.follow(field, field.test('timer') ? CHECK : undefined);
    await user.click(/^Accept \d+ suggestion/);
  }
  await acceptWhatTheBotSaw(user, /result/);
  expect(await seriousViolations(page)).toEqual([]);
  await acceptWhatTheBotSaw(user, /confirm/);
  await approveActions(user);
  const truth = exactLabels(checked, 0, 49_900).filter(({ field }) => /timer|blue|red/.test(field));
  await passTheGate(user, workspace, truth, 50);

  await page.getByText('Teach the digits').click();
  const lesson = page.locator('details[open]');
  await expect(lesson.getByRole('checkbox', { name: `${CHECK} holds the pass` })).not.toBeChecked();
  await lesson.getByRole('checkbox', { name: CHECK }).check();
  await expect(lesson).toContainText(
    `${CHECK} will no longer count toward a pass, and this profile will lose its pass`,
  );
  await page.getByText('Gate', { exact: true }).click();

  const arena = await serve({ ...options, roundSeconds: 10, dealingSeconds: 1 });
  await page.getByRole('button', { name: 'Go live' }).click();
  await page.getByLabel('Address of the game').fill(arena.url);
  await page.getByLabel('Show no browser window').check();
  await page.getByLabel('Keep the whole run').check();
  await page.getByRole('button', { name: 'Start acting' }).click();
  await expect(page.getByRole('region', { name: 'Last run' })).toContainText(/no limit[\s\S]*fill in "Seconds"/);
  await page.getByLabel('Seconds').fill('600');
  await page.getByRole('button', { name: 'Start acting' }).click();
  await expect(page.getByRole('heading', { name: 'Acting', exact: true })).toBeVisible();
  await page.getByLabel('Pattern rules').fill('BPX-P');
  await expect(page.getByRole('alert')).toContainText('expected B or P but found "X" at position 3');
  await page.getByLabel('Pattern rules').fill('bpb-p; pbp-b; bbb-b');
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect(page.getByRole('button', { name: 'In use' })).toBeVisible();
  await page.getByRole('button', { name: 'Pause table 2' }).click();
  await expect(page.getByRole('link', { name: 'Open clip' }).first()).toBeVisible();
  await expect.poll(() => arena.record().bets.length, { timeout: 120_000 }).toBeGreaterThan(0);
  await expect(page.getByText(/Backtest on this session/)).toBeVisible();
  expect(await seriousViolations(page)).toEqual([]);
  await page.getByRole('button', { name: 'Stop', exact: true }).click();
  await page.getByRole('link', { name: 'Open the session' }).click();
  await expect(page.getByText('the operator stopped it')).toBeVisible();
  expect(arena.record().bets.map(({ table }) => table)).not.toContain(2);
  expect((await bot(['replay', 'recordings/run-1', '--verify'], { cwd: workspace })).code).toBe(0);
});

test('the monitor takes at most 40', async ({ page, ui, workspace }) => {
  const [taught, checked] = [1, 2].map((seed) => new SiegeGame({ seed, endings: 'VD', playSeconds: 3 }));
  const [taughtSeconds, checkedSeconds] = [taught, checked].map((game) => Math.floor(timeOf(game, 'defeat') / 1000));
  const user = new User(page);
  await page.goto(ui.url);
  await makeProfile(user, 'monitor', [
    await film('teach', taught, taughtSeconds),
    await film('check', checked, checkedSeconds),
  ]);
  for (const screen of ['main_menu', 'loading', 'in_game', 'paused', 'victory', 'defeat']) {
    await user.seek(timeOf(taught, screen) - (screen === 'defeat' ? 1500 : 400), taughtSeconds * 1000);
    await user.click(screen);
    await user.dragRound(TEMPLATE_REGIONS[screen]);
    await user.click(`Save ${screen}`);
    await expect(page.getByLabel(`Threshold of ${screen}`)).toBeVisible();
  }
  await acceptWhatTheBotSaw(user, /screen/, CHECK);
  await acceptWhatTheBotSaw(user, /outcome/);
  const truth = exactLabels(checked, 0, checkedSeconds * 1000 - 100).filter(({ field }) => field === 'screen');
  await passTheGate(user, workspace, truth, 40);
});

test('fishing takes at most 40, with one key for each bite', async ({ page, ui, workspace }) => {
  const [taught, checked] = [1, 2].map((seed) => new PondGame({ seed, angler: true, waitSeconds: 4 }));
  const user = new User(page);
  await page.goto(ui.url);
  await makeProfile(user, 'fishing', [await film('teach', taught, 5), await film('check', checked, 24)]);
  const [{ spot, landMs }] = taught.linesUntil(5000);
  await user.seek(landMs + 900, 5000);
  await user.click('bobber');
  await user.dragRound({ x: spot.x - 18, y: spot.y - 32, width: 36, height: 49 }, 800);
  await user.click('Save bobber');
  await user.follow(/bite/, CHECK);
  const bites = exactLabels(checked, 0, 23_900).filter(({ field }) => field === 'bite');
  expect(bites.length).toBeGreaterThan(1);
  for (const { fromMs } of bites) {
    await user.seek(fromMs + 100, 24_000);
    await user.press('m');
  }
  await approveActions(user);
  const approvals = () =>
    expect.poll(() => /approved/.test(readFileSync(join(workspace, CHECK, 'labels.csv'), 'utf8')));
  await approvals().toBe(true);
  await page.keyboard.press('Control+z');
  await expect(page.getByText(/^Undid the approval of \d+ actions/)).toBeVisible();
  await approvals().toBe(false);
  expect(existsSync(join(workspace, 'profiles/game-1/bobber.png'))).toBe(true);
  await page.keyboard.press('Control+Shift+z');
  await passTheGate(user, workspace, bites, 40);
});
