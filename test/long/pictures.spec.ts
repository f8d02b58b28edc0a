import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { openRecording } from '../../src/recording/recording.ts';
import { bot, scratch } from '../support/cli.ts';
import { editProfile, inputsOf, until } from '../support/live.ts';
import { replaceIn } from '../support/moles.ts';
import { click, coloursOf, headless, isNear, puppetWorkspace, record, test } from '../support/puppet.ts';
import { INPUT_LOG, paintedCanvas } from '../support/site.ts';

const WEBGPU_FLAGS = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-webgpu-adapter=swiftshader',
  '--use-vulkan=swiftshader',
  '--use-angle=swiftshader',
];
const BARE_CANVAS = '<canvas id="game" width="400" height="300"></canvas>';
const alertsOf = (dir: string) => inputsOf(dir).flatMap((input) => (input.kind === 'alert' ? input.text : []));

test('the last change before a page falls still is seen, each of 12 times', async ({ site }) => {
  // Each burst outruns the screencast's acknowledgements, and ends in a stall on the colour that must be seen.
  const page = await site(`<div id="board" style="width:400px;height:300px"></div><script>
    const frame = () => new Promise(requestAnimationFrame);
    (async () => {
      await new Promise((wake) => setTimeout(wake, 5000));
      for (let burst = 1; burst <= 12; burst++) {
        for (let step = 0; step < 8; step++) await frame(), (board.style.background = 'rgb(0,0,' + 30 * step + ')');
        await frame(), (board.style.background = 'rgb(' + 20 * burst + ',255,0)');
        await frame();
        for (const end = Date.now() + 600; Date.now() < end; );
        await new Promise((wake) => setTimeout(wake, 700));
      }
    })();</script>`);
  const cwd = puppetWorkspace({ page: { canvas: '#board' } });
  await record(cwd, page.url, 27, '--profile', 'profile');
  const colours = await coloursOf(join(cwd, 'rec'));
  const missed = [...Array(12).keys()].filter((at) => !colours.some((each) => isNear(each, [20 * (at + 1), 255, 0])));
  expect(missed).toEqual([]);
});

for (const [name, options, drawsForMs] of [
  ['once', '{}', 0],
  ['once, with no alpha', '{ alpha: false }', 0],
  ['for a while and then rests', '{}', 3000],
] as const) {
  test(`a dark WebGL game that draws ${name} gives no black frame`, async ({ site }) => {
    const page = await site(`<body style="background:black">${BARE_CANVAS}<script>
      const gl = game.getContext('webgl', ${options});
      gl.clearColor(0, 0.1, 0.12, 1);
      (function draw() { gl.clear(gl.COLOR_BUFFER_BIT); if (performance.now() < ${drawsForMs}) requestAnimationFrame(draw); })();
    </script>`);
    const cwd = scratch();
    expect((await record(cwd, page.url, 5)).stderr).toContain('by screencast');
    const colours = await coloursOf(join(cwd, 'rec'));
    expect(colours.length).toBeGreaterThan(20);
    expect(colours.filter((colour) => !isNear(colour, [0, 26, 31]))).toEqual([]);
    expect(openRecording(join(cwd, 'rec')).manifest.capture).toEqual({ method: 'screencast' });
  });
}

for (const [background, method] of [
  ['#142850', 'readback'],
  ['linear-gradient(#142850, #142850)', 'screencast'],
]) {
  test(`a transparent canvas shows the page's ${background} under it`, async ({ site }) => {
    const page = await site(`<body style="background:${background}">${BARE_CANVAS}
      <script>game.getContext('2d').fillRect(20, 20, 30, 30);</script>`);
    const cwd = scratch();
    expect((await record(cwd, page.url, 1)).stderr).toContain(`by ${method}`);
    expect((await coloursOf(join(cwd, 'rec'))).filter((colour) => !isNear(colour, [20, 40, 80]))).toEqual([]);
  });
}

test('quick sprites are not taken for something that readback lacks', async ({ site }) => {
  const page = await site(`${BARE_CANVAS}<script>const pen = game.getContext('2d');
    (function draw() {
      pen.fillStyle = 'white'; pen.fillRect(0, 0, 400, 300); pen.fillStyle = 'black';
      for (let sprite = 0; sprite < 3; sprite++) pen.fillRect(Math.random() * 400, Math.random() * 300, 24, 24);
      requestAnimationFrame(draw);
    })();</script>`);
  const { stderr } = await record(scratch(), page.url, 10);
  expect(stderr.match(/Capturing by \w+/g)).toEqual(['Capturing by readback']);
});

test('a WebGPU canvas is seen with the flags in page.args, and says what it lacks without them', async ({ site }) => {
  const page = await site(`${BARE_CANVAS}<script type="module">
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    const context = game.getContext('webgpu');
    context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat() });
    (function draw() {
      const encoder = device.createCommandEncoder();
      const view = context.getCurrentTexture().createView();
      encoder.beginRenderPass({ colorAttachments: [{ view, clearValue: [0, 1, 0, 1], loadOp: 'clear', storeOp: 'store' }] }).end();
      device.queue.submit([encoder.finish()]);
      requestAnimationFrame(draw);
    })();</script>`);
  const cwd = puppetWorkspace({ page: { args: WEBGPU_FLAGS } });
  await record(cwd, page.url, 5, '--profile', 'profile');
  const colours = (await coloursOf(join(cwd, 'rec'))).slice(-8);
  expect(colours.map((colour) => isNear(colour, [0, 255, 0]))).toEqual(Array(8).fill(true));

  editProfile(cwd, { page: { args: ['--disable-gpu'] } });
  const { stderr } = await record(cwd, page.url, 7, '--profile', 'profile', '--force');
  expect(stderr).toContain('Alert: Nothing has been drawn on the canvas yet. A game for WebGPU may need flags');
});

for (const capture of ['auto', 'screencast']) {
  test(`a canvas that is pushed below the fold is seen and clicked by ${capture}`, async ({ site, play }) => {
    const page = await site(`<div id="advert"></div>${paintedCanvas('lime')}${INPUT_LOG}<script>
      game.addEventListener('click', () => { advert.style.height = '3000px'; scrollTo(0, 0); }, { once: true });</script>`);
    const cwd = puppetWorkspace({ page: { capture }, turns: [[click(30, 280)]], loops: true });
    const run = play(cwd, headless(page));
    await until('clicks after the move', () => page.seen().length >= 6, 30_000);
    run.child.kill('SIGINT');
    await run.finished;
    expect(new Set(page.seen())).toEqual(new Set(['click 30,280']));
    expect(isNear((await coloursOf(join(cwd, 'run'))).at(-1) ?? [], [0, 255, 0])).toBe(true);
  });
}

for (const [name, page] of [
  ['the view grows to hold it', {}],
  ['each place is scrolled to in a view of a set size', { viewport: { width: 800, height: 500 } }],
] as const) {
  test(`a canvas taller than the view can be clicked all over: ${name}`, async ({ site, play }) => {
    const game = await site(`<h1>Game</h1>${paintedCanvas('lime', 'width:400px;height:1500px')}${INPUT_LOG}`);
    const cwd = puppetWorkspace({ page, turns: [[click(10, 2), click(10, 298), click(10, 2)]] });
    await play(cwd, headless(game)).finished;
    expect(game.seen()).toEqual(['click 10,10', 'click 10,1490', 'click 10,10']);
  });
}

test('a page that stops answering raises an alert', async ({ site, play }) => {
  const page = await site(`<div id="board" style="width:400px;height:300px;background:red"></div>
    <script>onkeyup = () => setTimeout(() => { for (const end = Date.now() + 9000; Date.now() < end; ); }, 300);</script>`);
  const cwd = puppetWorkspace({ page: { canvas: '#board' }, turns: [[{ kind: 'type', text: 'x' }]], stays: true });
  await play(cwd, headless(page)).says(/Alert: The page has not answered for 5 s/);
});

test('live captures as the pass was earned, and warns when it is told otherwise', async ({ site, play }) => {
  const page = await site(paintedCanvas());
  const cwd = puppetWorkspace({ page: { capture: 'screencast' } });
  replaceIn(join(cwd, 'profile/bot.ts'), "name: 'puppet',", "name: 'puppet', acts: false, decidesBy: () => [],");
  await record(cwd, page.url, 1, '--profile', 'profile');
  writeFileSync(join(cwd, 'rec/labels.csv'), 'field,from_ms,to_ms,value\ncolour,0,1000,#f00\n');
  const passWith = async (settings) => {
    editProfile(cwd, { page: settings });
    expect((await bot(['replay', 'rec', '--assert-accuracy', '0.99'], { cwd })).stdout).toContain('may act');
  };

  await passWith({});
  expect(readFileSync(join(cwd, 'profile/pass.json'), 'utf8')).toContain('screencast');
  const same = await play(cwd, headless(page)).finished;
  expect(same.stderr).toContain('Capturing by screencast, as the pass was earned so');
  expect(alertsOf(join(cwd, 'run'))).toEqual([]);

  await passWith({ capture: 'readback' });
  await play(cwd, [...headless(page), '--force']).finished;
  expect(alertsOf(join(cwd, 'run'))).toEqual([
    expect.stringContaining('earned on frames captured by screencast, but this run captures by readback'),
  ]);
});
