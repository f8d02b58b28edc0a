import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DUE_MS, during, Rig, rounds, type Script } from './rig.ts';

const hidingTimer =
  (script: Script): Script =>
  (ms) => ({ ...script(ms), timer: script(ms).timer || null });

describe('rounds by win counts', () => {
  test('B is red and P is blue, and each round is reported with its counts', async () => {
    const rig = await Rig.play(rounds('BP'), 39_000);
    expect(rig.reports()).toMatchObject([
      { table: 1, round: 1, timerStart: 15, blue: 4, red: 8, winner: 'B', decision: null, afterRestart: false },
      { table: 1, round: 2, timerStart: 15, blue: 5, red: 8, winner: 'P', decision: null, afterRestart: false },
    ]);
  });

  test('a tie is known at the next round, is saved, and stays out of the history', async () => {
    const rig = await Rig.play(rounds('BTBP'), 40_000);
    expect(rig.results()).toBe('B');
    await rig.until(85_000);
    expect(rig.reports().map(({ winner }) => winner)).toEqual(['B', 'T', 'B', 'P']);
    expect(rig.bets).toEqual([{ table: 1, side: 'blue' }]);
  });

  test('patterns read oldest first', async () => {
    expect((await Rig.play(rounds('PBB'), 70_000)).clicks()).toEqual([]);
    expect((await Rig.play(rounds('BPB'), 70_000)).bets).toEqual([{ table: 1, side: 'red' }]);
  });

  test.each([
    ['both counts rise', { blue: 6, red: 10 }],
    ['a count rises by two', { blue: 6 }],
  ])('the result is unknown when %s, and learning restarts', async (_, counts) => {
    const rig = await Rig.play(during(57_000, 99_000, counts, rounds('BBP')), 81_000);
    expect(rig.reports().map(({ winner }) => winner)).toEqual(['B', 'B', null, 'T']);
    expect(rig.values('alert')).toEqual([expect.stringContaining('round 3 has no known result')]);
    expect(rig.state.tables[0].history).toBe('');
  });

  test.each([-300, 0, 300])('a count reset %i ms from the new round restarts learning', async (resetAfterMs) => {
    const rig = await Rig.play(rounds('BBPRBB', { resetAfterMs }), 99_000);
    expect(rig.results()).toBe('BBPBB');
    expect(rig.reports().map(({ afterRestart }) => afterRestart)).toEqual([false, false, false, true, false]);
    expect(rig.clicks()).toEqual([]);
  });

  test.each([-300, 0, 300, 2000])(
    'a tie is kept when a reset follows %i ms from the new round',
    async (resetAfterMs) => {
      const rig = await Rig.play(rounds('BTRP', { resetAfterMs }), 59_000);
      expect(rig.reports()).toMatchObject([
        { winner: 'B' },
        { winner: 'T', blue: 4, red: 8, afterRestart: false },
        { winner: 'P', afterRestart: true },
      ]);
    },
  );

  test('a reset hides the result where counts rise only as the next round starts', async () => {
    const rig = await Rig.play(rounds('BBRP', { countAfterMs: 5000 }), 61_000);
    expect(rig.reports().map(({ winner }) => winner)).toEqual(['B', null, 'P']);
  });

  test.each([0, 100, 4700, 5000, 5300])(
    'a count that changes %i ms after zero wins its own round',
    async (countAfterMs) => {
      const rig = await Rig.play(rounds('BTBP', { countAfterMs }), 85_000);
      expect(rig.results()).toBe('BTBP');
      expect(rig.bets).toEqual([{ table: 1, side: 'blue' }]);
    },
  );

  test.each([1000, 5000, 25_000])('a timer may be hidden through a deal of %i ms', async (dealMs) => {
    const script = hidingTimer(rounds('BTBP', { dealMs, countAfterMs: dealMs / 2, fromMs: 12_000 }));
    const rig = await Rig.play(script, 4 * (15_000 + dealMs));
    expect(rig.results()).toBe('BTBP');
    expect(rig.bets).toHaveLength(1);
  });

  test('the timer may start again the moment that it runs out', async () => {
    expect((await Rig.play(rounds('BTP', { dealMs: 0, countAfterMs: 0 }), 47_000)).results()).toBe('BTP');
  });

  test.each(['B', 'T'])('a round joined one frame before zero gets its %s', async (result) => {
    const script = rounds(result, { fromMs: 14_950 });
    expect((await Rig.play(script, 7000)).results()).toBe(result);
    expect((await Rig.play(hidingTimer(script), 7000)).results()).toBe(result);
  });

  test('a round joined after zero is not reported', async () => {
    const rig = await Rig.play(rounds('BP', { fromMs: 15_500 }), 23_000);
    expect(rig.reports()).toMatchObject([{ round: 1, winner: 'P' }]);
  });

  test.each([1, 2, 3, 5, 12, 29.97])('video at %d frames a second gives every result', async (fps) => {
    const results = fps < 2 ? 'BTPBTP' : 'BTPBTRP';
    const rig = await Rig.play(rounds(results, { seconds: 9, fromMs: 3333 }), 81_000, { frameMs: 1000 / fps });
    expect(rig.results()).toBe('BTPBTP');
    expect(rig.values('alert')).toEqual([]);
  });

  test('one misread frame never makes a round, a winner or a click', async () => {
    const truth = rounds('BTP', { seconds: 9, dealMs: 3000, countAfterMs: 1000 });
    const misreads = fc.record({
      frame: fc.integer({ min: 2, max: 185 }),
      box: fc.constantFrom('timer', 'blue', 'red'),
      value: fc.option(fc.integer({ min: 0, max: 10 })),
    });
    const holds = fc.asyncProperty(misreads, async ({ frame, box, value }) => {
      const script = during(frame * 200, frame * 200 + 1, { [box]: value }, truth);
      const rig = await Rig.play(script, 38_000, { frameMs: 200 });
      expect(rig.reports().map(({ winner }) => winner)).toEqual(['B', 'T', 'P']);
      expect(rig.state.tables[0]).toMatchObject({ history: 'BP', roundCount: 4 });
      expect(rig.clicks()).toEqual([]);
    });
    await fc.assert(holds, { seed: 8, numRuns: 120 });
  });

  test('counts that change during a countdown restart learning, and win nothing', async () => {
    const rig = await Rig.play(during(45_000, 56_000, { blue: 5 }, rounds('BB')), 50_000);
    expect(rig.results()).toBe('BB');
    expect(rig.values('table1.learning')).toEqual(['the counts changed outside a deal']);
  });

  test('a step changes neither its state nor the shape of JSON', async () => {
    const rig = await Rig.play(rounds('BBP'), DUE_MS + 500);
    const [before, text] = [rig.state, JSON.stringify(rig.state)];
    await rig.until(DUE_MS + 3000);
    expect(JSON.stringify(before)).toBe(text);
    expect(JSON.parse(JSON.stringify(rig.state))).toEqual(rig.state);
  });
});

describe('rounds by points', () => {
  const settings = { scoring: 'points' };
  type Hand = [blue: number | null, red: number | null];
  /** Each deal's totals change once a second, and the last stay to the end. */
  const deals =
    (hands: Hand[][], idle: (last: Hand) => Hand = () => [null, null]): Script =>
    (ms) => {
      const [at, dealtMs] = [Math.floor(ms / 20_000), (ms % 20_000) - 15_000];
      const deal = hands[at] ?? [];
      const last = hands[at - 1]?.at(-1) ?? [3, 3];
      const [blue, red] = (dealtMs >= 0 && (deal[Math.floor(dealtMs / 1000)] ?? deal.at(-1))) || idle(last);
      return { timer: rounds('')(ms).timer, blue, red };
    };
  const hand = (text: string) =>
    text.split(' ').map((pair) => [...pair].map((digit) => (digit === '-' ? null : Number(digit))) as Hand);
  const HANDS = ['51 52 58', '2- 29 21', '34 44', '30 00', '35 67 67'].map(hand);

  test.each([
    ['are empty', undefined],
    ['show 0', (): Hand => [0, 0]],
    ['keep the last totals', (last: Hand) => last],
  ])('the higher settled total wins and equal is a tie, where idle boxes %s', async (_, idle) => {
    const rig = await Rig.play(deals(HANDS, idle), 101_000, { settings });
    expect(rig.results()).toBe('BPTTB');
    expect(rig.reports()[1]).toMatchObject({ blue: 2, red: 1 });
  });

  test.each(['--', '00'])('boxes may be cleared to %s before the next round', async (cleared) => {
    const script = deals([hand(`12 72 72 ${cleared}`)], () => hand(cleared)[0]);
    const rig = await Rig.play(script, 21_000, { settings });
    expect(rig.results()).toBe('P');
  });

  test('the same totals twice running are two results, at 2 frames a second too', async () => {
    const script = deals([hand('27'), hand('27')], (last) => last);
    expect((await Rig.play(script, 42_000, { settings, frameMs: 500 })).results()).toBe('BB');
  });

  test('totals that were not watched to the end give no result', async () => {
    const rig = await Rig.play(deals([hand('51 51 51 58')]), 17_900, { settings });
    await rig.blindUntil(20_500).until(22_000);
    expect(rig.reports()).toMatchObject([{ winner: null }]);
  });
});

describe('pace', () => {
  test('frames come every 200 ms, or 100 ms when any timer is at 6 or less', async () => {
    const { frameTimes } = await Rig.play([rounds('B'), rounds('B', { seconds: 25 })], 18_000);
    const gaps = (fromMs: number, toMs: number) =>
      new Set(frameTimes.flatMap((ms, at) => (ms >= fromMs && ms < toMs ? frameTimes[at + 1] - ms : [])));
    expect(gaps(0, 9000)).toEqual(new Set([200]));
    expect(gaps(9200, 17_000)).toEqual(new Set([100]));
  });

  test('a busy machine may slow capture to a ceiling, and not at all while a bet is due', async () => {
    const rig = await Rig.play(rounds('BBP'), 5000);
    expect(rig.bot.pace(rig.state)).toEqual({ intervalMs: 200, slowestMs: 400 });
    await rig.untilClick('blue');
    expect(rig.bot.pace(rig.state)).toEqual({ intervalMs: 200, slowestMs: 200 });
  });
});
