import { describe, expect, test } from 'vitest';
import { exactLabels, formatLabels, type Label, TablesGame } from '../../src/arena/index.ts';
import { PaintLog } from '../../src/arena/paint-log.ts';
import { press, STEADY } from './support.ts';

const rows = (labels: Label[], field: string) =>
  labels.filter((label) => label.field === field).map(({ fromMs, toMs, value }) => [fromMs, toMs, value]);

describe('exact labels', () => {
  test.each(['wins', 'points'] as const)('hold every reading at every millisecond, scoring %s', (scoring) => {
    const game = new TablesGame({ ...STEADY, results: 'BRP', noticeRate: 1, wander: true, scoring });
    press(game, 1234, 'red');
    press(game, 2345, 'confirm');
    game.act({ type: 'freeze', ms: 3210, table: 1 });
    game.act({ type: 'thaw', ms: 4567, table: 1 });
    press(game, 9876, 'blue');
    const labels = exactLabels(game, 777, 26_777).filter((label) => !label.field.endsWith('result'));
    const untrue = labels.filter(({ field, fromMs, toMs, value }) => {
      for (let ms = fromMs; ms < toMs; ms++) if (game.readingsAt(777 + ms)[field] !== value) return true;
      return false;
    });
    expect(untrue).toEqual([]);
    expect(labels.reduce((sum, label) => sum + label.toMs - label.fromMs, 0)).toBe(5 * 26_000);
    expect(rows(labels, 'table1.timer').filter((row) => row[2] === 'none')).toHaveLength(2);
  });

  test('give a result from zero until 1.5 s into the next round, unless the span spoils it', () => {
    const results = (fromMs: number, toMs: number) =>
      rows(exactLabels(new TablesGame({ ...STEADY, results: 'BTP' }), fromMs, toMs), 'table1.result');
    expect(results(0, 37_499)).toEqual([
      [10_000, 13_500, 'B'],
      [22_000, 25_500, 'T'],
      [34_000, 37_499, 'ignore'],
    ]);
    expect(results(9000, 20_000)).toEqual([[1000, 4500, 'B']]);
    expect(results(9001, 20_000)).toEqual([[999, 4499, 'ignore']]);
    expect(results(13_000, 20_000)).toEqual([[0, 500, 'ignore']]);
  });

  test('are written in the shape of labels.csv', () => {
    const csv = formatLabels([{ field: 'scoreboard', fromMs: 0, toMs: 40, value: '-100' }]);
    expect(csv).toBe('field,from_ms,to_ms,value\nscoreboard,0,40,-100\n');
  });
});

describe('labels from what a page painted', () => {
  const painted = (ms: number, timer: number, previousFrameMs = ms - 50) => ({
    ms,
    previousFrameMs,
    readings: { 'table1.timer': String(timer) },
  });
  const labelsOf = (toMs: number, ...reports: Omit<Parameters<PaintLog['add']>[0], 'stint'>[]) => {
    const log = new PaintLog();
    for (const report of reports) log.add({ ...report, stint: 0 });
    return log.labels(new TablesGame(STEADY), { fromMs: 0, toMs }, 60);
  };

  test('follow a page that lags, with a gap on each side of a change', () => {
    const labels = labelsOf(5000, { page: 'a', changes: [painted(100, 10), painted(2400, 8)], shownUntilMs: 2900 });
    expect(rows(labels, 'table1.timer')).toEqual([
      [160, 2340, '10'],
      [2460, 2900, '8'],
    ]);
  });

  test("stretch a result's window by the lag", () => {
    const changes = [painted(100, 10), painted(10_020, 0), painted(12_900, 10, 11_900)];
    const labels = labelsOf(20_000, { page: 'a', changes, shownUntilMs: 20_000 });
    expect(rows(labels, 'table1.result')).toEqual([[10_000, 14_500, 'B']]);
  });

  test('leave a reload unlabelled, and ignore the result that it hid', () => {
    const labels = labelsOf(
      20_000,
      { page: 'a', changes: [painted(10, 10)], shownUntilMs: 900 },
      { page: 'b', changes: [painted(11_000, 0)], shownUntilMs: 20_000 },
    );
    expect(rows(labels, 'table1.timer').map((row) => row.slice(0, 2))).toEqual([
      [70, 900],
      [11_060, 20_000],
    ]);
    expect(rows(labels, 'table1.result')[0][2]).toBe('ignore');
  });

  test('come from the newest page while two are open', () => {
    const labels = labelsOf(
      5000,
      { page: 'hidden', changes: [painted(0, 10)], shownUntilMs: 5000 },
      { page: 'recorded', changes: [painted(2000, 8)], shownUntilMs: 5000 },
    );
    expect(rows(labels, 'table1.timer')).toEqual([
      [60, 2000, '10'],
      [2060, 5000, '8'],
    ]);
  });

  test('are empty when no page was open', () => {
    expect(labelsOf(30_000)).toEqual([]);
  });
});
