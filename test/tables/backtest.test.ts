import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { profileFor } from '../../src/arena/index.ts';
import type { Effect, Input } from '../../src/core/bot.ts';
import { PatchFrame, patchOf } from '../../src/core/frame.ts';
import { offsetRect } from '../../src/core/geometry.ts';
import { createImage } from '../../src/core/image.ts';
import type { Step } from '../../src/core/loop.ts';
import { Random } from '../../src/core/random.ts';
import { pValue } from '../../src/kits/tables/backtest/chance.ts';
import { runBacktest } from '../../src/kits/tables/backtest/index.ts';
import { Pictures, STILL_SKIN } from '../../src/kits/tables/simulate/pictures.ts';
import { ExactStorage } from '../../src/recording/frame-storage.ts';
import { Recorder } from '../../src/recording/recorder.ts';
import { RecordingFiles } from '../../src/recording/recording-files.ts';
import { saveFont, teachFont } from '../../src/vision/digits/index.ts';
import { bot, scratch } from '../support/cli.ts';
import { Rig, rounds } from './rig.ts';

const patterns = 'BBP-P;BPB-B';
const run = (path: string, options = {}) => runBacktest([path], { patterns, ...options });

function file(name: string, text: string, dir = scratch()) {
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, name), text);
  return join(dir, name);
}

const csv = (...sequences: string[]) =>
  file('shoes.csv', `id,sequence\n${sequences.map((each, at) => `${at},${each}\n`).join('')}`);

/** A lower-case letter is a round after a restart, and "?" has no winner. */
function history(
  winners: string,
  { name = 'table_1.json', dir = scratch(), fromSecond = 0, version = 1, start = '' } = {},
) {
  const played = [...winners].map((mark, at) => ({
    round_number: at + 1,
    timestamp: new Date(1000 * (fromSecond + 20 * at)).toISOString(),
    winner: mark === '?' ? null : mark.toUpperCase(),
    ...(/[a-z]/.test(mark) && { after_restart: true }),
  }));
  return file(
    name,
    JSON.stringify({ version, table_id: 1, session_start: start, patterns, rounds: played, statistics: {} }),
    dir,
  );
}

describe('a CSV', () => {
  test('restarts with each row, and keeps ties out of the history', async () => {
    expect(await run(csv('BBPP', 'BBP', 'PBB', 'b t b p t B b'))).toMatchObject({
      rounds: 17,
      sequences: 4,
      decisions: 4,
      correct: 2,
      incorrect: 1,
      ties: 1,
    });
  });

  test('gives net units and the worst drawdown at the payouts asked for', async () => {
    const report = await run(csv('BPBB', 'BBPB', 'BPBP', 'BBPT', 'BBPP'), {
      payouts: { red: 0.95, blue: 1, tie: -0.5 },
    });
    expect(report).toMatchObject({ netUnits: -0.55, worstDrawdown: 2.5, hitRate: 0.5 });
    expect(report.hitRateInterval?.low).toBeCloseTo(0.15, 2);
    expect(report.byPattern['BPB-B']).toMatchObject({ decisions: 2, netUnits: -0.05 });
  });

  test('is refused, with the place, when it cannot be used', async () => {
    await expect(run(csv('BBP', 'BBX'))).rejects.toThrow('shoes.csv:3: the sequence has "X" at position 3');
    await expect(run(csv())).rejects.toThrow('no rounds');
    await expect(run(file('a.csv', 'winner\nB\n'))).rejects.toThrow('sequence');
    await expect(run(csv('B'), { patterns: 'BB-P' })).rejects.toThrow('position 3');
    await expect(run(scratch())).rejects.toThrow('no round history and no recording');
  });

  test('goes through the command line', async () => {
    const { code, stdout } = await bot([
      'backtest',
      csv('BBPPBBPT'),
      '--patterns',
      'bbp-p;',
      '--payout-blue',
      '2',
      '--json',
    ]);
    expect([code, JSON.parse(stdout)]).toMatchObject([
      0,
      { rounds: 8, decisions: 2, correct: 1, incorrect: 0, ties: 1, netUnits: 2 },
    ]);
  });
});

describe('chance', () => {
  test('has the exact binomial p-value', () => {
    expect(pValue(9, { count: 4, chance: 0.5 }, { count: 6, chance: 0.5 })).toBeCloseTo(22 / 1024, 10);
    expect(pValue(0, { count: 2, chance: 0.9 }, { count: 1, chance: 0.1 })).toBeCloseTo(2 * 0.01 * 0.9, 10);
    expect(pValue(50_310, { count: 100_000, chance: 0.5 }, { count: 0, chance: 0.5 })).toBeCloseTo(0.0503, 3);
  });

  test('is told from a real regularity', async () => {
    expect((await run(csv('BBPP'.repeat(20)))).chance).toMatchObject({
      distinguishable: true,
      verdict: expect.stringContaining('better'),
    });
  });

  test('is seldom beaten on independent rounds, even where they favour the side that is bet on', async () => {
    const random = new Random(3);
    let beaten = 0;
    for (let trial = 0; trial < 60; trial++) {
      const sequence = Array.from({ length: 400 }, () => (random.chance(0.65) ? 'B' : 'P')).join('');
      beaten += Number((await run(csv(sequence), { patterns: 'BPB-B;PBB-B' })).chance.distinguishable);
    }
    expect(beaten).toBeLessThanOrEqual(3);
  });
});

describe('history', () => {
  test('restarts after an unknown result and where the bot did', async () => {
    expect(await run(history('BBPPBB?PPBBPp'))).toMatchObject({ rounds: 13, unknownRounds: 1, decisions: 1 });
  });

  test("takes a folder's tables in the order of time, and each session afresh", async () => {
    const data = scratch();
    history('BBBPBB', { dir: join(data, 'monday') });
    history('BBBBPP', { dir: join(data, 'monday'), name: 'table_2.json', fromSecond: -10 });
    history('PB', { dir: join(data, 'tuesday') });
    expect(await run(data, { patterns: 'BBB-P' })).toMatchObject({
      rounds: 14,
      sequences: 2,
      decisions: 3,
      netUnits: 1,
      worstDrawdown: 1,
    });
  });

  test('of a newer version is refused by name', async () => {
    await expect(run(history('B', { version: 2 }))).rejects.toThrow('version 2');
  });
});

describe('a recording', () => {
  const BLANK: Input = { kind: 'frame', ms: 0, ageMs: 0, frame: PatchFrame.of(createImage({ width: 8, height: 8 })) };

  async function record(inputs: Input[], effects?: Effect[], clockStartEpochMs?: number) {
    const dir = join(scratch(), 'rec');
    const files = new RecordingFiles(dir, {
      id: 'a',
      source: 'record',
      clockStartEpochMs,
      bot: effects && { name: 'tables', stateVersion: 1 },
    });
    const recorder = new Recorder(new ExactStorage(), [files]);
    for (const input of inputs) await recorder.onInput(input);
    if (effects) recorder.onStep({ readings: null, effects, state: null } as Step);
    files.close();
    return dir;
  }

  test('in which a bot ran gives the decisions that the bot made', async () => {
    const rig = await Rig.play(rounds('BBPTBBRPBBPP'), 65_000);
    await rig.command('stop').command('start').until(219_000);
    const outcomes = new Map(rig.reports().map(({ round, result }) => [round, result]));
    expect([...outcomes.values()].filter(Boolean)).toEqual(['tie', 'incorrect', 'correct', 'correct']);
    expect(await run(await record([BLANK], rig.effects))).toMatchObject({
      rounds: 11,
      correct: 2,
      incorrect: 1,
      ties: 1,
    });
  });

  test("counts once beside its session's history, as does any source that is named twice", async () => {
    const start = '2026-03-02T09:00:00.123Z';
    const { effects } = await Rig.play(rounds('BBPP'), 79_000);
    const [own, other] = await Promise.all(
      [0, 5000].map((ms) => record([BLANK], effects, Date.parse(start) + ms + 0.4)),
    );
    const [saved, shoes] = [history('BBPPB', { start }), csv('BBPP')];
    const count = async (...paths: string[]) => (await runBacktest(paths, { patterns })).rounds;
    expect([await count(own, saved), await count(other, saved), await count(shoes, shoes)]).toEqual([5, 9, 4]);
  });

  test('with labels takes their results, and restarts where the labelled counts fall', async () => {
    const dir = await record([BLANK]);
    const results = [...'BBPPBBPP'].map((winner, at) => `table1.result,${at * 100 + 50},${at * 100 + 110},${winner}`);
    const label = (rows: string[]) =>
      file('labels.csv', ['field,from_ms,to_ms,value', ...results, ...rows].join('\n'), dir);
    label([]);
    expect(await run(dir)).toMatchObject({ rounds: 8, correct: 2 });
    label(['table1.red,0,700,4', 'table1.red,700,900,0']);
    expect(await run(dir)).toMatchObject({ rounds: 8, correct: 1 });
  });

  test('with neither is replayed with a profile', async () => {
    const pictures = await Pictures.open();
    const profile = profileFor({ skin: STILL_SKIN, tables: 1 });
    const boxes = ['timer', 'blue', 'red'] as const;
    const script = rounds('BBPP', { seconds: 3, dealMs: 2000, countAfterMs: 500 });
    const frames = Array.from({ length: 80 }, (_, at): Input => {
      const patches = boxes.map((box) =>
        patchOf(offsetRect(profile.layout[box], profile.tables[0]), pictures.number(box, script(at * 250)[box])),
      );
      return { kind: 'frame', ms: at * 250, ageMs: 0, frame: new PatchFrame(profile.size, patches) };
    });
    const samples = boxes.flatMap((box) =>
      [...'0123456789'].map((text) => ({
        field: box,
        group: box === 'timer' ? box : 'score',
        image: pictures.number(box, Number(text)),
        text,
      })),
    );
    const profileDir = scratch();
    file('profile.json', JSON.stringify(profile), profileDir);
    saveFont(join(profileDir, 'font'), teachFont(samples).font);
    const dir = await record(frames);
    await expect(run(dir)).rejects.toThrow('names no profile');
    expect(await runBacktest([dir], { profile: profileDir })).toMatchObject({
      rounds: 4,
      decisions: 1,
      correct: 1,
    });
  });
});
