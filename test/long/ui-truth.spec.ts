// What the UI shows of recordings and sessions is so.

import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isAction } from '../../src/core/actions.ts';
import { runGate } from '../../src/gate/gate.ts';
import { RoundHistory } from '../../src/kits/tables/history/round-history.ts';
import { writeSessionConfig } from '../../src/live/session/session-config.ts';
import { createSessionFolder } from '../../src/live/session/session-folder.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { bot, ROOT } from '../support/cli.ts';
import { effectsOf, inputsOf, readJsonFile } from '../support/live.ts';
import { mislabelOneFrame } from '../support/mislabel.ts';
import { dragOnPicture } from '../support/ui.ts';
import { expect, expectSoundAtEachWidth, test } from '../support/ui-fixture.ts';

const HEADER = 'field,from_ms,to_ms,value\n';

function editSettings(workspace: string, bot: string, changes: object) {
  const path = join(workspace, 'templates', bot, 'profile.json');
  writeFileSync(path, JSON.stringify({ ...readJsonFile(path), ...changes }));
}

for (const [bot, change, reasons] of [
  ['fishing', { cooldownSeconds: 3 }, [/\(cast\).*Its last event/, /nothing\w+/]],
  ['tables', { patterns: 'BBB-B' }, [/\(table4 choose\).*pattern BBP-P/, /nothing.*No pattern starts with BBP/]],
] as const) {
  test(`what the ${bot} bot did live stays when its profile changes, and the run again is shown apart`, async ({
    page,
    ui,
    workspace,
  }) => {
    const recording = join(workspace, `recordings/${bot}-live`);
    rmSync(join(recording, 'labels.csv'));
    const { originMs } = openRecording(recording);
    const last = effectsOf(recording).findLast(isAction);
    const lastMs = inputsOf(recording).find(({ kind, id }) => kind === 'actionResult' && id === last.id).ms - originMs;
    await page.goto(`${ui.url}#replay?recording=recordings/${bot}-live&ms=${lastMs + 100}`);
    await expect(page.getByText('No labels')).toBeVisible();
    const before = page.getByRole('region', { name: 'Just before', exact: true });
    await expect(before).toContainText(last.label);
    const really = await before.innerText();

    editSettings(workspace, bot, change);
    await expect(page.getByText('the bot does not repeat the live run')).toBeVisible();
    await expect(before).toHaveText(really, { useInnerText: true });
    await expect(page.getByText('Actions, run again')).toBeVisible();
    await expect(page.getByText('1 error')).toBeVisible();
    const [{ departure }] = (await runGate([recording], { profile: join(workspace, 'templates', bot), verify: true }))
      .recordings;
    const [live, now] = ['Live', 'Now'].map((name) => page.getByRole('region', { name, exact: true }));
    await expect(live).toContainText(reasons[0]);
    await expect(now).toContainText(reasons[1]);
    await page.getByRole('button', { name: 'Go to where they part' }).click();
    await expect.poll(() => Number(/ms=(\d+)/.exec(page.url())?.[1])).toBeCloseTo(departure.ms, -3);
    await expectSoundAtEachWidth(page);
  });
}

test.describe('on one recording', () => {
  const RECORDING = 'recordings/tables-teach';
  test.use({
    bundled: [[RECORDING, 'templates/tables', 'recordings/moles-check', 'templates/moles'], { scope: 'test' }],
  });

  test('a result follows an edit, in the list and under Calibrate', async ({ page, ui, workspace }) => {
    await page.goto(ui.url);
    const row = page.getByRole('row', { name: /tables-teach/ });
    await expect(row.locator('.badge.good')).toHaveText(/Passes 100%$/);
    const labels = readFileSync(join(workspace, RECORDING, 'labels.csv'));
    mislabelOneFrame(join(workspace, RECORDING), 'table1.blue');
    await expect(row.locator('.badge.warn')).toHaveText(/Passes 99[.\d]*%, 1 error$/);
    writeFileSync(join(workspace, RECORDING, 'labels.csv'), `${HEADER}table1.timer,0,9000,77\n`);
    await expect(row).toContainText(/Fails 0%, \d+ errors/);
    writeFileSync(join(workspace, RECORDING, 'labels.csv'), labels);

    await page.goto(`${ui.url}#calibrate?recording=${RECORDING}&step=Gate`);
    const taught = page.locator('details[open]').getByRole('checkbox', { name: `${RECORDING} taught from` });
    await expect(taught).not.toBeChecked();
    await taught.check();
    await page.getByRole('button', { name: 'Run the gate' }).click();
    await expect(page.getByText(/Passes \d/)).toBeVisible();
    await dragOnPicture(page, { x: 220, y: 126 }, { x: 160, y: 126 });
    await expect(page.getByText('The last result is out of date')).toBeVisible();
    await expect(page.getByText(/Passes \d/)).toBeHidden();
  });

  test('labels are refused as the command refuses them, and one in another letter case is labelled over', async ({
    page,
    ui,
    workspace,
  }) => {
    const labels = join(workspace, RECORDING, 'labels.csv');
    writeFileSync(labels, `${HEADER}Table1.Timer,0,900,77\ntable1.timer,0,900,78\n`);
    await page.goto(`${ui.url}#label?recording=${RECORDING}&field=table1.timer`);
    await expect(page.getByText('The labels cannot be used')).toBeVisible();
    await page.getByRole('button', { name: /^Accept \d+ A/ }).click();
    await expect.poll(() => readFileSync(labels, 'utf8')).toMatch(/source\ntable1.timer,0,900,\d+,accepted\n$/);
    await expect(page.getByText('The labels cannot be used')).toBeHidden();
    expect((await bot(['replay', RECORDING], { cwd: workspace })).code).toBe(0);
  });

  test('Next error takes each in turn, and zoom and field suit the recording after Back', async ({
    page,
    ui,
    workspace,
  }) => {
    writeFileSync(join(workspace, RECORDING, 'labels.csv'), `${HEADER}table1.blue,0,900,777\ntable2.red,0,900,777\n`);
    await page.goto(`${ui.url}#replay?recording=${RECORDING}&field=table3.timer`);
    await expect(page.getByText('2 errors')).toBeVisible();
    for (const field of ['table1.blue', 'table2.red']) {
      await page.keyboard.press('e');
      await expect(page.getByRole('region', { name: field })).toContainText('differs from its label');
    }
    for (const key of ['z', 'w']) await page.keyboard.press(key);
    const zoom = await page.locator('.zoom').innerText();
    await page.getByLabel('Recording', { exact: true }).selectOption('recordings/moles-check');
    await expect(page).toHaveURL(/moles-check&field=hole1/);
    await page.goBack();
    await expect(page.locator('.zoom')).toHaveText(zoom);
    await page.reload();
    await expect(page.locator('.zoom')).toHaveText(zoom);
    await expect(page.getByRole('button', { name: 'Zoom the timeline out' })).toBeEnabled();
  });
});

test('a correct alert is no error, and a screen or a bobber is labelled by pictures of itself', async ({
  page,
  ui,
}) => {
  await page.goto(`${ui.url}#replay?recording=recordings/monitor-check`);
  await expect(page.getByText('No errors')).toBeVisible();
  await expect(page.getByText('Alerts', { exact: true })).toBeVisible();
  const sizesShown = async (recording: string, field: string) => {
    await page.goto(`${ui.url}#label?recording=recordings/${recording}&field=${field}`);
    await expect(page.getByRole('button', { name: field, pressed: true })).toBeVisible();
    await expect(page.getByAltText('Look 2', { exact: true })).toBeVisible();
    return page.getByAltText(/^Look/).evaluateAll((all) => all.map((one) => one.naturalWidth / one.naturalHeight));
  };
  for (const shape of await sizesShown('monitor-check', 'screen')) expect(shape).toBeCloseTo(16 / 9, 1);
  // The bobber where it is, which is taller than wide, and the whole pond where it is not.
  const shapes = await sizesShown('fishing-dusk', 'bobber');
  expect([shapes.length < 12, Math.min(...shapes) < 1, Math.max(...shapes) > 1.7]).toEqual([true, true, true]);
});

test.describe('a session', () => {
  test.use({ bundled: [[], { scope: 'test' }] });

  function sessionFor(workspace: string, bot: string) {
    const dir = createSessionFolder(join(workspace, 'data'), new Date());
    writeSessionConfig(dir, { at: new Date(), act: true, settings: { bot, page: {} } });
    return dir;
  }

  test('of the monitor counts every game, reaches them all, and names a damaged one', async ({
    page,
    ui,
    workspace,
  }) => {
    const games = join(sessionFor(workspace, 'monitor'), 'games');
    mkdirSync(games);
    const save = (game: number, outcome: string) =>
      writeFileSync(
        join(games, `game_${String(game).padStart(4, '0')}.json`),
        JSON.stringify({ game, outcome, reason: '', duration_ms: 1, stats: null }),
      );
    for (let game = 1; game <= 70; game++) save(game, game <= 20 ? 'defeat' : 'victory');
    await page.goto(`${ui.url}#sessions`);
    await expect(page.getByText('20 defeat · 50 victory')).toBeVisible();
    await page.getByRole('button', { name: 'Show all 70 games' }).click();
    await expect(page.getByRole('row', { name: /^1 Defeat/ })).toBeVisible();
    save(71, 'victory');
    writeFileSync(join(games, 'game_0002.json'), '{');
    await expect(page.getByText('19 defeat · 51 victory')).toBeVisible();
    await expect(page.getByText(/game_0002.json/)).toBeVisible();
    await expectSoundAtEachWidth(page);
  });

  test('of tables tells placed from not placed and watched, and outlasts a damaged table', async ({
    page,
    ui,
    workspace,
  }) => {
    const dir = sessionFor(workspace, 'tables');
    const history = new RoundHistory(dir, new Date(), ['', '', '']);
    const fates = [
      { placed: true },
      { not_placed_reason: 'the canvas was covered' },
      { not_placed_reason: 'watch only' },
    ];
    const bet = { timestamp: '', winner: 'P', pattern_matched: 'BBP-P', decision_made: 'blue', result: 'correct' };
    history.saveRounds(fates.map((fate, at) => ({ table: 1, round: { round_number: at + 1, ...bet, ...fate } })));
    history.close();
    writeFileSync(join(dir, 'table_3.json'), '{');
    await page.goto(`${ui.url}#sessions`);
    await expect(page.getByText('1 placed (1 won, 0 lost), 1 not placed, 1 only watched')).toBeVisible();
    await expect(page.getByRole('list', { name: 'Rounds of table 1' }).locator('svg.good')).toHaveCount(1);
    await expect(page.getByText(/table_3.json/)).toBeVisible();
    await page.getByLabel('Pattern rules').fill('BBP-P');
    await expect(page.getByText(/Backtest on this session's 3 rounds/)).toBeVisible();
    writeFileSync(join(dir, 'session_config.json'), '{');
    await expect(page.getByText(/session_config.json/)).toBeVisible();
    await expect(page.getByText('1 placed (1 won, 0 lost), 1 not placed, 1 only watched')).toBeVisible();
  });

  test('has one alert for round after round, with a link to each clip', async ({ page, ui, workspace }) => {
    const dir = sessionFor(workspace, 'tables');
    for (const round of [1, 2, 3]) {
      const clip = join(dir, 'incidents', `00${round}`);
      cpSync(join(ROOT, 'recordings/moles-check'), clip, { recursive: true });
      writeFileSync(join(clip, 'what-happened.txt'), `${round}000 ms  Table 2: round ${round} has no known result\n`);
    }
    await page.goto(`${ui.url}#sessions`);
    const alerts = page.getByRole('region', { name: 'Alerts' });
    await expect(alerts.locator('.alert')).toHaveCount(1);
    await alerts.getByText('3 times').click();
    const links = alerts.getByRole('link', { name: /^Clip at/ });
    expect(await links.evaluateAll((all) => all.map(({ hash }) => decodeURIComponent(hash)))).toEqual(
      [3, 2, 1].map((round) => expect.stringMatching(`incidents/00${round}.*ms=${round}000`)),
    );
    await links.last().click();
    await expect(page.getByRole('img', { name: /^Frame \d+$/ })).toBeVisible();
  });

  test('a tab that is reloaded after a restart says what to do', async ({ page, ui }) => {
    await page.goto(`${ui.origin}/?token=old`);
    await expect(page.getByRole('heading')).toHaveText('The token is missing or wrong.');
    await expect(page.getByText('prints a new address')).toBeVisible();
  });
});
