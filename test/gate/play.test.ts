import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { centreOf } from '../../src/core/geometry.ts';
import { bot, scratch } from '../support/cli.ts';
import { errandsToy } from '../support/errands.ts';
import { gateOn, type Hand, recordPlay } from '../support/plays.ts';
import { shopGame, shopPerson, shopScript } from '../support/shop-game.ts';
import { type Box, paint, scriptWith } from '../support/toy-game.ts';

const [RED, GREEN, BLUE] = [30, 130, 230].map((x) => ({ x, y: 30 }));
const ALL: Box[] = [{ colour: 'red' }, { colour: 'green', x: 120 }, { colour: 'blue', x: 220 }];
const clicks = (...names: string[]) => names.map((name) => `await game.click('${name}');`).join('\n');
const clicking =
  (...points: { x: number; y: number }[]) =>
  async (hand: Hand) => {
    for (const at of points) await hand.wait(700).then(() => hand.click(at));
    await hand.wait(700);
  };
const playOf = (...points: { x: number; y: number }[]) => recordPlay({ show: () => ALL }, clicking(...points));
const failureOf = async (play: string, body: string, options = {}) => {
  const { failure, mayAct, passed } = await gateOn(play, scriptWith(body, options));
  expect([mayAct, passed]).toEqual([failure === null, failure === null]);
  return failure;
};

describe('a script, on a play with its targets on screen together', () => {
  let play: string;
  beforeAll(async () => {
    play = await playOf(RED, GREEN);
  });

  it.each([
    ['does what the person did', clicks('red', 'green')],
    [
      'pauses, for however long',
      `await game.sleep(3_600_000);${clicks('red')}await game.sleep(500);${clicks('green')}`,
    ],
    ['hovers, and clicks by a point', `await game.move('blue'); await game.click({ x: 38, y: 22 });${clicks('green')}`],
    ['catches a time-out', `await game.waitFor('white').catch(() => {});${clicks('red', 'green')}`],
  ])('passes with no labels if it %s', async (_, body) => {
    expect(await failureOf(play, body)).toBeNull();
  });

  it.each([
    [
      clicks('green', 'red'),
      /^at step 1 of 2, the person went on to click 30,30, but bot.ts:4 would click 130,30 \(green\)/,
    ],
    [clicks('red'), /^at step 2 of 2.* the script had ended/],
    [clicks('red', 'red', 'green'), /^at step 2 of 2.* bot.ts:5 would click 30,30/],
    [clicks('red', 'green', 'blue'), /^after the last of 2 steps.* bot.ts:6 would click 230,30/],
    [`await game.click('red', { modifiers: ['Shift'] });${clicks('green')}`, /^at step 1 .* with Shift/],
    [`${clicks('red', 'green')}\nthrow new Error('no gold');`, /the script failed: bot.ts:6: no gold/],
    [`${clicks('red', 'white')}`, /^at step 2 .* still waiting at bot.ts:5: timed out after 30 s/],
    [
      `${clicks('red', 'green')}\nawait game.waitFor('white', { timeoutMs: Infinity });`,
      /bot.ts:6 was still waiting to see white/,
    ],
    [`${clicks('red', 'green')}\nwhile (!(await game.sees('white')));`, /bot.ts:6 was still waiting/],
    [`await game.forever(async () => {${clicks('red', 'green', 'blue')}});`, /^after the last of 2 steps/],
  ])('fails as %s', async (body, message) => {
    expect(await failureOf(play, body)).toMatch(message);
  });

  it('is shown with both actions in every report, and cannot be approved past the person', async () => {
    const [cwd, profile] = [scratch(), ['--profile', scriptWith(clicks('red', 'blue'))]];
    const flags = ['--assert-accuracy', '0.99', '--junit', 'r.xml', '--html', 'r.html'];
    const { code, stdout } = await bot(['replay', play, ...profile, ...flags], { cwd });
    const [xml, html] = ['r.xml', 'r.html'].map((name) => readFileSync(join(cwd, name), 'utf8'));
    const approval = await bot(['approve', play, '--yes', ...profile], { cwd });
    for (const report of [stdout, xml, html, approval.stdout])
      expect(report).toMatch(/step 2 of 2, the person went on to click 130,30, but bot.ts:5 would click 230,30/);
    const picture = /See it in (.*)/.exec(stdout)[1];
    expect([code, approval.code, existsSync(join(play, 'labels.csv'))]).toEqual([1, 1, false]);
    expect(xml).toContain(`[[ATTACHMENT|${picture}]]`);
    expect(html).toContain(readFileSync(join(cwd, picture), 'base64'));
  });
});

it("a click just over the edge of a cell is its neighbour's", async () => {
  const cells: Box[] = [
    { colour: 'red', width: 32, height: 32 },
    { colour: 'green', x: 53, width: 32, height: 32 },
  ];
  const play = await recordPlay({ show: () => cells }, clicking({ x: 45, y: 30 }));
  expect(await failureOf(play, 'await game.click({ x: 22, y: 49 });')).toBeNull();
  expect(await failureOf(play, 'await game.click({ x: 53, y: 30 });')).toMatch(/^at step 1 of 1/);
});

it('an endless script passes once it has made every step and finished a round', async () => {
  const body = `await game.forever(async () => {${clicks('red', 'green')}});`;
  expect(await failureOf(await playOf(RED, GREEN, RED), body)).toBeNull();
  expect(await failureOf(await playOf(RED), body)).toMatch(/^after the last of 1 steps/);
});

it('a run of taps is one step, whatever its count, and two clicks are two', async () => {
  const [run, two] = [await playOf(RED, RED, RED, RED, GREEN), await playOf(RED, RED, GREEN)];
  const tapping = (count: number) => clicks(...Array(count).fill('red'), 'green');
  for (const count of [1, 4, 9]) expect(await failureOf(run, tapping(count))).toBeNull();
  for (const count of [0, 1, 3]) expect(await failureOf(two, tapping(count))).toMatch(/^at step \d of 3/);
});

it('a thing that sparks at each tap is shown at rest to a script that waits for that', async () => {
  let tappedMs = -1000;
  const game = {
    show: (ms: number) => (ms - tappedMs < 600 ? ALL.slice(1) : ALL),
    act({ x }, ms: number) {
      if (x === RED.x) tappedMs = ms;
    },
  };
  const play = await recordPlay(game, async (hand) => {
    for (const at of [RED, RED, RED, RED, GREEN]) await hand.wait(200).then(() => hand.click(at));
  });
  expect(await failureOf(play, clicks('red', 'red', 'red', 'red', 'red', 'green'))).toBeNull();
});

it.each([
  ['slow', 1500],
  ['quick', 200],
])('%s taps that change their button for good do not show its first look again', async (_, gapMs) => {
  let taps = 0;
  const game = {
    show: () => (taps === 0 ? ALL : [{ ...ALL[0], colour: 'white' }, ...ALL.slice(1)]),
    act: () => taps++,
  };
  const play = await recordPlay(game, async (hand) => {
    for (const at of [RED, RED, RED]) await hand.wait(gapMs).then(() => hand.click(at));
    await hand.wait(1500);
  });
  expect(await failureOf(play, clicks('red', 'red', 'red'))).toContain('still waiting');
});

it('taps on a button that must cool down are steps of their own', async () => {
  let tappedMs = -9000;
  const show = (ms: number) => [{ ...ALL[0], colour: ms - tappedMs < 2000 ? 'white' : 'red' }];
  const play = await recordPlay(
    {
      show,
      act(_, ms: number) {
        tappedMs = ms;
      },
    },
    async (hand) => {
      for (const at of [RED, RED, RED]) await hand.wait(2500).then(() => hand.click(at));
    },
  );
  const blind = `for (let tap = 0; tap < 3; tap++) await game.click(${JSON.stringify(RED)});`;
  expect(await failureOf(play, blind)).toMatch(/^at step 2 of 3.*too soon/);
});

it('keys must wait for their field, though a spinner turns where it will be, and need not wait for a glow', async () => {
  const toy = await errandsToy({ seed: 310, popUpEvery: 0 });
  const { buttons, loadingMs } = toy.game.setting.layout;
  const start = centreOf(buttons.title[0].rect);
  const play = await recordPlay(toy, async (hand) => {
    await hand.wait(2700).then(() => hand.click(start));
    await hand.wait(2580);
    for (const key of 'Robin') await hand.press(key).then(() => hand.wait(30));
    await hand.wait(400);
  });
  const typingAfter = async (ms: number) => {
    const body = `await game.sleep(2500); await game.click(${JSON.stringify(start)}); await game.sleep(${ms}); await game.type('Robin');`;
    return (await gateOn(play, scriptWith(body, { settings: { size: toy.game.size } }))).failure;
  };
  expect(await typingAfter(loadingMs.name - 500)).toContain('too soon');
  expect(await typingAfter(loadingMs.name + 400)).toBeNull();
});

it("a person's slip can be marked, and an approval of the script's own counts for nothing", async () => {
  const play = await playOf(RED, BLUE, GREEN);
  const label = (row: string) => writeFileSync(join(play, 'labels.csv'), `field,from_ms,to_ms,value,source\n${row}\n`);
  label('action.click,1500,2000,ignore,approved\naction.click,0,9000,120 20 20 20,approved');
  expect(await failureOf(play, clicks('red', 'green'))).toMatch(/^at step 2 of 3/);
  label('action.click,1500,2000,ignore,');
  expect(await failureOf(play, clicks('red', 'green'))).toBeNull();
});

it('a scroll that comes before its list is no step, and so must be made again', async () => {
  let isScrolled = false;
  const show = (ms: number): Box[] => [
    ...(ms < 1500 ? [] : [{ colour: 'blue', x: 100, y: 60, width: 120, height: 100 } as const]),
    ...(isScrolled ? [{ colour: 'red' } as const] : []),
  ];
  const act = () => {
    isScrolled = true;
  };
  const play = await recordPlay({ show, act }, async (hand) => {
    await hand.wait(2500).then(() => hand.scroll({ x: 160, y: 110 }, 100));
    await clicking(RED)(hand);
  });
  const scroll = '{ x: 160, y: 110 }, { dy: 100 });';
  expect(await failureOf(play, `await game.scrollUntil('red', ${scroll}${clicks('red')}`)).toBeNull();
  expect(await failureOf(play, `await game.scroll(${scroll}${clicks('red')}`)).toMatch(/^at step 1 of 2/);
});

describe('a pop-up that the person closed', () => {
  const CLOSE = { x: 130, y: 100 };
  const more = 'interrupts: { white: (game) => game.click({ x: 130, y: 100 }) },';
  const playWith = (upMs: number, ...points: { x: number; y: number }[]) => {
    let isClosed = false;
    const popUp: Box = { colour: 'white', x: 100, y: 70, width: 60, height: 60 };
    const game = {
      show: (ms: number) => [...ALL, ...(ms >= upMs && !isClosed ? [popUp] : [])],
      act({ y }) {
        isClosed ||= y === CLOSE.y;
      },
    };
    return recordPlay(game, async (hand) => hand.wait(2000).then(() => clicking(...points)(hand)));
  };

  it('must be closed by an interrupt, though the script was quick enough to miss it', async () => {
    const play = await playWith(1500, CLOSE, RED, GREEN);
    expect(await failureOf(play, clicks('red', 'green'), { more })).toBeNull();
    expect(await failureOf(play, clicks('red', 'green'))).toMatch(/^at step 1 of 3/);
    expect(await failureOf(play, clicks('green', 'red'), { more })).toMatch(/^at step 2 of 3/);
  });

  it('does not hide that a key came too soon, on the screen before', async () => {
    let isClosed = false;
    const show = (ms: number): Box[] => [
      ...(ms < 1000 ? [] : [{ colour: 'blue', x: 0, y: 0, width: 200, height: 60 }]),
      ...(ms >= 1500 && !isClosed ? [{ colour: 'white', x: 0, y: 70, width: 200, height: 60 }] : []),
    ];
    const act = () => {
      isClosed = true;
    };
    const play = await recordPlay({ show, act }, async (hand) => {
      await hand.wait(2000).then(() => hand.click(CLOSE));
      await hand.wait(250).then(() => hand.press('Enter'));
    });
    const press = "await game.press('Enter');";
    expect(await failureOf(play, press, { more })).toContain('too soon');
    expect(await failureOf(play, `await game.waitFor('blue');${press}`, { more })).toBeNull();
  });

  it('does not make a pulsing button look unready', async () => {
    let isClosed = false;
    const show = (ms: number) => {
      const image = paint([
        { colour: 'red' },
        ...(ms >= 2200 && !isClosed ? [{ colour: 'white', x: 0, y: 0, width: 200, height: 120 } as const] : []),
      ]);
      const green = 30 + 28 * Math.sin(ms / 250);
      for (let at = 0; at < image.data.length; at += 4)
        if (image.data[at] > image.data[at + 1]) image.data[at + 1] = green;
      return image;
    };
    const act = () => {
      isClosed = true;
    };
    const play = await recordPlay({ show, act }, async (hand) => {
      await hand.wait(2600).then(() => hand.click(CLOSE));
      await hand.wait(1450).then(() => hand.click(RED));
    });
    const locators = 'pulsing: colour([255, 30, 0])';
    expect(await failureOf(play, clicks('pulsing'), { more, locators })).toBeNull();
  });

  it('may split a run of taps, or come after the job is done', async () => {
    const body = clicks('red', 'red', 'green');
    expect(await failureOf(await playWith(4900, RED, RED, RED, CLOSE, RED, GREEN), body, { more })).toBeNull();
    expect(await failureOf(await playWith(5100, RED, RED, GREEN, CLOSE), body, { more })).toBeNull();
  });
});

it('a script earns no pass where nobody plays, and fails there unless it finishes', async () => {
  const footage = await recordPlay({ show: () => ALL }, (hand) => hand.wait(3000));
  const approve = (body: string) =>
    bot(['approve', footage, '--yes', '--profile', scriptWith(body)], { cwd: scratch() });
  expect(await approve(clicks('red'))).toMatchObject({ code: 0, stderr: expect.stringContaining('earns it no pass') });
  expect(await gateOn(footage, scriptWith(clicks('red')))).toMatchObject({ passed: true, mayAct: false });
  for (const rest of ["throw new Error('no');", clicks('white'), "await game.waitFor('white', { timeoutMs: 500 });"]) {
    expect(await gateOn(footage, scriptWith(clicks('red') + rest))).toMatchObject({ passed: false, mayAct: false });
  }
  expect((await approve(clicks('red', 'white'))).code).toBe(1);
});

describe('a script of words and colours', () => {
  it.each([
    ['hasty', { pauseMs: 250, aimMs: 0, taps: 4, corner: [0.02, 0.05] }],
    ['dawdling', { pauseMs: 6000, aimMs: 1500, taps: 9, corner: [0.98, 0.95] }],
  ])("passes on a %s play, with clicks at the buttons' edges", async (_, manner) => {
    const game = shopGame();
    const play = await recordPlay(game, shopPerson(manner));
    expect([game.isWon(), (await gateOn(play, shopScript())).failure]).toEqual([true, null]);
  });

  it('may hover over a button, and click before its hover effect shows', async () => {
    const click = "await game.click('collect');";
    const script = shopScript(click, `await game.move('collect');${click}`);
    expect((await gateOn(await recordPlay(shopGame(), shopPerson()), script)).failure).toBeNull();
  });

  it.each([
    [["text('Collect')", "text('Sell all')"], /step 1 of 4, the person went on to click 98,38 \("Collect"\)/],
    [
      ["await game.waitFor('ready');", '', "'Travel'", "'Travel', { faint: true }"],
      /step 4 of 4.* would click .*travel.* too soon/,
    ],
    [["colour('#c06020')", "colour('#40b060')"], /step 4 of 4.* still waiting/],
  ])('fails with the change %j', async (change, message) => {
    const play = await recordPlay(shopGame(), shopPerson({ aimMs: 600 }));
    expect((await gateOn(play, shopScript(...change))).failure).toMatch(message);
  });
});
