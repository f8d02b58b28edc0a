import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { layoutFor } from '../../src/arena/errands/layout.ts';
import { startArena } from '../../src/arena/index.ts';
import { centreOf } from '../../src/core/geometry.ts';
import { bot, ROOT, scratch, startBot } from '../support/cli.ts';
import { playErrands } from '../support/errands.ts';
import { until } from '../support/live.ts';
import { openOwnBrowser } from '../support/own-browser.ts';
import { recordInBrowser } from '../support/plays.ts';
import { test } from '../support/puppet.ts';
import { paintedCanvas } from '../support/site.ts';
import { profileWith, scriptWith } from '../support/toy-game.ts';

test.setTimeout(400_000);

/** A pop-up that comes in the instant of a press may take it, and the script then alerts and must not press again. That run shows nothing. */
async function playUndisturbed(cwd: string, seed: number, tries = 3) {
  const played = await playErrands(cwd, { seed });
  const { run, record } = played;
  const wasTaken = run.code === 1 && record.swallowed > 0 && run.stderr.includes('may have taken the press');
  expect(record.mistakes).toEqual([]);
  return wasTaken && tries > 1 ? playUndisturbed(cwd, seed + 1, tries - 1) : played;
}

test('the bundled script runs its errands through pop-ups', async () => {
  const cwd = scratch();
  cpSync(join(ROOT, 'templates/errands'), join(cwd, 'profile'), { recursive: true });
  const { run, record } = await playUndisturbed(cwd, 7);
  expect(run.code, run.stderr).toBe(0);
  expect(record).toMatchObject({ finished: true, name: 'Robin', mistakes: [] });
  expect(run.stderr).toContain(`gold: ${record.gold}`);
});

test('init writes a starter whose printed commands earn its pass, and a time-out exits 1 with a clip', async () => {
  const cwd = scratch();
  const arena = await startArena({ game: 'errands', popUpEvery: 0 });
  try {
    const { stderr } = await bot(['init', 'mine', '--url', arena.url, '--headless'], { cwd });
    const commands = [...stderr.matchAll(/^ {2}npx bot (.*)$/gm)].map(([, line]) => line.split(' '));
    expect(commands.map(([name]) => name)).toEqual(['record', 'replay', 'codegen']);
    const played = await startArena({ game: 'errands', popUpEvery: 0 });
    await recordInBrowser(cwd, played.url, commands[0].slice(1), async (hand) => {
      await hand.wait(2500);
      await hand.click(centreOf(layoutFor(1).buttons.title[0].rect));
    }).finally(played.close);
    expect(await bot(commands[1], { cwd })).toMatchObject({ code: 0, stdout: expect.stringContaining('and may act') });
    expect(await bot(['live', '--profile', 'mine', '--headless', '--act'], { cwd })).toMatchObject({ code: 0 });
    expect(arena.record().screen).toBe('name');

    const script = join(cwd, 'mine/bot.ts');
    writeFileSync(
      script,
      readFileSync(script, 'utf8').replace("click('start')", "click('start', { timeoutMs: 1500 })"),
    );
    const late = await bot(['live', '--profile', 'mine', '--headless', '--data', 'late'], { cwd });
    expect(late).toMatchObject({ code: 1, stderr: expect.stringMatching(/bot.ts:10: timed out[\s\S]*Who are you/) });
    const [session] = readdirSync(join(cwd, 'late'));
    expect(await bot(['replay', join('late', session, 'incidents/001'), '--verify'], { cwd })).toMatchObject({
      code: 0,
    });
  } finally {
    await arena.close();
  }
});

test("a profile's pop-up is dismissed by its text, beside a bot that knows nothing of it", async () => {
  const cwd = scratch();
  const popUps = [{ text: 'Daily offer', click: { text: 'Close' } }];
  const idle = 'export default { create: () => ({ fields: {}, step: (state) => ({ state }) }) };';
  const profile = profileWith(idle, { size: { width: 640, height: 400 }, popUps });
  const arena = await startArena({ game: 'errands', popUpEvery: 3 });
  try {
    const flags = ['--url', arena.url, '--headless', '--act', '--unverified', '--record', 'run'];
    const run = startBot(['live', '--profile', profile, ...flags], { cwd });
    await until('two pop-ups to be closed', () => arena.record().popUpsClosed >= 2).finally(() =>
      run.child.kill('SIGINT'),
    );
    expect([(await run.finished).code, arena.record().mistakes]).toEqual([0, []]);
    expect(await bot(['replay', 'run', '--profile', profile, '--verify'], { cwd })).toMatchObject({ code: 0 });
  } finally {
    await arena.close();
  }
});

test('a button that lies over the canvas, which a person pressed, may be pressed by their script', async ({ site }) => {
  const cwd = scratch();
  const game = await site(
    `${paintedCanvas()}<div id="1go" style="position:absolute;left:20px;top:20px;width:80px;height:40px" onclick="report('go')"></div>`,
  );
  const { page, cdp, close } = await openOwnBrowser(game.url);
  try {
    const run = startBot(['record', '--out', 'play', '--cdp', cdp, '--headless', '--duration', '4'], { cwd });
    await until('the recording', () => run.output.stderr.includes('Recording.'));
    await page.waitForTimeout(1500);
    await page.mouse.click(60, 40);
    await run.finished;
  } finally {
    await close();
  }
  await bot(['codegen', 'play', '--out', 'made'], { cwd });
  const run = await bot(['live', '--profile', 'made', '--url', game.url, '--headless', '--act', '--unverified'], {
    cwd,
  });
  expect([run.code, game.seen()], run.stderr).toEqual([0, ['go', 'go']]);
});

test('an unverified run keeps itself, and prints the commands that make a pass of it', async ({ site }) => {
  const [cwd, game] = [
    scratch(),
    await site(
      `${paintedCanvas()}<script>game.onclick = () => { report('click'); const from = Date.now(); while (Date.now() - from < 700); };</script>`,
    ),
  ];
  const profile = scriptWith("await game.forever(async () => { await game.click('red'); await game.sleep(500); });", {
    settings: { size: { width: 400, height: 300 } },
  });
  const flags = ['--url', game.url, '--headless', '--act', '--duration', '6'];
  const { code, stderr } = await bot(['live', '--profile', profile, ...flags, '--unverified'], { cwd });
  expect([code, game.seen().length > 1, stderr]).toEqual([
    0,
    true,
    expect.stringMatching(/bot.ts:4 was still waiting/),
  ]);
  const [approve, gate] = [...stderr.matchAll(/^ {2}npx bot (.*)$/gm)].map(([, line]) => line.split(' '));
  expect(await bot([...approve, '--yes'], { cwd })).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/click 200,150 \(red\)/),
  });
  expect(await bot(gate, { cwd })).toMatchObject({ code: 0, stdout: expect.stringContaining('and may act') });
});
