import { describe, expect, test } from 'vitest';
import { ALWAYS_BET } from '../support/live.ts';
import { BUTTONS, box, DUE_MS, plain, Rig, rounds, type Script } from './rig.ts';

const BBPP = rounds('BBPP');
const BOXES = { timer: box(0, 0), blue: box(30, 0), red: box(60, 0) };

test('no bet is made while the score is unread, however lately it was clear of the limit', async () => {
  const score = (ms: number) => (ms < DUE_MS + 300 ? 900 : null);
  expect((await Rig.play(BBPP, 70_000, { settings: { targetScore: 1000 }, score })).clicks()).toEqual([]);
});

test('a win at a later table does not hide a losing streak in the same frame', async () => {
  const rig = await Rig.play([rounds('BBPB'), BBPP], 80_000, { settings: { maxLosingStreak: 1 } });
  expect(rig.stops()).toMatchObject([{ reason: '1 bets in a row were lost' }]);
});

describe("a table's own balance", () => {
  const settings = {
    scoreboard: undefined,
    layout: { ...BOXES, scoreboard: box(0, 80), buttons: BUTTONS },
    floorScore: 10,
  };

  test('stops that table alone, and the run once all have stopped', async () => {
    const score = (ms: number, table: number) => (ms > (table === 1 ? 30_000 : 75_000) ? 10 : 500);
    const rig = await Rig.play([BBPP, BBPP], 74_000, { settings, score });
    expect([rig.bets, rig.stops()]).toEqual([[{ table: 2, side: 'blue' }], []]);
    expect(rig.values('table1.paused')).toEqual(['the score, 10, fell to the floor of 10']);
    expect((await rig.until(76_000)).stops()).toMatchObject([{ reason: "every table's score reached a limit" }]);
  });

  test('that has stopped goes on only if resume names it', async () => {
    const score = (ms: number, table: number) => (table === 1 && ms > 30_000 && ms < 35_000 ? 10 : 500);
    const rig = await Rig.play([BBPP, BBPP], 40_000, { settings, score });
    expect(rig.command('pause').command('resume').state.tables[0].paused).toBe('limit');
    expect(rig.command('resume', { table: 1 }).state.tables[0].paused).toBeNull();
  });

  test('holds that table alone while it is unread', async () => {
    const rig = await Rig.play([BBPP, BBPP], 70_000, { settings, score: (_, table) => (table === 1 ? 500 : null) });
    expect([rig.bets, rig.values('alert')]).toEqual([
      [{ table: 1, side: 'blue' }],
      [expect.stringContaining('table 2')],
    ]);
  });

  test('cannot go with a shared one', async () => {
    await expect(Rig.start(BBPP, { settings: { ...settings, scoreboard: box(30, 80) } })).rejects.toThrow('both');
  });
});

test.each([
  [
    'shows no stake',
    {
      sideLook: () => plain(40),
      settings: { layout: { ...BOXES, buttons: { blue: BUTTONS.blue, red: BUTTONS.red } } },
    },
  ],
  ['shows no confirm button', { fate: () => 'lost' as const, settings: {} }],
])('a table that %s for three bets in a row is paused until it is resumed', async (_, options) => {
  const settings = { ...options.settings, patterns: ALWAYS_BET };
  const rig = await Rig.play(rounds('BBBBBBBB'), 135_000, { ...options, settings, frameMs: 200 });
  expect(rig.values('alert')).toEqual([expect.stringMatching(/Table 1: paused.*3 bets in a row.*"resume 1"/)]);
  expect(rig.clicks().filter(({ ms }) => ms > 120_000)).toEqual([]);
  expect((await rig.command('resume').until(145_000)).clicks().at(-1)?.ms).toBeGreaterThan(140_000);
});

describe('tables that stop', () => {
  const tables = [0, 3000, 6000, 9000, 12_000, 15_000].map((fromMs) => rounds('BBPPBB', { fromMs }));
  const frozen =
    (script: Script, toMs: number): Script =>
    (ms) =>
      script(ms >= 22_000 && ms < toMs ? 22_000 : ms);
  const blank =
    (script: Script): Script =>
    (ms) =>
      ms < 22_000 ? script(ms) : { timer: null, blue: null, red: null };
  const alertsOf = async (scripts: Script[]) => (await Rig.play(scripts, 110_000, { frameMs: 400 })).values('alert');
  const STOPPED = expect.stringContaining('The game has stopped');

  test('all at once are one alert, whether they freeze, go blank or come back', async () => {
    for (const scripts of [tables.map(blank), tables.map((table) => frozen(table, 100_000))])
      expect(await alertsOf(scripts)).toEqual([STOPPED]);
  });

  test('in step and in a deal are one alert too', async () => {
    expect(await alertsOf(Array(6).fill(blank(rounds('BBPPBB', { fromMs: 13_500 }))))).toEqual([STOPPED]);
  });

  test('are named if they stay behind when the game goes on', async () => {
    const alerts = await alertsOf(tables.map((table, at) => frozen(table, at === 0 ? 200_000 : 50_000)));
    expect(alerts).toEqual([STOPPED, expect.stringContaining('Table 1: paused')]);
  });
});
