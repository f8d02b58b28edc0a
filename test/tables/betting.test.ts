import { describe, expect, test } from 'vitest';
import {
  BUTTONS,
  CHIP,
  CLOSES_MS,
  DUE_MS,
  during,
  paint,
  plain,
  Rig,
  type RigOptions,
  rounds,
  type Script,
} from './rig.ts';

const BBPP = rounds('BBPP');
const ROUND_END_MS = 79_000;
const play = (options?: RigOptions, script = BBPP) => Rig.play(script, ROUND_END_MS, options);
const first = (name: string, fate: ReturnType<NonNullable<RigOptions['fate']>>): RigOptions => ({
  fate: (button, nth) => (button === name && nth === 1 ? fate : undefined),
});
/** The moment at which the choice lands when nothing is in its way. */
const CHOSEN_MS = (await (await Rig.start(BBPP)).untilClick('blue')).landed[0].ms;

describe('a bet', () => {
  test('is one choice and one confirm, and is reported with its round', async () => {
    const rig = await play();
    expect(rig.buttons()).toEqual(['blue', 'confirm']);
    expect(rig.reports()[3]).toMatchObject({
      pattern: 'BBP-P',
      decision: 'blue',
      result: 'correct',
      placed: true,
      notPlacedReason: null,
    });
  });

  test.each([
    ['BBPB', 'incorrect'],
    ['BBPT', 'tie'],
  ])('in %s is %s', async (results, result) => {
    expect((await Rig.play(rounds(results), 80_700)).reports()[3]).toMatchObject({ result });
  });

  test('is marked as not placed in a run that only watches', async () => {
    const rig = await play({ fate: () => 'watched' });
    expect(rig.clicks()).toHaveLength(1);
    expect(rig.reports()[3]).toMatchObject({
      decision: 'blue',
      result: 'correct',
      placed: false,
      notPlacedReason: 'watch only',
    });
    expect(rig.bot.status?.(rig.state).at(-1)).toContain('0 bets, 1 only watched');
  });

  test('is decided but not made on a table with no buttons', async () => {
    const { blue, red, confirm: timer } = BUTTONS;
    const rig = await play({ settings: { layout: { timer, blue, red } } });
    expect(rig.reports()[3]).toMatchObject({ decision: 'blue', notPlacedReason: 'the profile has no buttons' });
  });

  test('takes the chip before the side, and again after a lost chip', async () => {
    const settings = { tables: [{ x: 0, y: 0, buttons: { chip: CHIP } }] };
    expect((await play({ settings })).buttons()).toEqual(['chip', 'blue', 'confirm']);
    expect((await play({ settings, ...first('blue', 'lost') })).buttons()).toEqual(['chip', 'chip', 'blue', 'confirm']);
  });
});

describe('the timer', () => {
  test.each([0, 250, 550])('no click may land at 6 or less, however late a frame of age %i ms comes', async (age) => {
    let bets = 0;
    for (let seenMs = CLOSES_MS - 2600; seenMs < CLOSES_MS + 500; seenMs += 310) {
      const rig = await (await Rig.start(BBPP, { ageMs: () => age })).until(DUE_MS - 1000);
      await rig.blindUntil(seenMs).until(ROUND_END_MS);
      for (const { label, expiresMs } of rig.clicks())
        if (!label.endsWith('cancel')) expect(expiresMs).toBeLessThan(CLOSES_MS);
      bets += rig.bets.length;
    }
    expect(bets).toBeLessThan(6);
  });

  test('is rechecked before the confirm, and the choice is cancelled if it has run down', async () => {
    const rig = await (await Rig.start(BBPP)).untilClick('blue');
    await rig.blindUntil(CLOSES_MS).until(ROUND_END_MS);
    expect(rig.buttons()).toEqual(['blue', 'cancel']);
    expect(rig.reports()[3]).toMatchObject({
      placed: false,
      notPlacedReason: 'the timer ran down or could not be read',
    });
  });

  test('is waited out when briefly unread', async () => {
    const rig = await play({}, during(CHOSEN_MS, CHOSEN_MS + 1000, { timer: null }, BBPP));
    expect(rig.buttons()).toEqual(['blue', 'confirm']);
    expect(rig.landed[1].ms).toBeGreaterThan(CHOSEN_MS + 1000);
  });

  test('cancels the choice when unread for long, and the bet is tried again', async () => {
    const rig = await play({}, during(CHOSEN_MS, CHOSEN_MS + 3000, { timer: null }, BBPP));
    expect(rig.buttons()).toEqual(['blue', 'cancel', 'blue', 'confirm']);
  });

  test('on a picture that froze is not trusted past the true deadline', async () => {
    const frozen: Script = (ms) => BBPP(Math.min(ms, CLOSES_MS - 1900));
    const rig = await (await Rig.start(frozen)).until(DUE_MS + 300);
    await rig.blindUntil(CLOSES_MS - 200).until(ROUND_END_MS);
    expect(rig.clicks()).toEqual([]);
  });

  test('misread as high in one frame makes no click', async () => {
    const hidden = during(DUE_MS + 300, CLOSES_MS + 1000, { timer: null }, BBPP);
    const rig = await play({ frameMs: 200 }, during(CLOSES_MS + 400, CLOSES_MS + 401, { timer: 14 }, hidden));
    expect(rig.clicks()).toEqual([]);
  });

  test('on stale frames makes no bet', async () => {
    const rig = await play({ ageMs: (ms) => Math.max(0, Math.min(700, (ms - 50_000) / 2)) });
    expect(rig.clicks()).toEqual([]);
    expect(rig.reports()[3]).toMatchObject({ decision: 'blue', notPlacedReason: 'the picture was stale' });
  });
});

describe('clicks that go wrong', () => {
  test.each(['lost', 'failed', 'expired', 'blocked'] as const)(
    'a first choice that is %s is made again',
    async (fate) => {
      expect((await play(first('blue', fate))).buttons()).toEqual(['blue', 'confirm']);
    },
  );

  test('a lost first choice is made again in a 10 s round', async () => {
    expect((await Rig.play(rounds('BBP', { seconds: 10 }), 55_000, first('blue', 'lost'))).bets).toHaveLength(1);
  });

  test('a choice that never shows its button gets three tries and no confirm', async () => {
    const rig = await play({ fate: () => 'lost' });
    expect(rig.clicks().map(({ label }) => label)).toEqual(Array(3).fill('table1 choose'));
    expect(rig.reports()[3].notPlacedReason).toBe('the confirm button did not appear');
  });

  test.each(['lost', 'failed'] as const)(
    'a confirm that is %s is not repeated, and its choice is cancelled',
    async (fate) => {
      const rig = await play(first('confirm', fate));
      expect(rig.buttons()).toEqual(['blue', 'cancel']);
      expect(rig.reports()[3]).toMatchObject({ placed: false, notPlacedReason: 'the confirm button stayed' });
      expect(rig.values('alert')).toHaveLength(1);
    },
  );

  test.each(['expired', 'blocked'] as const)('a confirm that never left, being %s, is sent again', async (fate) => {
    const rig = await play(first('confirm', fate));
    expect(rig.buttons()).toEqual(['blue', 'confirm']);
    expect(rig.state.betCount).toBe(1);
  });

  test('a confirm that is never answered is judged by its button', async () => {
    const rig = await play(first('confirm', 'silent'));
    expect(rig.buttons()).toEqual(['blue', 'confirm']);
    expect(rig.reports()[3].placed).toBe(true);
  });

  test('a canvas that stays covered gives one alert, and its reason', async () => {
    const rig = await play({ fate: () => 'blocked' });
    expect(rig.values('alert')).toHaveLength(1);
    expect(rig.reports()[3].notPlacedReason).toBe('the canvas was covered or had moved');
  });

  test('a choice that cannot be cancelled is given up after three tries', async () => {
    const rig = await play({ fate: (button) => (button === 'blue' ? 'done' : 'lost') });
    expect(rig.clicks().filter(({ label }) => label.endsWith('cancel'))).toHaveLength(3);
    expect(rig.values('alert')).toContain('Table 1: a choice could not be cancelled');
  });
});

describe('the confirm button', () => {
  const video = (ms: number) => (x: number, y: number) =>
    70 + 30 * Math.sin(ms / 500 + x / 6) + 20 * Math.sin(ms / 310 + y / 3);
  const LOOKS: Record<string, NonNullable<RigOptions['look']>> = {
    'comes late': (_, openMs) => plain((openMs ?? 0) > 800 ? 200 : 40),
    'comes later than it is waited for': (_, openMs) => plain((openMs ?? 0) > 1700 ? 200 : 40),
    'fades in': (_, openMs) => plain(40 + 160 * Math.min(1, (openMs ?? 0) / 1200)),
    pulses: (ms, openMs) => plain(openMs === null ? 40 : 160 + 50 * Math.sin(ms / 130)),
    'is always there but dim': (_, openMs) => plain(openMs === null ? 170 : 200),
    'is dim, and lit a little while bets are open': (ms, openMs) =>
      plain(openMs !== null ? 200 : BBPP(ms).timer ? 120 : 60),
    'sits on moving video': (ms, openMs) => (openMs === null ? paint(video(ms)) : plain(200)),
    'fades in on moving video': (ms, openMs) => {
      const share = Math.min(1, (openMs ?? 0) / 600);
      return paint((x, y) => 200 * share + video(ms)(x, y) * (1 - share));
    },
    'sits on video that speeds up': (ms, openMs) => {
      const shade =
        40 +
        (ms % 8000 < 4000 ? ms % 4000 : 4000 - (ms % 4000)) / 300 +
        Math.max(0, Math.min(3000, ms - DUE_MS - 1000)) / 40;
      return plain(openMs === null ? shade : 240);
    },
    'is translucent on moving video': (ms, openMs) =>
      paint((x, y) => (openMs === null ? video(ms)(x, y) : 110 + video(ms)(x, y) / 2)),
  };

  describe.each(Object.entries(LOOKS))('that %s', (_, look) => {
    test('is confirmed once and seen to go', async () => {
      const rig = await play({ look });
      expect(rig.bets).toHaveLength(1);
      expect(rig.landed.filter(({ blind }) => blind)).toEqual([]);
      expect(rig.reports()[3].placed).toBe(true);
    });

    test('is seen to stay when the confirm is lost', async () => {
      const rig = await play({ look, ...first('confirm', 'lost') });
      expect(rig.reports()[3]).toMatchObject({ placed: false, notPlacedReason: 'the confirm button stayed' });
    });

    test('is not imagined when every choice is lost', async () => {
      const rig = await play({ look, fate: (button) => (button === 'blue' ? 'lost' : undefined) });
      expect(rig.landed).toEqual([]);
    });
  });

  test('shown falsely in one frame, at any moment, is not clicked', async () => {
    for (let falseMs = DUE_MS; falseMs < DUE_MS + 3000; falseMs += 200) {
      const look = (ms: number) => plain(ms >= falseMs && ms < falseMs + 200 ? 200 : 40);
      const rig = await Rig.play(BBPP, CLOSES_MS, {
        look,
        frameMs: 200,
        fate: (button) => (button === 'blue' ? 'lost' : undefined),
      });
      expect(rig.landed).toEqual([]);
    }
  });

  test("of someone else's choice is not confirmed", async () => {
    const rig = await (await Rig.start(BBPP, { fate: (button) => (button === 'blue' ? 'lost' : undefined) })).until(
      DUE_MS + 100,
    );
    rig.choices[0] = { side: 'red', ms: rig.ms };
    expect((await rig.until(ROUND_END_MS)).bets).toEqual([]);
  });

  test('that gives way to another is not saved as having stayed', async () => {
    const [tick, rebet] = [4, 7].map((period) => paint((x, y) => ((x + y) % period < 2 ? 250 : 170)));
    const rig = await Rig.start(BBPP, {
      look: (_, openMs) => (rig.bets.length > 0 ? rebet : openMs === null ? plain(40) : tick),
    });
    expect((await rig.until(ROUND_END_MS)).reports()[3]).toMatchObject({ placed: false, maybePlaced: true });
  });

  test('must match its template, if there is one', async () => {
    const template = paint((x, y) => ((x >> 2) % 2 === (y >> 2) % 2 ? 240 : 120));
    const other = paint((x) => 100 + 7 * x);
    const options = (shown: typeof template): RigOptions => ({
      settings: { confirmTemplate: 'tick.png' },
      template,
      look: (_, openMs) => (openMs === null ? plain(40) : shown),
    });
    expect((await play(options(template))).buttons()).toEqual(['blue', 'confirm']);
    expect((await play(options(other))).bets).toEqual([]);
  });
});

describe('several tables', () => {
  test('the earliest deadline gets the mouse first', async () => {
    const rig = await Rig.start([0, 2000, 1000].map((fromMs) => rounds('BBP', { fromMs })));
    await rig.command('pause').until(DUE_MS + 1000);
    await rig.command('resume').until(CLOSES_MS);
    expect(rig.bets.map(({ table }) => table)).toEqual([2, 3, 1]);
  });

  test.each([9, 10, 15])('all six, due at once in %i s rounds, take the mouse in turn and in time', async (seconds) => {
    const rig = await Rig.play(Array(6).fill(rounds('BBP', { seconds })), 3.5 * (seconds + 5) * 1000);
    const inTurn = [1, 2, 3, 4, 5, 6].flatMap((table) => [`${table} blue`, `${table} confirm`]);
    expect(rig.landed.map(({ table, button }) => `${table} ${button}`)).toEqual(inTurn);
    expect(Math.min(...rig.landed.map(({ timer }) => timer ?? 0))).toBeGreaterThan(6);
  });
});

describe('a table as other sites have it', () => {
  const layoutWith = (...keys: string[]) => {
    const box = (x: number) => ({ x, y: 0, width: 20, height: 12 });
    const buttons = Object.fromEntries(keys.map((key) => [key, key === 'chip' ? CHIP : BUTTONS[key]]));
    return { layout: { timer: box(0), blue: box(30), red: box(60), buttons } };
  };
  const [word, wordAndStake] = [10, 20].map((end) => paint((x, y) => (x < end && (x + y) % 5 < 2 ? 240 : 60)));
  const oneClick = { settings: layoutWith('blue', 'red'), sideLook: (staked) => (staked ? wordAndStake : word) };

  test('one click places the bet, after the chip if there is one', async () => {
    const rig = await play(oneClick);
    expect([rig.buttons(), rig.reports()[3].placed]).toEqual([['blue'], true]);
    expect((await play({ ...oneClick, settings: layoutWith('blue', 'red', 'chip') })).buttons()).toEqual([
      'chip',
      'blue',
    ]);
  });

  test('one click that shows no stake is never repeated, and is saved as in doubt', async () => {
    const rig = await play({ ...oneClick, ...first('blue', 'lost') });
    expect([rig.clicks().length, rig.state.betCount]).toEqual([1, 1]);
    expect(rig.reports()[3]).toMatchObject({ placed: false, maybePlaced: true });
  });

  test.each([
    ['blocked', ['blue'], 'placed'],
    ['watched', [], 'watched'],
  ] as const)('one click that is %s counts once', async (fate, buttons, status) => {
    const rig = await play({ ...oneClick, ...first('blue', fate) });
    expect([rig.buttons(), rig.values('table1.bet'), rig.state.betCount]).toEqual([buttons, [status], 1]);
  });

  test('with no cancel, a choice that cannot be confirmed is left to lapse', async () => {
    const rig = await (await Rig.start(BBPP, { settings: layoutWith('blue', 'red', 'confirm') })).untilClick('blue');
    await rig.blindUntil(CLOSES_MS).until(ROUND_END_MS);
    expect([rig.buttons(), rig.state.tables[0].choice]).toEqual([['blue'], null]);
  });

  test.each([
    [2, 1],
    [undefined, 0],
  ])('with betsCloseAt %s, a round joined at 6 gets %i bet', async (betsCloseAt, bets) => {
    const rig = await (await Rig.start(BBPP, { settings: { betsCloseAt } })).until(DUE_MS + 300);
    await rig.blindUntil(CLOSES_MS).until(ROUND_END_MS);
    expect(rig.bets).toHaveLength(bets);
  });
});
