import { randomUUID } from 'node:crypto';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readSuggestions } from '../../src/authoring/suggest/suggestions-file.ts';
import { findKey } from '../../src/core/keys.ts';
import { withLabels } from '../../src/gate/find.ts';
import { replay, replayAndScore } from '../../src/gate/replay.ts';
import { checkKey } from '../../src/host/licence/keys.ts';
import { loadBot, loadProfile } from '../../src/host/load-bot.ts';
import { addGameRow } from '../../src/kits/monitor/games-table.ts';
import { runBacktest } from '../../src/kits/tables/backtest/index.ts';
import { readSessions } from '../../src/kits/tables/history/sessions.ts';
import { readMemory } from '../../src/live/session/memory-file.ts';
import { readPass } from '../../src/profile/pass.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { inspectImage } from '../../src/tools/inspect/inspect.ts';
import { Classifier, loadClasses } from '../../src/vision/classes/index.ts';
import { DigitReader, loadFont } from '../../src/vision/digits/index.ts';
import { readImage } from '../../src/vision/image-file.ts';
import { scratch } from '../support/cli.ts';
import { grey, LAMP_BOT, lampBot } from '../support/footage.ts';
import { FROZEN, FROZEN_V2, FROZEN_V3, FROZEN_V4, flatArt, gestureBot, grain } from '../support/frozen.ts';
import { startUi } from '../support/ui.ts';

const SESSION = 'data/2026-03-02_09-00-00';
const frozen = (path: string) => join(FROZEN, path);
const textOf = (path: string) => readFileSync(path, 'utf8');

function checkLicence(root: string, name: string) {
  const issuer = {
    publicKey: textOf(join(root, 'licence/public-key.txt')).trim(),
    revocations: join(root, 'licence/revocations.txt'),
  };
  return checkKey(textOf(join(root, 'licence', name)), issuer, new Date('2026-06-01'));
}

describe('what format version 1 wrote', () => {
  it('a recording gives every pixel of every kind of part', async () => {
    const recording = openRecording(frozen('recording'));
    expect(recording).toMatchObject({ frameCount: 5, durationMs: 15_200, loss: null });
    const frames = [...recording.storedFrames()];
    const kindsOf = ({ stored }: (typeof frames)[0]) =>
      stored.parts.map(({ kind, payload }) => (kind !== 'exact' ? kind : payload[0] === 255 ? 'planes' : 'deflate'));
    expect(frames.map((frame) => `${frame.ms} ${kindsOf(frame)}`)).toEqual([
      '0 deflate,planes',
      '100 deflate,planes',
      '200 preview,deflate,planes',
      '15100 lossy,deflate,planes',
      '15200 lossy,deflate',
    ]);
    const exact = frames.map(({ stored }) =>
      stored.parts.filter(({ kind }) => kind === 'exact').map((part) => part.pixels()),
    );
    expect(exact).toEqual([
      [flatArt(10), grain(1)],
      [flatArt(200), grain(1)],
      [flatArt(200), grain(2)],
      [flatArt(30), grain(2)],
      [flatArt(220)],
    ]);
    const corners = await Promise.all(frames.map(async ({ stored }) => (await stored.picture()).data.at(-2)));
    expect(corners).toEqual([0, 0, 90, 160, 160]);
    expect(await recording.frameAt(15_100).stored.picture()).toEqual(await frames[3].stored.picture());
  });

  it('a recording gives every kind of input, verifies, and meets its labels', async () => {
    const { recording, labels } = withLabels(openRecording(frozen('recording')));
    expect(recording.manifest).toEqual(JSON.parse(textOf(frozen('recording/manifest.json'))));
    const kinds = [...recording.entries()].map((entry) => (entry.kind === 'input' ? entry.input.kind : entry.kind));
    expect([...new Set(kinds)].join(' ')).toBe(
      'frame result tick actionResult audio userClick cpu captureFailed page checkpoint command',
    );
    const bot = { ...lampBot(), size: { width: 32, height: 24 } };
    expect(await replayAndScore(recording, bot, { identity: LAMP_BOT, labels, verify: true })).toMatchObject({
      verification: { steps: 13, statesCompared: true, difference: null },
      score: { accuracy: 1, readings: [{ frames: 3 }, { frames: 1 }], events: [{ hits: 1 }] },
    });
  });

  it("a script's memory gives its values and its tasks' times", () => {
    expect(readMemory(frozen('memory.json'))).toEqual(JSON.parse(textOf(frozen('memory.json'))));
  });

  it.each(['tables', 'monitor', 'fishing'])('a %s profile loads with all that it says', async (name) => {
    const { settings } = await loadBot(frozen(name));
    expect(settings).toMatchObject(JSON.parse(textOf(frozen(`${name}/profile.json`))));
  });

  it("a monitor's templates and colours know their screens", async () => {
    const { bot } = await loadBot(frozen('monitor'));
    for (const screen of ['victory', 'in_game'])
      expect((await inspectImage(bot, await readImage(frozen(`${screen}.png`)))).readings.screen).toBe(screen);
  });

  it('a font reads', async () => {
    const reader = new DigitReader(loadFont(frozen('tables/font')));
    expect(reader.read(await readImage(frozen('scoreboard-5255.png')), 'scoreboard').value).toBe(5255);
  });

  it('a classifier classifies', () => {
    const classifier = new Classifier(loadClasses(frozen('classes/lamp.json')));
    expect([222, 58, 0, 140].map((level) => classifier.classify(grey({ width: 8, height: 8 }, level)).value)).toEqual([
      'on',
      'off',
      null,
      null,
    ]);
  });

  it('suggestions give their values and spans', () => {
    expect(readSuggestions(FROZEN)).toMatchObject([
      {
        value: '12',
        stretches: [
          { field: 'score', fromMs: 0, toMs: 400 },
          { field: 'best', fromMs: 200, toMs: 900 },
        ],
      },
      { value: '' },
    ]);
  });

  it('a pass vouches for its own fields', () => {
    const fields = readPass(frozen('tables'))?.evidence.flatMap((evidence) => evidence.fields);
    expect(fields).toEqual(expect.arrayContaining(['table1.timer', 'table6.result']));
  });

  it('round history is listed and backtested', async () => {
    const tables = [JSON.parse(textOf(frozen(`${SESSION}/table_1.json`)))];
    expect(readSessions(frozen('data'))).toMatchObject([
      { mode: 'act', stopReason: 'the operator stopped it', tables },
    ]);
    expect(await runBacktest([frozen('data')], { patterns: 'BBP-P' })).toMatchObject({
      decisions: 1,
      correct: 1,
    });
  });

  it("a monitor's table of games is still written so", () => {
    const path = join(scratch(), 'games.csv');
    const report = { game: 1, outcome: 'victory', startedMs: 1000, endedMs: 61_000 };
    const stats = { settled: true, fields: { gold: { value: 1250 }, kills: { value: null } } };
    addGameRow(path, ['gold', 'kills'], report, '2026-03-02T09:01:01.000Z', stats);
    expect(textOf(path)).toBe(textOf(frozen('games.csv')));
  });

  it('a deleted recording goes back to where it was', async () => {
    const workspace = scratch();
    const holder = join(workspace, '.reelbot/trash', randomUUID());
    for (const name of ['recording', 'deleted-from.json'])
      cpSync(frozen(name), join(holder, name), { recursive: true });
    const ui = await startUi(workspace);
    await ui.call('restoreRecording', { id: basename(holder) }).finally(ui.stop);
    expect(openRecording(join(workspace, 'recordings/old one')).frameCount).toBe(5);
  });

  it('licence keys and a revocation list keep their signatures', () => {
    expect(checkLicence(FROZEN, 'good.txt')).toMatchObject({ valid: true, licence: { holder: 'Ada' } });
    expect(checkLicence(FROZEN, 'revoked.txt')).toMatchObject({ reason: 'the key has been revoked' });
  });
});

describe('what recording format version 2 wrote', () => {
  it('gives its capture method and every new input, and verifies with every gesture', async () => {
    const recording = openRecording(join(FROZEN_V2, 'recording'));
    expect(recording.manifest).toMatchObject({ version: 2, capture: { method: 'screencast', wholePage: true } });
    const inputs = [...recording.entries()].flatMap((entry) => (entry.kind === 'input' ? entry.input : []));
    expect(inputs.map(({ kind }) => kind).join(' ')).toBe(
      'frame tick actionResult userClick userDrag userScroll userKey alert frame',
    );
    expect(inputs[2]).toMatchObject({ status: 'blocked', reason: 'p#banner covers that place' });
    expect(await replay(recording, gestureBot(), { identity: LAMP_BOT, verify: true })).toMatchObject({
      verification: { steps: 9, difference: null },
    });
  });
});

it('a recording of version 4 gives the place and the character of each key', () => {
  const recording = openRecording(join(FROZEN_V4, 'keys'));
  const inputs = [...recording.entries()].flatMap((entry) => (entry.kind === 'input' ? entry.input : []));
  expect(recording.manifest.version).toBe(4);
  expect(inputs.flatMap((input) => (input.kind === 'userKey' && input.down ? findKey(input.key) : []))).toEqual([
    { code: 'KeyW', gives: 'z' },
    { code: 'BracketLeft', gives: 'Dead' },
    { code: 'IntlBackslash', gives: '<' },
  ]);
});

it('a font of version 2 reads its suffixes', async () => {
  const reader = new DigitReader(loadFont(join(FROZEN_V2, 'font')));
  expect(reader.read(await readImage(join(FROZEN_V2, 'font/8.5Q.png')))).toMatchObject({ text: '8.5Q', value: 8.5e18 });
});

it('a font of version 3 reads a number in two inks', async () => {
  const reader = new DigitReader(loadFont(join(FROZEN_V3, 'font')));
  expect(reader.read(await readImage(join(FROZEN_V3, 'font/958-of-180.png')))).toMatchObject({
    value: 958,
    outOf: 180,
  });
});

describe('a later version', () => {
  function laterCopy(file: string) {
    const root = scratch();
    cpSync(FROZEN, root, { recursive: true });
    writeFileSync(
      join(root, file),
      textOf(frozen(file)).replace(/("version": ?|^reelbot-\w+-)1/, (_, key) => `${key}9`),
    );
    return root;
  }

  it.each<[string, string, (root: string) => unknown]>([
    ['recording/manifest.json', 'recording', (root) => openRecording(join(root, 'recording'))],
    ['tables/profile.json', 'profile', (root) => loadProfile(join(root, 'tables'))],
    ['tables/font/font.json', 'font', (root) => loadFont(join(root, 'tables/font'))],
    ['classes/lamp.json', 'classes', (root) => loadClasses(join(root, 'classes/lamp.json'))],
    ['memory.json', 'memory', (root) => readMemory(join(root, 'memory.json'))],
    ['tables/pass.json', 'pass', (root) => readPass(join(root, 'tables'))],
    [`${SESSION}/table_1.json`, 'history', (root) => readSessions(join(root, 'data'))],
    [`${SESSION}/session_config.json`, 'history', (root) => readSessions(join(root, 'data'))],
  ])('of %s is refused by name', async (file, format, open) => {
    const root = laterCopy(file);
    await expect(async () => open(root)).rejects.toThrow(`${join(root, file)}: this is ${format} format version 9`);
  });

  it.each(['good.txt', 'revocations.txt'])('of a licence file, %s, is refused as that', (file) => {
    const check = checkLicence(laterCopy(`licence/${file}`), 'good.txt');
    expect(check).toMatchObject({ valid: false, reason: expect.stringContaining('is format version 9') });
  });
});
