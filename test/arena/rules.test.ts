import { describe, expect, test } from 'vitest';
import { type TablesOptions, TablesRules } from '../../src/arena/index.ts';
import { handTotal } from '../../src/arena/tables/hands.ts';
import { press, STEADY } from './support.ts';

const steady = (options: TablesOptions = {}) => new TablesRules({ ...STEADY, ...options });
const at = (rules: TablesRules, ms: number, table = 1) => rules.table(table).viewAt(ms);
const resultsOf = (rules: TablesRules, table: number, untilMs: number) =>
  rules
    .record(untilMs)
    .rounds.filter((round) => round.table === table)
    .map((round) => (round.reset ? 'R' : '') + round.result)
    .join('');

describe('rounds', () => {
  test('a seed decides the game, whatever the order of questions', () => {
    const skipping = new TablesRules({ seed: 5 });
    for (const ms of [500_000, 3, 90_000]) skipping.viewAt(ms);
    expect(skipping.record(600_000)).toEqual(new TablesRules({ seed: 5 }).record(600_000));
    expect(resultsOf(skipping, 1, 600_000)).not.toBe(resultsOf(new TablesRules({ seed: 6 }), 1, 600_000));
  });

  test('by default, six staggered tables count from 15 or 25, with ties and resets', () => {
    const { rounds } = new TablesRules().record(3_600_000);
    expect(new Set(rounds.filter(({ round }) => round === 1).map((round) => round.zeroMs)).size).toBe(6);
    expect(new Set(rounds.map((round) => round.timerStart))).toEqual(new Set([15, 25]));
    expect(new Set(rounds.map((round) => round.result))).toEqual(new Set(['B', 'P', 'T']));
    expect(rounds.some((round) => round.reset)).toBe(true);
  });

  test('the timer rests at 0 while dealing', () => {
    const rules = steady();
    const timers = [0, 999, 1000, 9999, 10_000, 11_999, 12_000].map((ms) => at(rules, ms).timer);
    expect(timers).toEqual([10, 10, 9, 1, 0, 0, 10]);
  });

  test("the winner's count rises a while after zero, and a tie moves neither", () => {
    const rules = steady({ results: 'BPT' });
    const { blue, red } = at(rules, 0) as { blue: number; red: number };
    expect(at(rules, 10_500)).toMatchObject({ blue, red });
    expect(at(rules, 11_500)).toMatchObject({ blue, red: red + 1 });
    expect(at(rules, 23_500)).toMatchObject({ blue: blue + 1, red: red + 1 });
    expect(at(rules, 36_000)).toMatchObject({ blue: blue + 1, red: red + 1 });
  });

  test('scripts repeat, go to the tables in turn, and can reset the counts', () => {
    const rules = steady({ tables: 3, results: ['bb pt', 'BRPR'] });
    expect([1, 2, 3].map((table) => resultsOf(rules, table, 59_000))).toEqual(['BBPTB', 'BRPRBRPRB', 'BBPTB']);
    expect(at(rules, 12_000, 2)).toMatchObject({ blue: 0, red: 0 });
  });

  test('counts never outgrow two digits', () => {
    const rules = steady({ results: 'B' });
    const counts = Array.from({ length: 250 }, (_, round) => at(rules, round * 12_000 + 11_999).red ?? 0);
    expect(Math.max(...counts)).toBe(99);
  });

  test('with points, the boxes clear each round and settle on totals that give the result', () => {
    const rules = steady({ scoring: 'points', results: [] });
    for (const { startMs, resultMs, endMs, result } of rules.record(2_400_000).rounds) {
      expect(at(rules, startMs)).toMatchObject({ blue: null, red: null });
      const { blue, red } = at(rules, resultMs as number) as { blue: number; red: number };
      expect(blue === red ? 'T' : red > blue ? 'B' : 'P').toBe(result);
      expect(at(rules, (endMs as number) - 1)).toMatchObject({ blue, red });
    }
  });

  test('a hand is worth the last digit of its sum, with tens and pictures as nothing', () => {
    const hand = [9, 13, 7].map((rank, place) => ({ side: 'red' as const, rank, place, suit: 0, shownMs: 0 }));
    expect([handTotal(hand, 'red'), handTotal(hand, 'blue')]).toEqual([6, null]);
  });
});

describe('bets', () => {
  test('a confirmed choice settles with its round', () => {
    const rules = steady({ results: 'BPT', startingScore: 500 });
    for (const startMs of [0, 12_000, 24_000]) {
      press(rules, startMs + 1000, 'red');
      press(rules, startMs + 9999, 'confirm');
    }
    expect([10_000, 11_999, 23_999, 35_999].map((ms) => rules.scoreAt(ms))).toEqual([500, 600, 500, 500]);
    expect(rules.record(12_000).bets).toEqual([{ ms: 9999, table: 1, round: 1, timer: 1, side: 'red', payout: 100 }]);
  });

  test('confirm and cancel exist only while a choice is open', () => {
    const rules = steady();
    expect(press(rules, 100, 'confirm')).toMatchObject({ hit: null, accepted: false, table: 1, timer: 10 });
    press(rules, 200, 'blue');
    expect(press(rules, 300, 'cancel')).toMatchObject({ hit: 'cancel', accepted: true });
    expect(press(rules, 400, 'confirm').hit).toBeNull();
    press(rules, 9000, 'blue');
    expect(press(rules, 10_000, 'confirm').hit).toBeNull();
    expect(press(rules, 10_100, 'red')).toMatchObject({ hit: 'red', accepted: false, timer: 0 });
    expect(at(rules, 12_000).choice).toBeNull();
    expect(rules.record(20_000).bets).toEqual([]);
  });

  test('a click outside the tables is recorded too', () => {
    expect(steady().click(5, { x: 3, y: 3 })).toMatchObject({ table: null, hit: null, accepted: false });
  });

  test('where there is a chip, each choice needs it first', () => {
    const rules = steady({ chip: true });
    const buttons = ['red', 'chip', 'red', 'confirm', 'red'] as const;
    const accepted = buttons.map((button, index) => press(rules, 100 * index, button).accepted);
    expect(accepted).toEqual([false, true, true, true, false]);
    expect(press(steady(), 0, 'chip').hit).toBeNull();
  });
});

test('a frozen table stands still, takes no bet, and goes on from where it stopped', () => {
  const rules = steady({ tables: 2 });
  rules.act({ type: 'freeze', ms: 2500, table: 1 });
  expect([at(rules, 8000).timer, at(rules, 8000, 2).timer]).toEqual([8, 2]);
  expect(press(rules, 8000, 'red').accepted).toBe(false);
  expect(rules.record(8000).rounds[0].zeroMs).toBeNull();
  rules.act({ type: 'thaw', ms: 32_500, table: 1 });
  expect(at(rules, 33_000).timer).toBe(7);
  expect(rules.record(33_000).rounds[0].zeroMs).toBe(40_000);
});

test('forgetting keeps the record short over 100,000 rounds and changes nothing that follows', () => {
  const [forgetful, faithful] = [steady({ results: [] }), steady({ results: [] })];
  const lapMs = 12_000 + 500;
  for (let round = 0; round < 100_000; round++) {
    for (const rules of [forgetful, ...(round < 300 ? [faithful] : [])]) {
      press(rules, round * lapMs + 100, 'red');
      press(rules, round * lapMs + 200, 'confirm');
      rules.act({ type: 'freeze', ms: round * lapMs + 300, table: 1 });
      rules.act({ type: 'thaw', ms: round * lapMs + 800, table: 1 });
    }
    forgetful.forgetBefore(round * lapMs);
    if (round === 299) expect(forgetful.viewAt(300 * lapMs)).toEqual(faithful.viewAt(300 * lapMs));
  }
  const { rounds, clicks, bets, freezes } = forgetful.record(100_000 * lapMs - 1);
  expect([rounds.length, rounds[0].round, clicks.length, bets.length, freezes.length]).toEqual([1, 100_000, 2, 1, 1]);
});

test.each([
  [{ results: 'BXP' }, /--results: "BXP"/],
  [{ results: 'R' }, /--results/],
  [{ skin: 'plaid' }, /no skin called "plaid"\n.*classic/],
  [{ tables: 7 }, /--tables: 7/],
  [{ roundSeconds: 7.5 }, /--round: 7.5 is not a whole/],
  [{ dealingSeconds: Number.NaN }, /--dealing/],
  [{ scoring: 'goals' }, /--scoring/],
])('%o is refused', (options, message) => {
  expect(() => new TablesRules(options as TablesOptions)).toThrow(message);
});
