import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { bot, scratch, startBot } from '../support/cli.ts';
import { until, usersInput } from '../support/live.ts';
import { replaceIn } from '../support/moles.ts';
import { openOwnBrowser } from '../support/own-browser.ts';
import { click, headless, press, puppetWorkspace, resultsOf, test } from '../support/puppet.ts';
import { INPUT_LOG, paintedCanvas } from '../support/site.ts';

const LOGGING_GAME = paintedCanvas() + INPUT_LOG;

test('every kind of pointer input arrives, is not taken for a person, and verifies', async ({ site, play }) => {
  const page = await site(`${LOGGING_GAME}<script>
    let path, downAt;
    game.onpointerdown = (event) => { path = [[event.offsetX, event.offsetY]]; downAt = event.timeStamp; };
    game.onpointermove = (event) => path ? path.push([event.offsetX, event.offsetY]) : (window.rest = event.offsetX);
    game.onpointerup = (event) => {
      if (path.length > 3) report('drag ' + path[0] + ' ' + path.at(-1));
      else if (event.timeStamp - downAt >= 490) report('long');
      path = null;
    };
    game.onwheel = (event) => { event.preventDefault(); report('wheel ' + event.deltaX + ',' + event.deltaY + ' at ' + event.offsetX); };
    onkeypress = () => report('resting at ' + rest);
  </script>`);
  const turn = [
    click(10, 20),
    click(30, 40, { count: 2 }),
    click(50, 60, { button: 'right' }),
    click(70, 80, { holdMs: 500, modifiers: ['Shift'] }),
    { kind: 'drag', from: { x: 100, y: 100 }, to: { x: 300, y: 200 } },
    { kind: 'scroll', x: 90, y: 90, dy: 240, dx: -30 },
    { kind: 'move', x: 333, y: 22 },
    press('q'),
  ];
  const cwd = puppetWorkspace({ turns: [turn] });
  expect((await play(cwd, headless(page)).finished).code).toBe(0);
  expect(page.seen()).toEqual([
    ...['click 10,20', 'click 30,40', 'click 30,40', 'dblclick 30,40', 'contextmenu 50,60'],
    ...['keydown ShiftLeft Shift +shift', 'long', 'click 70,80 +shift', 'keyup ShiftLeft Shift'],
    ...['drag 100,100 300,200', 'click 300,200', 'wheel -30,240 at 90'],
    ...['keydown KeyQ q', 'resting at 333', 'keyup KeyQ q'],
  ]);
  expect(resultsOf(cwd).map(({ status }) => status)).toEqual(turn.map(() => 'done'));
  expect(usersInput(join(cwd, 'run'))).toEqual([]);
  expect((await bot(['replay', 'run', '--verify'], { cwd })).code).toBe(0);
});

test('keys arrive as a keyboard sends them, and text reaches the field that was clicked', async ({ site, play }) => {
  const page = await site(`${paintedCanvas()}<input id="nick" style="position:absolute;left:20px;top:20px"><script>
    onkeydown = ({ target, code, key, keyCode, location, shiftKey, ctrlKey }) => {
      if (target === nick) return void (key === 'Enter' && report(nick.value));
      if (key !== 'Shift' && key !== 'Control') report([code, key, keyCode, location, shiftKey, ctrlKey].join());
    };
    game.onclick = () => nick.focus();
  </script>`);
  const keys = ['Numpad1', 'F', '!', 'space', 'Esc', 'é', 'up', 'Ctrl+A', 'f'].map((key) => press(key));
  const typing = [click(), { kind: 'type', text: 'Zoë 7% 龙\n' }];
  const cwd = puppetWorkspace({ turns: [keys, typing] });
  await play(cwd, headless(page)).finished;
  expect(page.seen()).toEqual([
    'Numpad1,1,97,3,false,false',
    'KeyF,F,70,0,true,false',
    'Digit1,!,49,0,true,false',
    'Space, ,32,0,false,false',
    'Escape,Escape,27,0,false,false',
    ',é,0,0,false,false',
    'ArrowUp,ArrowUp,38,0,false,false',
    'KeyA,a,65,0,false,true',
    'KeyF,f,70,0,false,false',
    'Zoë 7% 龙',
  ]);
  expect(usersInput(join(cwd, 'run'))).toEqual([]);
});

test('a game that polls its input 15 times a second sees each of 19 clicks', async ({ site, play }) => {
  const page = await site(`${paintedCanvas()}<script>
    let down = false, was = false;
    onmousedown = () => (down = true);
    onmouseup = () => (down = false);
    setInterval(() => { if (down && !was) report('press'); was = down; }, 1000 / 15);
  </script>`);
  await play(puppetWorkspace({ turns: [Array(19).fill(click())] }), headless(page)).finished;
  expect(page.seen()).toHaveLength(19);
});

test('keys reach a clipped canvas, and what cannot be clicked says why', async ({ site, play }) => {
  const page = await site(`<div style="width:44px;overflow:hidden">${LOGGING_GAME}</div>
    <p id="banner" style="position:absolute;left:0;top:200px;width:60px;height:60px;margin:0"></p>`);
  const cwd = puppetWorkspace({ turns: [[press('Space'), click(), click(20, 220), click(20, 20, { withinMs: 0 })]] });
  const { stderr } = await play(cwd, headless(page)).finished;
  expect(page.seen()).toEqual(['keydown Space  ', 'keyup Space  ']);
  expect(resultsOf(cwd)).toMatchObject([
    { status: 'done' },
    { status: 'blocked', reason: 'that place does not show, and scrolling does not help' },
    { status: 'blocked', reason: 'p#banner covers that place' },
    { status: 'expired', reason: expect.stringContaining('after its expiry') },
  ]);
  expect(stderr).toContain('Action 3: blocked, as p#banner covers that place');
});

for (const [change, reason] of [
  ["game.style.marginLeft = '70px'", 'the game is moving on its page'],
  ["game.style.marginLeft = '300px'", 'the game is moving on its page'],
  ['banner.hidden = false', 'p#banner covers that place'],
]) {
  test(`a press reaches nothing if \`${change}\` comes just after its check`, async ({ site, play }) => {
    const page = await site(`${paintedCanvas()}
      <p id="banner" hidden style="position:absolute;left:0;top:0;width:400px;height:300px;margin:0"></p><script>
      for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) addEventListener(type, () => report(type));
      const topAt = document.elementFromPoint.bind(document);
      document.elementFromPoint = (x, y) => (queueMicrotask(() => { ${change} }), topAt(x, y));
    </script>`);
    const cwd = puppetWorkspace({ turns: [[click()]] });
    await play(cwd, headless(page)).finished;
    expect(resultsOf(cwd)).toMatchObject([{ status: 'blocked', reason }]);
    expect(page.seen()).toEqual([]);
    expect(usersInput(join(cwd, 'run'))).toEqual([]);
  });
}

for (const [name, end] of [
  ['Ctrl+C', (run) => run.child.kill('SIGINT')],
  ['a pause', (run) => run.child.stdin.write('pause\n')],
] as const) {
  test(`${name} lets go of what is held, and drops the clicks behind it`, async ({ site, play }) => {
    const page = await site(LOGGING_GAME);
    const turn = [{ kind: 'keyDown', key: 'w' }, press('a', { holdMs: 20_000 }), click(), click(), click()];
    const cwd = puppetWorkspace({ turns: [turn, [click()]] });
    const run = play(cwd, headless(page));
    await until('both keys', () => page.seen().length === 2);
    end(run);
    expect((await run.finished).code).toBe(0);
    expect(page.seen()).toEqual(['keydown KeyW w', 'keydown KeyA a', 'keyup KeyA a', 'keyup KeyW w']);
    const statuses = resultsOf(cwd).map(({ status }) => status);
    expect(statuses.slice(0, 5)).toEqual(['done', 'failed', 'expired', 'expired', 'expired']);
    expect(statuses.slice(5)).toEqual(name === 'a pause' ? ['watched'] : []);
  });
}

test('an endless loop ends the run, and what was held is let go', async ({ site, play }) => {
  const page = await site(LOGGING_GAME);
  const cwd = puppetWorkspace({ turns: [[{ kind: 'keyDown', key: 'w' }]] });
  replaceIn(join(cwd, 'profile/bot.ts'), 'if (!turn) return', 'while (!turn);\n      if (!turn) return');
  replaceIn(join(cwd, 'profile/bot.ts'), "name: 'puppet',", "name: 'puppet', limits: { callSeconds: 2 },");
  const { code, stderr } = await play(cwd, headless(page)).finished;
  expect([code, stderr]).toEqual([2, expect.stringMatching(/bot\.ts:\d+: `step` was still running after 2 s/)]);
  expect(page.seen()).toEqual(['keydown KeyW w', 'keyup KeyW w']);
});

test('a reload drops the actions that were meant for the page before it', async ({ site, play }) => {
  const page = await site(
    `${LOGGING_GAME}<script>onkeydown = ({ repeat }) => repeat || setTimeout(() => location.reload(), 300);</script>`,
  );
  const cwd = puppetWorkspace({ turns: [[press('r', { holdMs: 5000 }), click(1, 1)], [click(9, 9)]] });
  await play(cwd, headless(page)).finished;
  expect(page.seen().filter((line) => line.startsWith('click'))).toEqual(['click 9,9']);
  expect(resultsOf(cwd).map(({ status }) => status)).toEqual(['failed', 'expired', 'done']);
});

for (const [stallsOn, landed, result] of [
  ['pointermove', [], { status: 'blocked', reason: expect.stringContaining('took over 3000 ms') }],
  ['pointerdown', ['click 200,150'], { status: 'failed', reason: expect.stringContaining('may or may not') }],
] as const) {
  test(`a page that stalls on ${stallsOn} gets no more than its result says`, async ({ site, play }) => {
    const page = await site(`${LOGGING_GAME}<script>addEventListener('${stallsOn}', () => {
      for (const end = Date.now() + 4100; Date.now() < end; );
      report('awake');
    }, { once: true });</script>`);
    const cwd = puppetWorkspace({ turns: [[click()]], stays: true });
    const run = play(cwd, headless(page));
    await until('the end of the stall', () => page.seen().includes('awake'));
    await sleep(1000);
    run.child.kill('SIGINT');
    await run.finished;
    expect(page.seen()).toEqual(['awake', ...landed]);
    expect(resultsOf(cwd)).toMatchObject([result]);
    expect(usersInput(join(cwd, 'run'))).toEqual([]);
  });
}

test("a person's keys, drags and scrolls are journalled, and never their password", async ({ site }) => {
  const page = await site(`${paintedCanvas('red', 'position:absolute;left:0;top:0')}
    <div style="position:absolute;left:500px"><input id="secret" type="password"><span id="host"></span></div>
    <script>window.inner = host.attachShadow({ mode: 'closed' }).appendChild(document.createElement('input'));
    inner.type = 'password';</script>`);
  const cwd = scratch();
  const { page: tab, cdp, close } = await openOwnBrowser(page.url);
  const run = startBot(['record', '--out', 'rec', '--cdp', cdp], { cwd });
  await until('the first frame', () => run.output.stderr.includes('Recording.'));
  await sleep(500);
  for (const focus of ['secret.focus()', 'secret.type = "text"', 'inner.focus()']) {
    await tab.evaluate(focus);
    await tab.keyboard.type('hunter2');
  }
  await tab.mouse.click(40, 30, { button: 'right' });
  await tab.mouse.down();
  await tab.mouse.move(200, 100, { steps: 3 });
  await tab.mouse.up();
  await tab.mouse.wheel(0, 120);
  await sleep(200);
  await tab.keyboard.press('ArrowLeft');
  await sleep(300);
  run.child.kill('SIGINT');
  await run.finished.then(close);
  expect(usersInput(join(cwd, 'rec'))).toMatchObject([
    ...Array(2 * 3 * 'hunter2'.length).fill({ kind: 'userKey', key: 'Hidden' }),
    { kind: 'userClick', x: 40, y: 30, button: 'right' },
    { kind: 'userDrag', from: { x: 40, y: 30 }, to: { x: 200, y: 100 } },
    { kind: 'userScroll', x: 200, y: 100, dy: 120 },
    { kind: 'userKey', key: 'ArrowLeft', down: true },
    { kind: 'userKey', key: 'ArrowLeft', down: false },
  ]);
});
