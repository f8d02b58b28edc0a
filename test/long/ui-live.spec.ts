import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { bot, scratch } from '../support/cli.ts';
import { inputsOf, readJsonFile } from '../support/live.ts';
import { openOwnBrowser } from '../support/own-browser.ts';
import { startUi } from '../support/ui.ts';
import { expect, expectSoundAtEachWidth, test } from '../support/ui-fixture.ts';

test.use({ bundled: [['templates', 'recordings/moles-check'], { scope: 'test' }] });

/** A proxy in front of the UI's server, whose line can be cut and mended. */
async function lineTo(origin: string) {
  const open = new Set<Socket>();
  let whole = true;
  const relay = createServer((near) => {
    if (!whole) return void near.destroy();
    const far = connect(Number(new URL(origin).port), '127.0.0.1');
    near.pipe(far).pipe(near);
    for (const end of [near, far]) open.add(end.on('error', () => {}));
  });
  await once(relay.listen(0, '127.0.0.1').unref(), 'listening');
  return {
    server: `http://127.0.0.1:${(relay.address() as AddressInfo).port}`,
    cut() {
      whole = false;
      for (const end of open) end.destroy();
    },
    mend() {
      whole = true;
    },
  };
}

test("the monitor's panel follows a game to its stats, which its session keeps", async ({ page, ui, serve }) => {
  const arena = await serve({ game: 'siege', seed: 40, endings: 'V', playSeconds: 4 });
  await page.goto(`${ui.url}#live`);
  await page.getByLabel('Profile').selectOption('templates/monitor');
  await page.getByLabel('Address of the game').fill(arena.url);
  await page.getByLabel('Show no browser window').check();
  await expectSoundAtEachWidth(page);
  await page.getByRole('button', { name: 'Start watching' }).click();
  await expect(page.getByRole('region', { name: 'Template scores' })).toContainText(/in_game(1\.000|0\.9)/);
  await expect(page.getByRole('region', { name: 'State history' })).toContainText('Victory');
  const game = page.getByRole('row', { name: /Victory.*\d:\d\d$/ }).first();
  await expect(game).toBeVisible();
  const shown = await game.innerText();
  const gold = arena.record().battles.flatMap(({ stats }) => stats?.gold_gathered.toLocaleString('en') ?? []);
  expect(gold).toContain(shown.split('\t').at(-4));
  await expectSoundAtEachWidth(page);
  await page.getByRole('button', { name: 'Stop', exact: true }).click();
  await page.getByRole('link', { name: 'Open the session' }).click();
  await expect(page.getByRole('table')).toContainText(shown, { useInnerText: true });
  await expectSoundAtEachWidth(page);
});

test("the fishing panel shows the bobber, its fall and the bites, and takes the bot's commands", async ({
  page,
  workspace,
  serve,
}) => {
  const arena = await serve({ game: 'pond', seed: 41, waitSeconds: 3.5 });
  const flags = ['--profile', 'templates/fishing', '--url', arena.url, '--headless', '--act', '--unverified'];
  const run = await startUi(workspace, ['live', '--ui', ...flags]);
  try {
    await page.goto(run.url);
    const bobber = page.getByRole('region', { name: 'Bobber' });
    await expect(bobber.getByRole('img', { name: 'The bobber' })).toBeVisible();
    await expect(bobber).toContainText(/Fall-?[\d.]+ of [\d.]+ px/);
    await expect(page.getByRole('region', { name: 'Counts' })).toContainText(/Bites[1-9]/);
    await expect(page.getByRole('img', { name: /The level of the sound/ })).toBeVisible();
    await page.getByRole('button', { name: 'Force a cast' }).click();
    await expect(page.getByRole('region', { name: 'State history' })).toContainText('force cast');
    await expectSoundAtEachWidth(page);
  } finally {
    await run.stop();
  }
});

test('a connection that is cut during a run is shown as lost, and the page catches up', async ({
  browser,
  ui,
  serve,
}) => {
  const arena = await serve({ noticeRate: 0 });
  await ui.call('live', { profile: 'templates/tables', url: arena.url, headless: true, act: false });
  const line = await lineTo(ui.origin);
  const page = await browser.newPage({ proxy: { server: line.server } });
  await page.goto(`${ui.url}#live`);
  const [picture, lost] = [page.getByRole('img', { name: 'Table 1 now' }), page.getByText('The connection is lost')];
  await expect(picture).toBeVisible();

  line.cut();
  await expect(lost).toBeVisible();
  await expect(picture).toBeHidden();
  await expectSoundAtEachWidth(page);
  await page.getByRole('button', { name: 'Pause table 1' }).click();
  await expect(page.locator('.notice').getByText('The server cannot be reached')).toBeVisible();
  expect((await ui.call('command', { command: { name: 'pause', table: 2 } })).status).toBe(200);

  line.mend();
  await expect(lost).toBeHidden();
  await expect(picture).toBeVisible();
  await expect(page.getByRole('button', { name: 'Resume table 2' })).toBeVisible();
  await expect(page.getByRole('button', { name: 'Pause table 1' })).toBeVisible();
  await page.close();
});

test.describe('bot ui --window', () => {
  test.skip(process.platform !== 'linux', 'Xvfb is for Linux');

  async function openWindow(workspace: string) {
    const xvfb = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1440x900x24', '-nolisten', 'tcp']);
    const env = { DISPLAY: `:${String((await once(xvfb.stdout, 'data'))[0]).trim()}` };
    const ui = await startUi(workspace, ['ui', '--window'], env);
    void ui.finished.then(() => xvfb.kill());
    const xdotool = (...args: string[]) =>
      execFileSync('xdotool', args, { env: { ...process.env, ...env }, timeout: 60_000 });
    const close = async () => {
      // The search fails if a window goes while it walks the tree, as some do while Chromium starts.
      await expect(() =>
        xdotool('search', '--sync', '--onlyvisible', '--name', 'Reelbot', 'windowfocus', '--sync'),
      ).toPass({ timeout: 60_000 });
      xdotool('key', 'ctrl+w');
    };
    return { ...ui, close };
  }

  test('ends with its window when nothing runs', async ({ workspace }) => {
    const ui = await openWindow(workspace);
    try {
      await ui.close();
      await expect.poll(() => ui.child.exitCode).toBe(0);
    } finally {
      await ui.stop();
    }
  });

  test('leaves a run going when its window is closed, and that run verifies', async ({ workspace, serve, page }) => {
    const arena = await serve({ noticeRate: 0 });
    const ui = await openWindow(workspace);
    try {
      await ui.call('live', { profile: 'templates/tables', url: arena.url, headless: true, act: false, record: 'run' });
      await expect.poll(async () => (await ui.call('picture')).status).toBe(200);
      await ui.close();
      await expect.poll(() => ui.output.stderr).toContain('The window is closed and the run goes on');
      await page.goto(`${ui.url}#live`);
      const timer = page.getByRole('region', { name: 'Table 1', exact: true }).locator('strong');
      await expect(timer).toHaveText(/\d/);
      await expect(timer).not.toHaveText(await timer.innerText());
      await page.getByRole('button', { name: 'Stop', exact: true }).click();
      await expect(page.getByText('Stopped: the operator stopped it')).toBeVisible();
    } finally {
      await ui.stop();
    }
    expect(inputsOf(`${workspace}/recordings/run`).filter(({ kind }) => kind === 'captureFailed')).toEqual([]);
    expect(await bot(['replay', 'recordings/run', '--verify'], { cwd: workspace })).toMatchObject({ code: 0 });
  });
});

test('a run that loses its game says so in every view, and its patterns, badge and Stop hold up', async ({
  page,
  workspace,
  serve,
}) => {
  const arena = await serve({ noticeRate: 0, roundSeconds: 6, dealingSeconds: 2 });
  const browser = await openOwnBrowser(arena.url);
  const flags = ['--profile', 'templates/tables', '--url', arena.url, '--cdp', browser.cdp, '--act', '--unverified'];
  const run = await startUi(workspace, [
    'live',
    '--ui',
    '--headless',
    '--duration',
    '600',
    '--data',
    scratch(),
    ...flags,
  ]);
  try {
    await page.setViewportSize({ width: 683, height: 768 });
    await page.goto(run.url);
    await expect(page.locator('.top-bar .badge')).toHaveText('Acting, unverified');
    const [tables, rules] = [page.getByLabel('Tables that the patterns are for'), page.getByLabel('Pattern rules')];
    for (const [table, text] of [
      ['1', 'BBB-B'],
      ['0', 'PPP-P'],
    ]) {
      await tables.selectOption(table);
      await rules.fill(text);
      await page.getByRole('button', { name: 'Save to the profile' }).click();
      await expect(
        page.getByText(table === '1' ? 'for table 1 are saved' : 'in place of those of table 1'),
      ).toBeVisible();
    }
    const saved = readJsonFile(join(workspace, 'templates/tables/profile.json'));
    expect([saved.patterns, saved.tables[0].patterns]).toEqual(['PPP-P', undefined]);
    await tables.selectOption('1');
    await rules.fill('BBB-B');
    await page.getByRole('button', { name: 'Apply' }).click();
    await tables.selectOption('0');
    await expect(page.getByRole('region', { name: 'Patterns' })).toContainText(
      /Table 1: BBB-BTables 2, 3, 4, 5, 6: BBP-P/,
    );
    await expect(rules).toHaveValue('');
    await page.getByRole('button', { name: 'Save to the profile' }).click();
    await page.getByRole('dialog', { name: 'Remove all patterns?' }).getByRole('button', { name: 'Cancel' }).click();
    expect(readJsonFile(join(workspace, 'templates/tables/profile.json')).patterns).toBe('PPP-P');
    await expect(page.getByRole('button', { name: 'Stop', exact: true })).toBeInViewport({ ratio: 1 });
    await tables.press('2');
    await expect(rules).toBeVisible();
    await rules.fill('BPB-B');

    // The session is outside the workspace, and has only the patterns that were applied.
    const ended = page.getByRole('listitem', { name: /^Round \d+: \w+ (won|tie)/ }).first();
    await expect(ended).toBeAttached();
    await page.getByRole('button', { name: 'Sessions', exact: true }).click();
    await expect(page.getByRole('region', { name: 'The session' })).toBeVisible();
    await expect(ended).toBeAttached();
    await expect(page.getByRole('region', { name: 'Patterns' })).toContainText('Table 1: BBB-B');
    await expect(rules).toHaveValue('');

    await page.getByRole('button', { name: 'Recordings', exact: true }).click();
    const context = browser.page.context();
    await context.route('**/*', (route) => route.fulfill({ contentType: 'text/html', body: '<input type=password>' }));
    await browser.page.reload();
    await expect(page.getByText('The game is lost since')).toBeVisible();
    await page.getByRole('button', { name: 'Live', exact: true }).click();
    await expect(page.getByText('The bot cannot see the game')).toBeVisible();
    await expect(page.locator('.table-card')).toHaveCount(0);
    await expect(rules).toHaveValue('BPB-B');
    const alerts = page.getByRole('region', { name: 'Alerts' });
    await expect(alerts).toContainText(/Capture keeps failing.*\d\d:\d\d:\d\d/);
    await expectSoundAtEachWidth(page);
    // The bot opens a new tab in the end.
    await context.unrouteAll();
    await context.pages().at(-1).reload();
    await expect(page.getByText('The game is back')).toBeVisible();
    await expect(alerts.getByText(/Capture keeps failing/)).toBeHidden();
    await page.getByRole('button', { name: 'Pause table 1' }).click();
    await alerts
      .locator('.alert', { hasText: 'paused table 1' })
      .getByRole('button', { name: 'Dismiss this alert' })
      .click();
    await expect(alerts.getByText(/paused table 1/)).toBeHidden();

    run.child.kill('SIGKILL');
    await expect(page.locator('.top-bar .badge')).toHaveText('Run unknown');
    await expect(page.getByText(/^Acting/)).toHaveCount(0);
  } finally {
    await run.stop();
    await browser.close();
  }
});

test('a start that fails keeps its fields, a silent page stops at once, a limit is told, and the next bot is the one just passed', async ({
  page,
  ui,
  workspace,
  serve,
}) => {
  const profile = join(workspace, 'templates/tables/profile.json');
  writeFileSync(profile, JSON.stringify({ ...readJsonFile(profile), page: {} }));
  const silent = createServer((socket) => socket.on('error', () => {}))
    .listen(0, '127.0.0.1')
    .unref();
  await once(silent, 'listening');
  await page.goto(`${ui.url}#live`);
  await page.getByLabel('Profile').selectOption('templates/tables');
  await page.getByLabel('Seconds').fill('77');
  await page.getByLabel('Show no browser window').check();
  await page.getByRole('button', { name: 'Start watching' }).click();
  await expect(page.getByRole('region', { name: 'Last run' })).toContainText('Fill in "Address of the game"');
  await expect(page.getByRole('region', { name: 'Last run' })).not.toContainText('--');
  await page.getByRole('button', { name: 'Sessions', exact: true }).click();
  await expect(page.getByText('The run has ended:')).toBeVisible();
  await page.getByRole('button', { name: 'Live', exact: true }).click();
  await expect(page.getByLabel('Seconds')).toHaveValue('77');

  const url = `http://127.0.0.1:${(silent.address() as AddressInfo).port}/`;
  await page.getByLabel('Address of the game').fill(url);
  await Promise.all([once(silent, 'connection'), page.getByRole('button', { name: 'Start watching' }).click()]);
  await page.getByRole('button', { name: 'Stop', exact: true }).click();
  await expect(page.getByRole('region', { name: 'Last run' })).toContainText('called off');
  await expect(page.getByLabel('Address of the game')).toHaveValue(url);

  await page.getByLabel('Address of the game').fill((await serve({ noticeRate: 0 })).url);
  await page.getByLabel('Seconds').fill('1');
  await page.getByRole('button', { name: 'Start watching' }).click();
  for (const view of ['Recordings', 'Replay', 'Label', 'Calibrate', 'Script', 'Sessions']) {
    await page.getByRole('button', { name: view, exact: true }).click();
    await expect(page).toHaveURL(RegExp(`#${view}`, 'i'));
    await expect(page.getByText('The run has ended: its time was up')).toBeVisible();
  }

  await page.goto(`${ui.url}#calibrate?recording=recordings/moles-check&step=Gate`);
  await page.getByRole('button', { name: 'Run the gate' }).click();
  await page.getByRole('button', { name: 'Go live' }).click();
  await expect(page.getByLabel('Profile')).toHaveValue('templates/moles');
  await expect(page.getByLabel('Address of the game')).toHaveValue('');
});
