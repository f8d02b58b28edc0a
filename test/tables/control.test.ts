import { describe, expect, test } from 'vitest';
import { normalisePatterns } from '../../src/kits/tables/bot/patterns.ts';
import { DUE_MS, during, Rig, rounds, type Script } from './rig.ts';

const BBPP = rounds('BBPP');
const reasons = (rig: Rig) => rig.stops().map(({ reason }) => reason);
const chosen = async (options = {}) => (await Rig.start(BBPP, options)).untilClick('blue');

describe('stops', () => {
  test.each([
    [{ targetScore: 1500 }, 1500, 'the score, 1500, reached the target of 1500'],
    [{ floorScore: 0 }, -100, 'the score, -100, fell to the floor of 0'],
  ])('%o takes three frames', async (settings, limit, reason) => {
    const rig = await Rig.play(BBPP, 2300, { settings, score: (ms) => (ms >= 2000 ? limit : 1000) });
    expect(rig.stops()).toEqual([]);
    expect((await rig.until(5000)).stops()).toEqual([{ kind: 'stop', reason, ms: 2400 }]);
  });

  test('two frames at the target stop nothing', async () => {
    const score = (ms: number) => (ms >= 2000 && ms < 2400 ? 9000 : 1000);
    const rig = await Rig.play(BBPP, 70_000, { settings: { targetScore: 1500 }, score });
    expect([rig.stops().length, rig.bets.length]).toEqual([0, 1]);
  });

  test('reaching the target with a choice open cancels it first', async () => {
    let score = 1000;
    const rig = await chosen({ settings: { targetScore: 1500 }, score: () => score });
    score = 1500;
    await rig.until(70_000);
    expect(rig.buttons()).toEqual(['blue', 'cancel']);
    expect(rig.stops()[0].ms).toBeGreaterThan(rig.landed[1].ms);
  });

  test('an unread scoreboard pauses betting, but only if a score limit is set', async () => {
    const score = (ms: number) => (ms > 50_000 && ms < 65_000 ? null : 1000);
    const rig = await Rig.play(BBPP, 65_000, { settings: { floorScore: 0 }, score });
    expect(rig.clicks()).toEqual([]);
    expect(rig.values('alert')).toEqual([expect.stringContaining('scoreboard cannot be read')]);
    expect((await rig.until(70_000)).bets).toHaveLength(1);
    expect((await Rig.play(BBPP, 65_000, { score })).bets).toHaveLength(1);
  });

  test('the most bets are shared by the tables, and the last is watched to its result', async () => {
    const rig = await Rig.play([BBPP, BBPP, BBPP], 90_000, { settings: { maxBets: 2 } });
    expect(rig.bets).toHaveLength(2);
    expect(rig.reports(2)[3]).toMatchObject({ placed: true, result: 'correct' });
    expect(reasons(rig)).toEqual(['the limit of 2 bets was reached']);
  });

  test('a table that matches while the run is at its limit is held, and not said to have no match', async () => {
    const scripts = [rounds('BBPP'), rounds('BBPP', { dealMs: 12_000 })];
    const rig = await Rig.play(scripts, 61_000, { settings: { maxBets: 1 } });
    expect(rig.bets).toHaveLength(1);
    const [first] = rig.state.tables;
    const matching = { ...first, round: { ...first.round, bet: null } };
    const stopping = { ...rig.state, run: 'stopping', tables: [first, matching] };
    expect(rig.bot.view(stopping).parts[1]).toMatchObject({ phase: 'held', reason: expect.stringContaining('BBP-P') });
    expect(rig.bot.status(stopping)[2]).toContain('BBP-P, blue: held');
  });

  test('a win ends a losing streak, and a tie does not', async () => {
    const settings = { maxLosingStreak: 2, patterns: 'BBB-P;BBP-P;BPB-P;PBB-P' };
    const rig = await Rig.play(rounds('BBBBPBTBBB'), 200_000, { settings });
    expect(rig.reports().flatMap(({ result }) => result ?? [])).toEqual([
      'incorrect',
      'correct',
      'incorrect',
      'tie',
      'incorrect',
    ]);
    expect(rig.bets).toHaveLength(5);
    expect(reasons(rig)).toEqual(['2 bets in a row were lost']);
  });

  test.each([{ maxLosingStreak: 2 }, { maxBets: 2 }])('bets that were only watched do not reach %o', async (limit) => {
    const settings = { ...limit, patterns: 'BBB-P' };
    const rig = await Rig.play(rounds('BBBBBBB'), 125_000, { settings, fate: () => 'watched' });
    expect(reasons(rig)).toEqual([]);
    expect(rig.reports().flatMap(({ result }) => result ?? [])).toEqual(['incorrect', 'incorrect', 'incorrect']);
  });

  test('the time limit fires with no frames', async () => {
    const rig = (await Rig.play(BBPP, 1000, { settings: { maxMinutes: 0.5 } })).blindUntil(40_000);
    expect(rig.stops()).toEqual([{ kind: 'stop', reason: 'the limit of 0.5 minutes was reached', ms: 30_000 }]);
  });

  test('a stop waits no more than 4 s for a choice that it cannot see', async () => {
    const rig = (await chosen()).command('stop', { reason: 'Ctrl-C' });
    const askedMs = rig.ms;
    rig.blindUntil(70_000);
    expect(rig.stops()).toEqual([{ kind: 'stop', reason: 'Ctrl-C', ms: askedMs + 4000 }]);
    expect(rig.values('alert')).toEqual([expect.stringContaining('may still be open')]);
  });

  test('a running bet is saved unfinished at a stop, and again with its result after a start', async () => {
    const rig = (await Rig.play(BBPP, 65_000)).command('stop');
    await rig.command('start').until(79_000);
    expect(rig.reports().slice(3)).toMatchObject([
      { round: 4, winner: null, placed: true },
      { round: 4, winner: 'P', placed: true },
    ]);
  });
});

describe('recovery', () => {
  const away = (rig: Rig, event: 'reloaded' | 'crashed' | 'closed' | 'moved', untilMs: number) =>
    rig.send({ kind: 'page', event }).blindUntil(untilMs).send({ kind: 'page', event: 'ready' });

  test.each(['reloaded', 'crashed', 'closed', 'moved'] as const)(
    'history is kept when %s across one result',
    async (event) => {
      const rig = await away(await Rig.play(BBPP, 52_000), event, DUE_MS + 1000).until(79_000);
      expect(rig.results()).toBe('BBPP');
      expect(rig.bets).toHaveLength(1);
    },
  );

  test('history is dropped when a round can have been missed, though the counts would allow it', async () => {
    const rig = await away(await Rig.play(rounds('BBPTB'), 58_000), 'reloaded', 81_000).until(99_000);
    expect(rig.clicks()).toEqual([]);
    expect(rig.reports().slice(3)).toMatchObject([{ winner: 'B', afterRestart: true }]);
  });

  test('a round whose end was missed is saved with no winner', async () => {
    const rig = await away(await Rig.play(BBPP, 10_000), 'crashed', 42_000).until(59_000);
    expect(rig.reports().map(({ winner }) => winner)).toEqual([null, 'P']);
  });

  test('nothing is clicked until the page is ready', async () => {
    const rig = await (await Rig.play(BBPP, 59_000)).send({ kind: 'page', event: 'moved' }).until(64_000);
    expect(rig.clicks()).toEqual([]);
    expect((await rig.send({ kind: 'page', event: 'ready' }).until(70_000)).bets).toHaveLength(1);
  });

  test.each([
    ['forgets', ['blue', 'blue', 'confirm']],
    ['keeps', ['blue', 'cancel', 'blue', 'confirm']],
  ])('a choice is made afresh on a page that %s it through a reload', async (habit, buttons) => {
    const rig = await chosen();
    if (habit === 'forgets') rig.choices[0] = null;
    expect((await away(rig, 'reloaded', rig.ms + 2000).until(70_000)).buttons()).toEqual(buttons);
  });

  test('a confirm cut off by a reload is not repeated, and is saved as not placed', async () => {
    const rig = await (await Rig.start(BBPP)).untilClick('confirm');
    await away(rig, 'reloaded', rig.ms + 1000).until(79_000);
    expect(rig.buttons()).toEqual(['blue', 'confirm']);
    expect(rig.reports()[3]).toMatchObject({
      placed: false,
      notPlacedReason: expect.stringContaining('page was lost'),
    });
  });

  const frozen =
    (atMs: number, forMs: number): Script =>
    (ms) =>
      BBPP(ms < atMs ? ms : Math.max(atMs, ms - forMs));

  test('three missed deadlines pause that table alone, with an alert, until its timer moves', async () => {
    const rig = await Rig.play([frozen(42_000, 30_000), BBPP], 50_500);
    expect(rig.values('table1.paused')).toEqual([]);
    await rig.until(71_000);
    expect(rig.values('table1.paused')).toEqual(['stuck']);
    expect(rig.values('alert')[0]).toBe('Table 1: paused, as its timer has not moved for 9 s');
    expect(rig.bets).toEqual([{ table: 2, side: 'blue' }]);
    await rig.until(109_000);
    expect(rig.values('table1.resumed')).toHaveLength(1);
    expect(rig.reports().map(({ winner }) => winner)).toEqual(['B', 'B', null, 'P']);
    expect(rig.bets.filter(({ table }) => table === 1)).toEqual([]);
  });

  test('a table held up for a few seconds keeps its round and its history', async () => {
    const rig = await Rig.play(frozen(53_000, 5000), 75_000);
    expect([rig.results(), rig.bets.length]).toEqual(['BBP', 1]);
  });

  test('a timer that is never found pauses its table, and time with no frames does not', async () => {
    const rig = await Rig.play([during(0, 99_000, { timer: null }, BBPP), BBPP], 61_000);
    expect(rig.values('table1.paused')).toEqual(['stuck']);
    expect((await rig.blindUntil(200_000).until(201_000)).values('table2.paused')).toEqual([]);
  });
});

describe('commands', () => {
  test.each([
    ['pause', 'resume'],
    ['stop', 'start'],
  ])('%s holds one table, which keeps watching, and %s lets it bet at once', async (off, on) => {
    const rig = await (await Rig.start([BBPP, BBPP])).command(off, { table: 1 }).until(64_000);
    expect([rig.results(1), rig.bets]).toEqual(['BBP', [{ table: 2, side: 'blue' }]]);
    expect((await rig.command(on, { table: 1 }).until(70_000)).bets).toHaveLength(2);
    expect(rig.stops()).toEqual([]);
  });

  test.each(['pause', 'stop'])('%s cancels an open choice', async (name) => {
    const rig = await (await chosen()).command(name).until(70_000);
    expect(rig.buttons()).toEqual(['blue', 'cancel']);
    expect(reasons(rig)).toEqual(name === 'stop' ? ['the operator stopped it'] : []);
  });

  test('new patterns apply to the running round, and undo a choice on the other side', async () => {
    const rig = await (await chosen()).command('patterns', { table: 1, text: ' bbp - b ;' }).until(70_000);
    expect(rig.values('table1.patterns')).toEqual(['BBP-B']);
    expect(rig.buttons()).toEqual(['blue', 'cancel', 'red', 'confirm']);
  });

  test('new patterns make no second bet in a round', async () => {
    const rig = await (await Rig.play(BBPP, 63_000)).command('patterns', { text: 'BBP-B' }).until(79_000);
    expect(rig.bets).toEqual([{ table: 1, side: 'blue' }]);
  });

  test.each([
    ['patterns', { text: 'BBP-P;BBP-B' }, 'conflicts'],
    ['patterns', {}, 'needs'],
    ['pause', { table: 7 }, 'no table 7'],
    ['jump', {}, 'not a command'],
  ])('%s %o is refused and changes nothing', async (name, rest, why) => {
    const rig = await Rig.play(BBPP, 1000);
    const before = rig.state;
    expect(rig.command(name, rest).values('refused')).toEqual([expect.stringContaining(why)]);
    expect(rig.state).toEqual(before);
  });
});

describe('patterns', () => {
  test('forgive case, spaces, repeats and a trailing semicolon', () => {
    expect(normalisePatterns(' bbp - p ;BPB-b; BBP-P ; ')).toBe('BBP-P;BPB-B');
  });

  test.each([
    ['BBP-P;BXB-B', 'expected B or P but found "X" at position 8'],
    ['BBPP-P', 'expected "-" but found "P" at position 4'],
    ['BBP-', 'expected B or P but found the end of the rule at position 5'],
    ['BBP-P BPB-B', 'expected ";" but found "B" at position 7'],
    ['BBP-P; bbp-b', 'BBP-P conflicts with BBP-B at position 8'],
  ])('%s is refused with its position', (text, message) => {
    expect(() => normalisePatterns(text)).toThrow(message);
  });
});
