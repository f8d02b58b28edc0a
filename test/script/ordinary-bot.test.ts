import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { stress } from '../../src/tools/stress/stress.ts';
import { bot, scratch } from '../support/cli.ts';
import { draw } from '../support/match-scenes.ts';
import { replaceIn } from '../support/moles.ts';
import { familyOf, PLAIN } from '../support/number-boxes.ts';
import { gateOn, recordPlay } from '../support/plays.ts';
import { type Box, playToy, SIZE, scriptWith } from '../support/toy-game.ts';

const ENDLESS = `await game.click('red');
await game.forever(async (count) => {
  await game.click('green');
  await game.waitForGone('green');
  game.emit('count', count);
  return count + 1;
}, 0);`;
const show = (ms: number): Box[] => [
  { colour: 'red' },
  ...(ms % 2000 < 1200 ? [{ colour: 'green', x: 200 } as Box] : []),
];

describe('a recorded run of a script', { timeout: 120_000 }, () => {
  const cwd = scratch();
  const profile = scriptWith(ENDLESS);
  const run = (...args: string[]) => bot([...args, '--profile', profile], { cwd });
  const gate = () => run('replay', 'run', '--assert-accuracy', '0.99');
  const edited = (from: string, to: string) => scriptWith(ENDLESS.replace(from, to));
  const sizes: number[] = [];
  let played: Awaited<ReturnType<typeof playToy>>;

  beforeAll(async () => {
    const observers = [{ onStep: ({ state }) => void sizes.push(JSON.stringify(state).length) }];
    played = await playToy(profile, { show, endMs: 40_500 }, { record: join(cwd, 'run'), observers });
    expect(await run('clip', 'run', '--from', '20500', '--to', '30000', '--out', 'clip')).toMatchObject({ code: 0 });
  }, 120_000);

  it('keeps a state of one size, and shows its line', () => {
    expect(played.events.at(-1)).toEqual(['count', 19]);
    expect(Math.max(...sizes.slice(-100)) - Math.max(...sizes.slice(0, 100))).toBeLessThan(30);
    expect(played.bot.view(played.state).parts).toMatchObject([
      { reason: expect.stringContaining('see green go'), facts: { line: 'bot.ts:7', round: 21 } },
    ]);
  });

  it('verifies, as does a clip from its middle, also after a new comment', async () => {
    expect(await run('replay', 'run', 'clip', '--verify')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/Verified[\s\S]*Verified/),
    });
    const commented = edited('await', '// Begin.\nawait');
    expect(await bot(['replay', 'run', 'clip', '--verify', '--profile', commented], { cwd })).toMatchObject({
      code: 0,
    });
  });

  it('fails at a named line where the clip is replayed by an edited script', async () => {
    const { code, stderr } = await bot(['replay', 'clip', '--profile', edited("click('green')", "click('blue')")], {
      cwd,
    });
    expect([code, stderr]).toEqual([
      2,
      expect.stringMatching(/bot.ts:6: the script was to click green .* would now click blue/),
    ]);
  });

  it('passes on its own run once that is approved, and has the labels of its locators scored even where it does not look for them', async () => {
    expect(await gate()).toMatchObject({ code: 2, stderr: expect.stringContaining('bot approve') });
    await run('approve', 'run', '--yes');
    expect(await gate()).toMatchObject({ code: 0, stdout: expect.stringMatching(/may act/) });
    const labels = join(cwd, 'run/labels.csv');
    writeFileSync(labels, `${readFileSync(labels, 'utf8')}red,10000,12000,yes,\n`);
    expect((await gate()).code).toBe(0);
    replaceIn(labels, '12000,yes', '12000,none');
    expect(await gate()).toMatchObject({ code: 1, stdout: expect.stringContaining('red') });
    replaceIn(labels, '12000,none', '12000,yes');
  });

  it('still passes there at another pace, also under --all, and cannot be approved once it plays otherwise', async () => {
    const slower = edited("await game.click('green')", "await game.sleep(500); await game.click('green')");
    expect(await bot(['replay', 'run', '--all', '--profile', slower], { cwd })).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/made 22 of the 22 steps of its live run[\s\S]*may act/),
    });
    const other = edited("click('green')", "click('red')");
    expect(await bot(['approve', 'run', '--yes', '--profile', other], { cwd })).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/step 2 of 22, the live run went on to click 210,30 \(green\), but bot.ts:6 would/),
    });
  });

  it('is failed by the gate, compared by diff and stressed, as any bot is', async () => {
    const other = edited("click('green')", "click('red')");
    expect((await bot(['replay', 'run', '--profile', other, '--assert-accuracy', '0.99'], { cwd })).code).toBe(1);
    const diff = (...profiles: string[]) => bot(['diff', ...profiles, 'run'], { cwd });
    expect(await diff(profile, other)).toMatchObject({ code: 1, stdout: expect.stringMatching(/Broke.*click 30,30/s) });
    expect(await diff(other, profile)).toMatchObject({ code: 0, stdout: expect.stringContaining('Fixed') });
    const [{ distortions }] = await stress([join(cwd, 'run')], {
      profile: [profile],
      only: ['darker'],
      accuracy: 0.99,
      seed: 1,
    });
    expect(distortions).toMatchObject([{ survives: expect.any(Number), fails: { accuracy: expect.any(Number) } }]);
  });
});

it('reads words and numbers with nothing taught, and says what was there instead', { timeout: 120_000 }, async () => {
  const shop = draw(SIZE.width, SIZE.height, (context) => {
    Object.assign(context, { fillStyle: '#203050' }).fillRect(0, 0, SIZE.width, SIZE.height);
    Object.assign(context, { fillStyle: '#fff', font: `22px ${familyOf(PLAIN.font)}` });
    for (const [row, words] of [['Sword', '1,250', 'Buy'], ['Shield', '480', 'Buy'], ['Restart']].entries())
      for (const [column, word] of words.entries()) context.fillText(word, 16 + 110 * column, 40 + 50 * row);
  });
  const locators = `buy: text('buy').beside(text('Shield')), price: number().beside(text('Sword')), start: text('Start'),
    box: number({ x: 116, y: 64, width: 80, height: 36 }), title: text({ x: 6, y: 14, width: 100, height: 36 })`;
  const body = `for (const name of ['price', 'box', 'title']) game.emit(name, await game.read(name));
    await game.click('buy'); await game.click('start', { timeoutMs: 500 });`;
  const { events, actions, stop } = await playToy(scriptWith(body, { locators }), { show: () => shop });
  expect(events.slice(0, 3)).toEqual([
    ['price', 1250],
    ['box', 480],
    ['title', 'Sword'],
  ]);
  expect(actions).toMatchObject([{ x: expect.closeTo(254, -1), y: expect.closeTo(84, -1) }]);
  expect(stop.reason).toMatch(
    /the best candidate is "Restart" in .* score of 0.71. The screen reads .*"Sword".*"1,250"/,
  );
});

it("leaves a longer label alone that holds a listed pop-up's words", { timeout: 120_000 }, async () => {
  const shownWith = (label: string) =>
    draw(SIZE.width, SIZE.height, (context) => {
      Object.assign(context, { fillStyle: '#203050' }).fillRect(0, 0, SIZE.width, SIZE.height);
      Object.assign(context, { fillStyle: '#f00' }).fillRect(20, 20, 20, 20);
      Object.assign(context, { fillStyle: '#fff', font: `26px ${familyOf(PLAIN.font)}` }).fillText(label, 120, 120);
    });
  const profile = scriptWith("await game.click('red');", { settings: { popUps: [{ text: 'Save' }] } });
  const [whole, longer] = ['Save', 'Never Save'].map(shownWith);
  const firstClickOn = async (shown) => (await playToy(profile, { show: () => shown, endMs: 3000 })).actions[0].x;
  expect([(await firstClickOn(whole)) > 100, await firstClickOn(longer)]).toEqual([true, 30]);

  // Nor does it excuse a step that the script leaves out.
  const play = await recordPlay({ show: () => longer }, async (hand) => {
    for (const x of [30, 280]) await hand.wait(700).then(() => hand.click({ x, y: 30 }));
    await hand.wait(500);
  });
  expect((await gateOn(play, profile)).failure).toContain('at step 2 of 2');
});

it('clicks a word whose background never keeps still', { timeout: 120_000 }, async () => {
  const show = (ms: number) =>
    draw(SIZE.width, SIZE.height, (context) => {
      for (let x = -40; x < SIZE.width; x += 20)
        Object.assign(context, { fillStyle: x % 40 ? '#102040' : '#7090c0' }).fillRect(
          x + ((ms / 5) % 40),
          0,
          20,
          SIZE.height,
        );
      Object.assign(context, { fillStyle: '#fff', font: `30px ${familyOf(PLAIN.font)}` }).fillText('Start', 120, 100);
    });
  const script = scriptWith("await game.click('start', { timeoutMs: 3000 });", { locators: "start: text('Start')" });
  expect((await playToy(script, { show })).actions).toMatchObject([{ x: expect.closeTo(152, -1) }]);
});
