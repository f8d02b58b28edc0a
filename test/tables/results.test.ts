import { describe, expect, test } from 'vitest';
import { ALWAYS_BET } from '../support/live.ts';
import { BUTTONS, box, during, LAMPS, Rig, rounds, type Script } from './rig.ts';

const ROUND_MS = 20_000;
const timerOnly = (ms: number) => ({ timer: rounds('')(ms).timer, blue: null, red: null });

/** Each round's totals, such as "51 58", change once a second from `fromMs`. The boxes rest at 0. */
const totals =
  (hands: string[], fromMs = 15_000): Script =>
  (ms) => {
    const deal = hands[Math.floor(ms / ROUND_MS)]?.split(' ') ?? [];
    const at = Math.floor(((ms % ROUND_MS) - fromMs) / 1000);
    const [blue, red] = [...(at < 0 ? '00' : (deal[at] ?? deal.at(-1) ?? '00'))].map(Number);
    return { ...timerOnly(ms), blue, red };
  };

describe('with no scoring in the profile', () => {
  test.each([
    ['after zero', 15_000],
    ['while the timer runs', 10_000],
  ])('hand totals that are dealt %s are told from win counts', async (_, fromMs) => {
    const rig = await Rig.play(totals(['10 15 65', '00 01', '44'], fromMs), 61_000);
    expect([rig.results(), rig.values('alert')]).toEqual(['PBT', []]);
  });

  test('counts that start from nothing are still counts', async () => {
    expect((await Rig.play(rounds('RBTP'), 61_000)).results()).toBe('BTP');
  });

  test('a round that could be of either kind has no result, and names the key', async () => {
    const rig = await Rig.play((ms) => totals(['65'], 10_000)(ms + 11_000), 11_000);
    expect([rig.results(), rig.values('alert')]).toEqual(['', [expect.stringContaining('"scoring"')]]);
  });
});

test('hands that are dealt while the timer runs, and cleared before the next round, are no tie', async () => {
  expect((await Rig.play(totals(['52 58 58 58 58 58 58 58 00'], 10_000), 21_000)).results()).toBe('B');
});

test('a stop as the next round starts waits for the tie of the last', async () => {
  const rig = await (await Rig.play(rounds('BBPT'), 80_250)).command('stop').until(82_000);
  expect(rig.reports().map(({ winner }) => winner)).toEqual([...'BBPT']);
});

test('counts that all leap at once, as after a lost connection, are still counts', async () => {
  const leaping: Script = (ms) => {
    const shown = rounds('BPBPBP')(ms);
    return { ...shown, blue: shown.blue + (ms > 62_000 ? 3 : 0) };
  };
  const rig = await Rig.play(Array(6).fill(leaping), 101_000, { frameMs: 400, settings: { patterns: '' } });
  expect([rig.values('table1.scoring'), rig.results()]).toEqual([[], 'BPBPB']);
});

test('a scoring that the footage belies is named, once', async () => {
  const rig = await Rig.play(totals(['65', '27', '83', '19'], 10_000), 81_000, { settings: { scoring: 'wins' } });
  expect(rig.values('alert')).toEqual([expect.stringMatching(/hand totals.*Set it to "points"/)]);
});

describe('a stop while hand totals show', () => {
  const hands = ['19', '19', '19', '52 58'];
  const stoppedAt = async (ms: number, last = hands) =>
    (await Rig.play(totals(last, 10_000), ms, { settings: { patterns: ALWAYS_BET } })).command('stop').until(ms + 4300);

  test.each([70_500, 71_500, 78_000])('at %i ms saves the bet with its result', async (ms) => {
    const rig = await stoppedAt(ms);
    expect(rig.stops()).toHaveLength(1);
    expect(rig.reports()[3]).toMatchObject({ placed: true, winner: 'B', result: 'incorrect' });
  });

  test('saves totals that were cleared before it', async () => {
    const rig = await stoppedAt(79_500, hands.with(3, '52 58 58 58 58 58 58 58 58 00'));
    expect(rig.reports()[3]).toMatchObject({ winner: 'B', blue: 5, red: 8 });
  });

  test('saves none while cards still come', async () => {
    const rig = await stoppedAt(70_500, hands.with(3, '52 52 72 72 78'));
    expect(rig.reports()[3]).toMatchObject({ placed: true, winner: null });
  });
});

describe('signs of the winner', () => {
  const lit =
    (winners: string[], fromMs = 17_000, toMs = 19_000): Script =>
    (ms) => {
      const sinceMs = (ms - fromMs + ROUND_MS) % ROUND_MS;
      return { ...timerOnly(ms), lit: sinceMs < toMs - fromMs ? winners[Math.floor((ms - fromMs) / ROUND_MS)] : '' };
    };
  const settingsWith = (winner: object = LAMPS) => ({ layout: { timer: box(0, 0), winner, buttons: BUTTONS } });
  const play = (script: Script, untilMs: number, winner?: object) =>
    Rig.play(script, untilMs, { settings: settingsWith(winner) });

  test('give a result as soon as they show, with no scores', async () => {
    expect((await play(lit(['B']), 17_300)).reports()).toMatchObject([{ winner: 'B', blue: null, red: null }]);
  });

  test.each([
    ['in the deal', lit([...'BTBPP'])],
    ['while the timer runs', lit([...'BTBPP'], 10_000, 20_000)],
    ['into the next round', lit([...'BTBPP'], 18_000, 32_000)],
    ['only as the next round starts', lit([...'BTBPP'], 20_100, 23_000)],
    ['while the timer is hidden', (ms) => ({ ...lit([...'BTBPP'])(ms), timer: timerOnly(ms).timer || null })],
  ])('that show %s count once, and are bet on', async (_, script) => {
    const rig = await play(script, 101_000);
    expect([rig.results(), rig.bets, rig.values('alert')]).toEqual(['BTBPP', [{ table: 1, side: 'blue' }], []]);
  });

  test("the next round's sign is not given to a round that was covered", async () => {
    const hidden: Script = (ms) => ({ ...lit([...'BBPB'])(ms), timer: timerOnly(ms).timer || null });
    const rig = await play(during(34_500, 57_000, { timer: null, lit: '' }, hidden), 79_000);
    expect(rig.reports().map(({ winner }) => winner)).toEqual(['B', null, 'B']);
  });

  test('one stray frame is no winner', async () => {
    expect((await play(during(16_000, 16_100, { lit: 'P' }, lit(['B'])), 21_000)).results()).toBe('B');
  });

  test('no sign is a tie only where a tie has none, and the table was watched throughout', async () => {
    const { tie: _, ...sides } = LAMPS;
    const winnerOf = async (script: Script, winner: object) => (await play(script, 21_000, winner)).reports()[0].winner;
    expect(await winnerOf(lit(['']), sides)).toBe('T');
    expect(await winnerOf(lit(['']), LAMPS)).toBeNull();
    expect(await winnerOf(during(16_500, 19_500, { timer: null }, lit([''])), sides)).toBeNull();
    expect(await winnerOf(lit(['BP']), sides)).toBeNull();
  });

  test('a side that is lit all along has not won', async () => {
    expect((await play((ms) => ({ ...timerOnly(ms), lit: 'P' }), 21_000)).reports()).toMatchObject([{ winner: null }]);
  });
});
