import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { bot, scratch } from '../support/cli.ts';
import { MOLES, molesWorkspace, replaceIn } from '../support/moles.ts';
import { recordPlay } from '../support/plays.ts';
import { scriptWith } from '../support/toy-game.ts';
import { startUi, workspaceWith } from '../support/ui.ts';

const MARK = 'A replay began.';
const LIVE = { recording: 'recordings/tables-live', profile: 'templates/tables' };
type Ui = Awaited<ReturnType<typeof startUi>>;

/** All that the page is told of a recording when it opens it. */
async function open(ui: Ui, subject: object) {
  const { id: analysis } = (await ui.call('beginAnalysis', subject)).body;
  const timeline = async () => (await ui.call('timeline', { analysis })).body;
  await expect.poll(timeline, { timeout: 60_000 }).toMatchObject({ isWhole: true });
  const last = (await timeline()).frameCount - 1;
  const moments = [0, 1, 255, 256, last].map(async (frame) => (await ui.call('moment', { analysis, frame })).body);
  return {
    timeline: await timeline(),
    moments: await Promise.all(moments),
    mistakes: (await ui.call('mistakes', { analysis })).body,
  };
}

const cacheOf = (cwd: string) => join(cwd, '.reelbot/cache');
const pagesIn = (cwd: string) =>
  readdirSync(cacheOf(cwd))
    .filter((name) => name.includes('.pages'))
    .map((name) => join(cacheOf(cwd), name));

const cwd = molesWorkspace();
let ui: Ui;
let gateOutput = '';
const replays = () => (gateOutput + ui.output.stderr).split(MARK).length - 1;
async function gate(...flags: string[]) {
  const { code, stderr } = await bot(['replay', `./${MOLES.recording}/`, '--assert-accuracy', '0.99', ...flags], {
    cwd,
  });
  gateOutput += stderr;
  expect(code).toBe(0);
}

beforeAll(async () => {
  const see = `see: ({ frame, ms }) => (began(ms), 0) ||`;
  const path = join(cwd, MOLES.profile, 'bot.ts');
  replaceIn(path, 'see: ({ frame }) =>', see);
  replaceIn(
    path,
    'export default',
    `let lastMs = Infinity;
    function began(ms: number) { if (ms < lastMs - 20_000) console.error('${MARK}'); lastMs = ms; }
    export default`,
  );
  ui = await startUi(cwd);
});
afterAll(() => ui.stop());

test('a gate followed by opening the recording in the UI replays it once, and so does the reverse', async () => {
  await gate();
  expect((await ui.call('grade', MOLES)).body.passed).toBe(true);
  const afterGate = await open(ui, MOLES);
  expect(await open(ui, MOLES)).toEqual(afterGate);
  expect(replays()).toBe(1);

  rmSync(cacheOf(cwd), { recursive: true });
  expect(await open(ui, MOLES)).toEqual(afterGate);
  await gate();
  expect(replays()).toBe(2);

  // The gate does without the frames, and the UI makes them again.
  const [pages] = pagesIn(cwd);
  writeFileSync(pages, readFileSync(pages).fill(7, 100, 101));
  await gate();
  expect(replays()).toBe(2);
  expect(await open(ui, MOLES)).toEqual(afterGate);
  expect(replays()).toBe(3);
});

test('a reading that is not JSON does not fail a gate that caches', async () => {
  const own = molesWorkspace();
  replaceIn(join(own, MOLES.profile, 'bot.ts'), "'bomb', region, score }", "'bomb', region, detail: { big: 1n } }");
  expect((await bot(['replay', '--assert-accuracy', '0.99'], { cwd: own })).code).toBe(0);
  expect(pagesIn(own)).toEqual([]);
});

test("a gate of a live run leaves the UI its verdict on repeating it, and keeps that out of the gate's report", async () => {
  const own = workspaceWith(LIVE.recording, LIVE.profile);
  const path = join(own, LIVE.profile, 'profile.json');
  writeFileSync(path, readFileSync(path, 'utf8').replace(/"x": \d+/g, '"x": 3'));
  const replayed = async (...flags: string[]) =>
    JSON.parse((await bot(['replay', '--json', ...flags], { cwd: own })).stdout);
  expect(await replayed()).toMatchObject({ passed: true, recordings: [{ verification: null }] });
  const stamps = () => pagesIn(own).map((file) => statSync(file).mtimeMs);
  const before = stamps();
  const ownUi = await startUi(own);
  try {
    const { verifyFailure } = (await ownUi.call('grade', LIVE)).body;
    const afterGate = await open(ownUi, LIVE);
    expect([before.length, stamps()]).toEqual([1, before]);
    const [{ departure, verification }] = (await replayed('--verify')).recordings;
    expect(afterGate.timeline.verifyFailure).toMatchObject({
      text: verifyFailure,
      ms: departure.ms,
      sinceMs: verification.difference.ms,
    });
    rmSync(cacheOf(own), { recursive: true });
    expect(await open(ownUi, LIVE)).toEqual(afterGate);
  } finally {
    await ownUi.stop();
  }
});

test("a script's line is shown at a frame that only the gate replayed", async () => {
  const own = scratch();
  const pressRed = async (hand) => {
    await hand.wait(700);
    await hand.click({ x: 30, y: 30 });
    await hand.wait(700);
  };
  await recordPlay({ show: () => [{ colour: 'red' }] }, pressRed, join(own, 'play'));
  cpSync(scriptWith("await game.click('red');"), join(own, 'script'), { recursive: true });
  expect((await bot(['replay', 'play', '--profile', 'script'], { cwd: own })).code).toBe(0);
  const before = statSync(pagesIn(own)[0]).mtimeMs;
  const ownUi = await startUi(own);
  try {
    const { moments, timeline } = await open(ownUi, { recording: 'play', profile: 'script' });
    expect([moments[0].view.parts[0].facts.line, timeline.script.made]).toEqual(['bot.ts:4', 1]);
    expect(pagesIn(own).map((file) => statSync(file).mtimeMs)).toEqual([before]);
  } finally {
    await ownUi.stop();
  }
});
