import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { chromium, expect } from '@playwright/test';
import { startArena } from '../../src/arena/index.ts';
import { findBrowser, QUIET_BROWSER_FLAGS } from '../../src/live/browser/find-browser.ts';
import { bot, scratch, startBot } from '../support/cli.ts';
import { inputsOf, until } from '../support/live.ts';
import { pondProfile } from '../support/pond.ts';
import { click, coloursOf, press, puppetWorkspace, resultsOf, test } from '../support/puppet.ts';
import { INPUT_LOG, paintedCanvas } from '../support/site.ts';
import { openVirtualScreen, swapButtons } from '../support/virtual-screen.ts';

test.skip(process.platform !== 'linux', 'Xvfb is for Linux');

const personsInputs = (dir: string) => inputsOf(dir).filter(({ kind }) => kind.startsWith('user'));

/** The game in a real window on a screen of its own. The bot is told only where it is. */
async function openWindow(url: string, size = '1000x720', managed = false, layout = 'us') {
  const { env, xdotool, setLayout, close } = await openVirtualScreen(size, { managed });
  setLayout(layout);
  const context = await chromium.launchPersistentContext('', {
    viewport: null,
    executablePath: findBrowser(),
    headless: false,
    args: [
      ...QUIET_BROWSER_FLAGS,
      // The window then holds the page alone.
      '--app=data:,',
      '--window-position=0,0',
      '--window-size=990,710',
      '--ozone-platform=x11',
      '--disable-gpu',
    ],
    env: { ...process.env, ...env },
  });
  const [browser, [page]] = [context.browser(), context.pages()];
  await page.goto(url);
  const screen = await page.locator('canvas[data-ready]').evaluate((canvas) => {
    const { x, y, width, height } = canvas.getBoundingClientRect();
    const border = (outerWidth - innerWidth) / 2;
    return [screenX + border + x, screenY + outerHeight - innerHeight - border + y, width, height]
      .map(Math.round)
      .join();
  });
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  return {
    env,
    xdotool,
    screen,
    processId: String(processInfo.find(({ type }) => type === 'browser')?.id),
    focus: () => xdotool('search', '--onlyvisible', '--name', 'Reelbot Arena', 'windowfocus', '--sync'),
    blur: () => xdotool('search', '--maxdepth', '0', '--name', '', 'windowfocus'),
    reload: () => page.reload(),
    quit: () => browser.close(),
    close: () => browser.close().finally(() => close()),
  };
}

test('the fishing bot catches fish in a real window, sends nothing while it lacks the focus, and sees it close', async () => {
  const [cwd, profile] = [scratch(), await pondProfile({ reel: { click: 'bobber' }, searchSeconds: 3 })];
  const arena = await startArena({ game: 'pond', seed: 41, waitSeconds: 4 });
  const window = await openWindow(arena.url);
  window.blur();
  const desktop = ['--screen', window.screen, '--window-title', 'reelbot arena', '--process', window.processId];
  const run = startBot(['live', '--profile', profile, ...desktop, '--act', '--unverified', '--record', 'run'], {
    cwd,
    env: window.env,
  });
  try {
    await until('a key to be held back', () => /Action \d+: blocked/.test(run.output.stderr), 30_000);
    expect(arena.record().casts).toEqual([]);

    window.focus();
    await until('three fish', () => arena.record().totals.caught >= 3);
    await window.quit();
    await until('the end of the process to be seen', () => run.output.stderr.includes('The page crashed'), 10_000);
  } finally {
    run.child.kill('SIGINT');
    const { stderr } = await run.finished;
    if (arena.record().totals.caught < 3) console.error(stderr);
    await window.close();
    await arena.close();
  }

  expect(run.child.exitCode).toBe(0);
  expect(inputsOf(join(cwd, 'run'))).toContainEqual({ kind: 'page', event: 'crashed', ms: expect.any(Number) });
  expect((await bot(['replay', 'run', '--profile', profile, '--verify'], { cwd })).code).toBe(0);
});

test('every kind of input reaches a real window, and a held key is let go when the focus leaves', async ({
  site,
  play,
}) => {
  const page = await site(`<title>Reelbot Arena</title>${paintedCanvas()}${INPUT_LOG}<script>game.dataset.ready = true;
    game.onpointerdown = ({ offsetX }) => (window.from = offsetX);
    game.onpointerup = ({ offsetX }) => offsetX === from || report('dragged from ' + from);
    const box = document.body.appendChild(document.createElement('input'));
    addEventListener('keydown', ({ key }) => key === 'Escape' && box.focus());
    box.oninput = () => box.value.endsWith('é') && report('typed ' + box.value);
    game.onwheel = (event) => { event.preventDefault(); report('wheel ' + Math.sign(event.deltaY)); };</script>`);
  const window = await openWindow(page.url);
  try {
    window.focus();
    const turn = [
      click(30, 40, { count: 2 }),
      click(50, 60, { button: 'right', modifiers: ['Control'] }),
      { kind: 'drag', from: { x: 100, y: 100 }, to: { x: 300, y: 200 } },
      { kind: 'scroll', x: 90, y: 90, dy: -120 },
      ...['Numpad1', 'Esc'].map((key) => press(key)),
      { kind: 'type', text: 'F!é' },
      press('w', { holdMs: 60_000 }),
    ];
    const cwd = puppetWorkspace({ turns: [turn] });
    const run = play(cwd, ['--screen', window.screen, '--window-title', 'Reelbot Arena'], window.env);
    await until('the held key', () => page.seen().includes('keydown KeyW w'), 30_000);
    window.blur();
    expect((await run.finished).code).toBe(0);
    // A character that the layout has no key for comes as text, after a keydown with no name.
    const presses = page.seen().filter((line) => !/^keyup|^keydown (Shift|Control|NumLock| )/.test(line));
    expect(presses).toEqual([
      ...['click 30,40', 'click 30,40', 'dblclick 30,40', 'contextmenu 50,60 +ctrl'],
      ...['dragged from 100', 'click 300,200', 'wheel -1', 'keydown Numpad1 1', 'keydown Escape Escape'],
      ...['keydown KeyF F +shift', 'keydown Digit1 ! +shift', 'typed F!é', 'keydown KeyW w'],
    ]);
    expect(personsInputs(join(cwd, 'run'))).toEqual([]);
    expect(resultsOf(cwd).at(-1)).toMatchObject({ status: 'failed', reason: expect.stringContaining('has the focus') });
  } finally {
    await window.close();
  }
});

test('a window with a Chinese title is followed as it moves and is resized, until the stop keys', async ({
  site,
  play,
}) => {
  const page = await site(`<meta charset="utf-8"><title>钓鱼 Café</title><body style="margin:0;overflow:hidden">
    <canvas id="game" data-ready style="width:100vw;height:100vh;background:#00f"></canvas>${INPUT_LOG}
    <script>onmousedown = ({ x, y }) => report('share ' + (x / innerWidth).toFixed(1) + ',' + (y / innerHeight).toFixed(1) + ' of ' + innerWidth + ' at ' + screenX)</script>`);
  const window = await openWindow(page.url, '1400x900', true);
  try {
    const listed = async () => JSON.parse((await bot(['windows', '--json'], { env: window.env })).stdout);
    await expect.poll(listed).toEqual([
      {
        title: '钓鱼 Café',
        process: expect.stringContaining('chrom'),
        region: expect.objectContaining({ width: expect.any(Number) }),
      },
    ]);
    const cwd = puppetWorkspace({ turns: [[click(320, 210)]], loops: true });
    const run = play(cwd, ['--window', '钓鱼 café'], window.env);
    const presses = () => page.seen().filter((line) => line.startsWith('share'));
    for (const [x, y, width, height] of [
      [40, 60, 900, 600],
      [700, 300, 600, 500],
      [200, 100, 1100, 750],
    ]) {
      window.xdotool('getactivewindow', 'windowsize', `${width}`, `${height}`, 'windowmove', `${x}`, `${y}`);
      const there = () =>
        presses().filter((line) => Math.abs(line.split(' ')[3] - width) < 12 && Math.abs(line.split(' ')[5] - x) < 12);
      await until(`clicks at ${x},${y}`, () => there().length >= 4, 20_000);
      expect(there().at(-1)).toContain('share 0.8,0.7');
    }
    window.xdotool('keydown', 'ctrl+F12');
    await run.says(/Ctrl\+F12 was pressed/);
    window.xdotool('keyup', 'ctrl+F12');
    expect(await run.finished).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('Stopped: Ctrl+F12 was pressed'),
    });
    expect((await coloursOf(join(cwd, 'run'))).at(-1)).toEqual([0, 0, 255]);
    expect((await bot(['replay', 'run', '--verify'], { cwd })).code).toBe(0);
  } finally {
    await window.close();
  }
});

test('a run whose screen goes away fails, with its recording whole', async ({ play }) => {
  const [screen, cwd] = [await openVirtualScreen('400x300'), puppetWorkspace({ stays: true })];
  const run = play(cwd, ['--screen', '0,0,400,300', '--window-title', 'Game'], screen.env);
  await run.says(/Acting/).finally(screen.close);
  await run.says(/the connection to the screen has ended/);
  expect((await run.finished).code).toBe(1);
  expect((await bot(['replay', 'run', '--verify'], { cwd })).code).toBe(0);
});

for (const [layout, keys] of [
  ['fr', ['KeyW z', 'KeyZ w', 'Digit1 &', 'KeyW z', 'KeyQ a +ctrl']],
  ['ru', ['KeyW ц', 'KeyW ц', 'Digit1 1', 'KeyW ц', 'KeyA ф +ctrl']],
] as const) {
  test(`on the layout ${layout}, with the buttons swapped, the right key and button arrive`, async ({ site, play }) => {
    const page = await site(`<title>Reelbot Arena</title>${paintedCanvas()}${INPUT_LOG}<input id="box"><script>
      game.dataset.ready = true;
      addEventListener('keydown', ({ key }) => key === 'Escape' && box.focus());
      box.oninput = () => report('typed ' + box.value);</script>`);
    const window = await openWindow(page.url, undefined, false, layout);
    try {
      window.focus();
      await swapButtons(window.env.DISPLAY);
      const presses = ['KeyW', 'w', 'Digit1', 'KeyW:z', 'Ctrl+A', 'Esc'].map((key) => press(key));
      const turn = [click(30, 40), click(50, 60, { button: 'right' }), ...presses, { kind: 'type', text: 'waQ1' }];
      const flags = ['--screen', window.screen, '--window-title', 'Reelbot Arena'];
      await play(puppetWorkspace({ turns: [turn] }), flags, window.env).finished;
      // The page does not acknowledge input from X, so it may lag behind the bot.
      await expect.poll(page.seen).toContain('typed waQ1');
      const seen = page.seen().filter((line) => !/^keyup|^keydown (Shift|Control)/.test(line));
      expect([...seen.slice(0, 7), seen.at(-1)]).toEqual([
        ...['click 30,40', 'contextmenu 50,60'],
        ...keys.map((key) => `keydown ${key}`),
        'typed waQ1',
      ]);
    } finally {
      await window.close();
    }
  });
}

test('a play in a window holds only what went to the game, and its script plays there with no flag', async ({
  site,
}) => {
  const page = await site(`<title>Reelbot Arena</title><body style="margin:0;font:30px sans-serif">
    <canvas data-ready width="1" height="1" style="position:fixed"></canvas>
    <button style="margin:60px;font:inherit;width:200px;height:80px" onclick="report('dug'); this.remove()">Dig</button>
    <script>onkeydown = ({ code }) => code === 'KeyW' && report(code)</script>`);
  const [cwd, window] = [scratch(), await openWindow(page.url, '1200x800', true, 'fr')];
  const { env, xdotool } = window;
  const other = spawn('xev', ['-name', 'Other', '-geometry', '200x200+600+300'], { env: { ...process.env, ...env } });
  let otherGot = '';
  other.stdout.on('data', (text) => (otherGot += text));
  const act = (commands: string) => xdotool(...`${commands} sleep 0.3`.split(' '));
  const [left, top] = window.screen.split(',').map(Number);
  try {
    act('search --sync --onlyvisible --name Other windowactivate --sync');
    const listed = JSON.parse((await bot(['windows', '--json'], { env })).stdout);
    const { region } = listed.find(({ title }) => title !== 'Other');
    const recording = startBot(['record', '--window', 'Reelbot Arena', '--out', 'play', '--fps', '4'], { cwd, env });
    await until('the recording', () => recording.output.stderr.includes('Recording.'));
    act('sleep 0.7 mousemove 700 400 click 1 key h u n t e r Return');
    act(`mousemove ${left + 400} ${top + 400} click 5`);
    // This one gives the game the focus.
    act(`mousemove ${left + 160} ${top + 100} sleep 0.3 mousedown 1 sleep 0.1 mouseup 1 sleep 0.5`);
    act('key z');
    act('keydown alt key Tab sleep 0.2 keyup alt');
    act('key x ctrl+c');
    recording.child.kill('SIGINT');
    expect(await recording.finished).toMatchObject({ code: 0, stderr: expect.stringContaining('not have the focus') });
    expect(otherGot.match(/KeyPress/g).length).toBeGreaterThan(8);
    expect(personsInputs(join(cwd, 'play')).filter(({ down }) => down !== false)).toMatchObject([
      { kind: 'userClick', x: left + 160 - region.x, y: top + 100 - region.y },
      { key: 'Hidden' },
      { key: 'AltLeft' },
      { kind: 'userKeysShown', keys: [{ key: 'KeyW:z' }] },
    ]);

    other.kill();
    act('search --name Reelbot.Arena windowactivate --sync windowmove 100 60');
    act('mousemove 1190 790');
    await window.reload();
    for (const command of [
      'codegen play --out made',
      'replay play --profile made --assert-accuracy 0.99',
      'live --profile made --act',
    ]) {
      const { code, stdout, stderr } = await bot(command.split(' '), { cwd, env });
      expect(code, stdout + stderr).toBe(0);
    }
    await expect.poll(page.seen).toEqual(['dug', 'KeyW', 'dug', 'KeyW']);
  } finally {
    other.kill();
    await window.close();
  }
});
