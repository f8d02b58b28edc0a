import { spawn, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { shellWord } from '../../src/files/shell-word.ts';
import { actionsIn } from '../../src/gate/play/read-play.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { BOT, bot, scratch } from '../support/cli.ts';
import { readJsonFile, until } from '../support/live.ts';
import { openOwnBrowser } from '../support/own-browser.ts';
import { recordInBrowser } from '../support/plays.ts';
import { click, coloursOf, headless, isNear, press, puppetWorkspace, record, test } from '../support/puppet.ts';
import { INPUT_LOG, paintedCanvas } from '../support/site.ts';

const GAME = paintedCanvas('lime') + INPUT_LOG;
const ARTICLE = '<p>News</p>'.repeat(15);
const LAUNCHER = { '/': '<a id="go" href="/game" target="_blank">Play</a>', '/game': GAME };
const PRESSES_PLAY = {
  'setup.ts': `export default async (page) => { if (await page.isVisible('#go')) await page.click('#go'); };`,
};
const showLater = (ms: number) =>
  `<div id="holder" hidden>${GAME}</div><script>setTimeout(() => (holder.hidden = false), ${ms});</script>`;

test('a canvas that comes late to a loading screen is waited for, and its spinner is not taken', async ({ site }) => {
  const page = await site(`<p>Loading</p>${showLater(8000)}`);
  const spinning = await site(paintedCanvas('red', '', { id: 'spinner', width: 40, height: 40 }) + showLater(2000));
  for (const { url } of [page, spinning]) {
    const cwd = scratch();
    expect((await record(cwd, url, 0.5)).code).toBe(0);
    expect((await coloursOf(join(cwd, 'rec')))[0]).toEqual([0, 255, 0]);
  }
});

test('a canvas that comes after the page was taken whole takes its place', async ({ site }) => {
  const page = await site(showLater(7000) + ARTICLE);
  const cwd = scratch();
  const { stderr } = await record(cwd, page.url, 8);
  expect(stderr).toMatch(/of the whole page.*Another canvas has appeared.*by readback/s);
  expect((await coloursOf(join(cwd, 'rec'))).at(-1)).toEqual([0, 255, 0]);
  expect(openRecording(join(cwd, 'rec')).manifest.capture).toEqual({ method: 'readback' });
});

test('a run that has ended exits, though its setup left a timer running', async ({ site, play }) => {
  const setup = { 'setup.ts': 'export default async () => void setInterval(() => {}, 100);' };
  const cwd = puppetWorkspace({ page: { setup: 'setup.ts' }, turns: [[click()]] }, setup);
  const run = play(cwd, headless(await site(GAME)));
  await run.says(/Stopped: it is done/);
  await until('the exit', () => run.child.exitCode !== null, 20_000);
  expect(run.child.exitCode).toBe(0);
});

test('a run whose terminal is closed winds down, and lets go of what it holds', async ({ site }) => {
  test.skip(process.platform !== 'linux', "util-linux's script makes the terminal");
  const [page, cwd] = [await site(GAME), puppetWorkspace({ turns: [[{ kind: 'keyDown', key: 'w' }]], stays: true })];
  const words = [process.execPath, BOT, 'live', '--profile', 'profile', '--act', '--unverified', ...headless(page)];
  const terminal = spawn('script', ['-qc', `echo $$ > pid; exec ${words.map(shellWord).join(' ')}`, '/dev/null'], {
    cwd,
  });
  terminal.stdout.resume();
  await until('the key', () => page.seen().length > 0).finally(() => terminal.kill('SIGKILL'));
  const pid = Number(readFileSync(join(cwd, 'pid'), 'utf8'));
  // A shell's job is hung up on twice.
  await sleep(20);
  spawnSync('kill', ['-HUP', `${pid}`]);
  await until('the exit', () => !existsSync(`/proc/${pid}/exe`));
  const [session] = readdirSync(join(cwd, 'data'));
  expect(readJsonFile(join(cwd, 'data', session, 'session_config.json')).stop_reason).toBe('it was interrupted');
  await expect.poll(page.seen).toEqual(['keydown KeyW w', 'keyup KeyW w']);
});

const BUTTON = 'style="position:absolute;left:500px;top:20px;width:120px;height:50px"';
const inputsIn = (cwd: string) => actionsIn(openRecording(join(cwd, 'rec'))).inputs;

test('HTML controls round a canvas are recorded with it, and a click outside a chosen canvas is never dropped in silence', async ({
  site,
}) => {
  const page = await site(`${paintedCanvas('lime')}<button id="upgrade" ${BUTTON}>Upgrade</button>`);
  const [whole, part] = [scratch(), scratch()];
  const play = (hand) => hand.click({ x: 50, y: 50 }).then(() => hand.click({ x: 540, y: 30 }));
  await recordInBrowser(whole, page.url, ['--out', 'rec'], play);
  expect([inputsIn(whole).length, openRecording(join(whole, 'rec')).manifest.capture?.wholePage]).toEqual([2, true]);

  const { stderr } = await recordInBrowser(part, page.url, ['--out', 'rec', '--canvas', '#game'], play);
  expect(stderr).toMatch(/You clicked on button#upgrade, outside what is recorded.*page\.canvas/);
  const made = await bot(['codegen', 'rec', '--out', 'made'], { cwd: part });
  expect([made.code, made.stderr]).toEqual([
    1,
    expect.stringMatching(/after step 1, the person clicked on button#upgrade.*page\.canvas/),
  ]);
  expect(JSON.parse(readFileSync(join(part, 'made/profile.json'), 'utf8')).page.canvas).toBe('#game');
});

test('a canvas that follows HTML menus is recorded at their size', async ({ site }) => {
  const page = await site(
    `<button ${BUTTON} onclick="document.body.innerHTML = '<canvas width=600 height=400></canvas>'">Play</button>`,
  );
  const cwd = scratch();
  const { stderr } = await recordInBrowser(cwd, page.url, ['--out', 'rec'], async (hand) => {
    await hand.click({ x: 540, y: 40 }).then(() => hand.wait(2200));
    await hand.click({ x: 50, y: 50 });
  });
  const recording = openRecording(join(cwd, 'rec'));
  expect(stderr).not.toContain('Another canvas');
  expect(recording.frameAt(recording.durationMs).stored.size).toEqual(recording.frameAt(0).stored.size);
  expect(inputsIn(cwd)).toHaveLength(2);
});

test('a game of plain HTML is recorded, passed and played, with drag and drop', async ({ site, play }) => {
  const page = await site(`<body style="margin:0;background:blue">${ARTICLE}
    <div id="card" draggable="true" style="position:absolute;left:100px;top:100px;width:80px;height:80px"></div>
    <div id="pile" style="position:absolute;right:0;bottom:0;width:100px;height:100px"></div>
    <script>card.ondragstart = (event) => event.dataTransfer.setData('text', 'ace');
    pile.ondragover = (event) => event.preventDefault();
    pile.ondrop = (event) => report(event.dataTransfer.getData('text'));
    onkeydown = ({ key }) => report(key);</script>`);
  const drag = { kind: 'drag', from: { x: 140, y: 140 }, to: { x: 1350, y: 750 } };
  const cwd = puppetWorkspace({ size: { width: 1400, height: 800 }, turns: [[drag, press('Left')]] });
  await record(cwd, page.url, 1);
  expect(openRecording(join(cwd, 'rec')).frameAt(0).stored.size).toEqual({ width: 1400, height: 800 });
  writeFileSync(join(cwd, 'rec/labels.csv'), 'field,from_ms,to_ms,value\ncolour,0,1000,#00f\n');
  expect((await bot(['replay', 'rec', '--profile', 'profile', '--assert-accuracy', '0.99'], { cwd })).code).toBe(0);
  const { stderr } = await play(cwd, headless(page)).finished;
  expect(stderr).not.toContain('Alert');
  expect(page.seen()).toEqual(['ace', 'ArrowLeft']);
});

test('a game that opens in a new tab is found, found again when that closes, and found by doctor', async ({
  site,
  play,
}) => {
  // The game's own address works once, as one with a ticket does.
  const closing = `${GAME}<script>game.addEventListener('click', () => setTimeout(close, 300));
    if (history.length === 1 && !document.referrer) document.body.replaceChildren();</script>`;
  const page = await site({ ...LAUNCHER, '/game': closing });
  const cwd = puppetWorkspace({ page: { setup: 'setup.ts' }, turns: [[click()]], loops: true }, PRESSES_PLAY);
  const run = play(cwd, headless(page));
  await run.says(/The page closed.*in view again/s, 90_000);
  const before = page.seen().length;
  await until('a click in the second tab', () => page.seen().length > before, 20_000);
  run.child.kill('SIGINT');
  await run.finished;

  const doctor = await bot(['doctor', '--profile', 'profile', ...headless(page), '--json'], { cwd });
  expect(JSON.parse(doctor.stdout).page.canvases).toMatchObject([{ selector: '#game', frame: `${page.url}game` }]);
});

test("with --cdp, the tab that the user's click opens is played, and their other tabs are not", async ({
  site,
  play,
}) => {
  const page = await site({ ...LAUNCHER, '/other': paintedCanvas('red', '', { width: 900, height: 700 }) });
  const browser = await openOwnBrowser(page.url);
  await (await browser.page.context().newPage()).goto(`${page.url}other`);
  const run = play(puppetWorkspace({ turns: [[click(5, 6)]] }), ['--url', page.url, '--cdp', browser.cdp]);
  await run.says(/Waiting for the game/);
  await browser.page.click('#go');
  await run.finished.then(browser.close);
  expect(page.seen()).toEqual(['click 5,6']);
});

test('a setup that fails is named, one that never gets in is not run for ever, and replay runs none', async ({
  site,
}) => {
  const page = await site(`<input type="password"><script>report('visit')</script>`);
  const runWith = async (setup: string) => {
    const cwd = puppetWorkspace({ page: { setup: 'setup.ts' } }, { 'setup.ts': setup });
    return { cwd, ...(await record(cwd, page.url, 1, '--profile', 'profile')) };
  };
  expect(await runWith('export default () => {\n  throw new Error("no banner");\n};')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('setup.ts:2: it failed (no banner)'),
  });
  const endless = await runWith('export default (page) => page.reload();');
  expect(endless).toMatchObject({ code: 2, stderr: expect.stringContaining('6 times without reaching the game') });
  expect(page.seen()).toHaveLength(1 + 7);

  const game = await site(GAME);
  const marking = `import { writeFileSync } from 'node:fs'; writeFileSync('loaded', ''); export default () => {};`;
  const cwd = puppetWorkspace({ page: { setup: 'setup.ts' } }, { 'setup.ts': marking });
  await record(cwd, game.url, 0.5);
  expect((await bot(['replay', 'rec', '--profile', 'profile'], { cwd })).code).toBe(0);
  expect(existsSync(join(cwd, 'loaded'))).toBe(false);
});

test('objects that a page logs are released', async ({ site }) => {
  const page = await site(`${GAME}<script>
    const logged = Array.from({ length: 1500 }, () => new WeakRef({ load: new Array(1000).fill(1) }));
    setTimeout(() => logged.forEach((each) => console.log(each.deref() ?? {})));
    window.kept = logged.map((each) => each.deref());
    setTimeout(() => (kept = null), 500);
    setInterval(() => { gc(); report(logged.filter((each) => each.deref()).length); }, 1000);</script>`);
  const cwd = puppetWorkspace({ page: { args: ['--js-flags=--expose-gc'] } });
  await record(cwd, page.url, 9, '--profile', 'profile');
  expect([page.seen()[0], page.seen().at(-1)]).toEqual([1500, 0]);
});

const ENGINES = {
  Phaser: `<script src="/npm/phaser/dist/phaser.min.js"></script><script>
    new Phaser.Game({ width: 400, height: 300, backgroundColor: '#00ff00', banner: false, scene: {
      create() {
        const card = this.add.rectangle(60, 60, 60, 60, 0xff0000).setInteractive({ draggable: true });
        card.on('drag', (_, x, y) => card.setPosition(x, y));
        card.on('dragend', () => report('dropped ' + Math.round(card.x) + ',' + Math.round(card.y)));
        this.input.on('wheel', (_, __, ___, dy) => report('wheel ' + dy));
        this.jump = this.input.keyboard.addKey('SPACE');
      },
      update() {
        const { isDown, x, y } = this.input.activePointer;
        if (isDown && !this.wasDown && x > 300) report('pressed ' + Math.round(x) + ',' + Math.round(y));
        this.wasDown = isDown;
        if (Phaser.Input.Keyboard.JustDown(this.jump)) report('jump');
      },
    } });</script>`,
  PixiJS: `<script src="/npm/pixi.js/dist/pixi.min.js"></script><script type="module">
    const app = new PIXI.Application();
    await app.init({ width: 400, height: 300, background: '#00ff00' });
    const card = app.stage.addChild(new PIXI.Graphics().rect(-30, -30, 60, 60).fill('red'));
    const place = ({ x, y }) => Math.round(x) + ',' + Math.round(y);
    card.position.set(60, 60);
    card.eventMode = app.stage.eventMode = 'static';
    app.stage.hitArea = app.screen;
    let held = false;
    card.on('pointerdown', () => (held = true));
    app.stage.on('pointermove', ({ global }) => held && card.position.copyFrom(global));
    app.stage.on('pointerup', ({ global }) => { report(held ? 'dropped ' + place(card) : 'pressed ' + place(global)); held = false; });
    app.stage.on('wheel', ({ deltaY }) => report('wheel ' + deltaY));
    onkeydown = ({ code }) => code === 'Space' && report('jump');
    app.render();
    document.body.append(app.canvas);</script>`,
};

for (const [engine, html] of Object.entries(ENGINES)) {
  test(`a ${engine} game is seen and played`, async ({ site, play }) => {
    const page = await site(html);
    const drag = { kind: 'drag', from: { x: 60, y: 60 }, to: { x: 200, y: 150 } };
    const turn = [click(350, 20), press('space'), { kind: 'scroll', x: 20, y: 200, dy: 100 }, drag];
    const cwd = puppetWorkspace({ turns: [...Array(10).fill([]), turn, [], [], []] });
    expect((await play(cwd, headless(page)).finished).code).toBe(0);
    expect(page.seen()).toEqual(['pressed 350,20', 'jump', 'wheel 100', 'dropped 200,150']);
    const colours = await coloursOf(join(cwd, 'run'));
    expect([isNear(colours[9], [0, 255, 0]), isNear(colours.at(-1) ?? [], [255, 0, 0])]).toEqual([true, true]);
    expect((await bot(['replay', 'run', '--verify'], { cwd })).code).toBe(0);
    expect(readFileSync(join(cwd, 'run/journal.jsonl'), 'utf8')).not.toContain('captureFailed');
  });
}
