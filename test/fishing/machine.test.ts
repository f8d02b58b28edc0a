import { describe, expect, test } from 'vitest';
import { type Effect, type Observation, z } from '../../src/api/index.ts';
import { fire, type Trigger } from '../../src/kits/fishing/bot/machine.ts';
import { settingsKeys } from '../../src/kits/fishing/bot/settings.ts';
import { type FishingState, initialState, type Phase } from '../../src/kits/fishing/bot/state.ts';
import { step } from '../../src/kits/fishing/bot/step.ts';

const BOBBER = { x: 100, y: 100, width: 30, height: 40 };
const PHASES: Phase[] = ['searching', 'monitoring', 'cooldown'];
const settingsWith = (changes = {}) => ({
  ...z.object(settingsKeys).parse(changes),
  size: { width: 640, height: 360 },
});

/** Effects in a few words each. */
const words = (effects: Effect[]) =>
  effects.map((effect) => {
    if (effect.kind !== 'event') return effect.kind === 'stop' ? 'stop' : effect.label;
    return effect.name === 'phase' ? `${effect.data?.from}>${effect.value}` : effect.name;
  });

/** Feeds the real `step` with made-up sightings, 20 a second. */
class Rig {
  readonly settings;
  state: FishingState = initialState();
  effects: Effect[] = [];
  ms = 0;
  frameMs = 50;
  /** How much of the bobber's colours shows. */
  shown: number | undefined;

  constructor(changes = {}) {
    this.settings = settingsWith(changes);
  }

  send(observation: object) {
    const before = JSON.stringify(this.state);
    const { state, effects } = step(this.settings, this.state, { ms: this.ms, ...observation } as Observation);
    expect(JSON.stringify(this.state)).toBe(before);
    this.state = state;
    this.effects.push(...effects);
    return words(effects);
  }

  /** One frame for each depth. Null is no bobber. */
  see(depths: (number | null)[], motion: { count: number; centreY: number | null }[] = [], viewMoveY = 0) {
    return depths.flatMap((depth, at) => {
      this.ms += this.frameMs;
      const corner = { x: BOBBER.x, y: BOBBER.y + (depth ?? 0) };
      const detail = this.state.track
        ? {
            kind: 'follow',
            corner,
            viewMove: { x: 0, y: viewMoveY },
            shown: this.shown,
            motion: motion[at] ?? { count: 0, centreY: null },
          }
        : { kind: 'search', scale: 1, landmarks: [] };
      const bobber = { value: depth === null ? null : 'yes', region: { ...BOBBER, ...corner }, score: 0.9, detail };
      return this.send({ kind: 'frame', ageMs: 0, readings: { bobber } });
    });
  }

  hold(depth: number | null, ms: number) {
    return this.see(new Array(Math.round(ms / this.frameMs)).fill(depth));
  }

  monitoring() {
    while (this.state.phase !== 'monitoring') this.see([0]);
    return this;
  }

  /** Quiet for a second, and then these levels. */
  hear(levels: number[]) {
    for (let count = 0; count < 20; count++) this.send({ kind: 'audio', levels: new Array(8).fill(-55) });
    this.send({ kind: 'audio', levels });
    return this;
  }

  answerCast(status: string) {
    this.send({ kind: 'actionResult', id: this.state.cast?.id, status });
  }
}

describe('transitions', () => {
  const bite: Trigger = { name: 'bite', evidence: {} };
  const ROWS: [Trigger, Phase, string[]][] = [
    [{ name: 'acquired' }, 'searching', ['searching>monitoring']],
    [{ name: 'lost' }, 'monitoring', ['cast', 'monitoring>searching']],
    [bite, 'monitoring', ['bite', 'reel', 'monitoring>cooldown']],
    [{ name: 'tick' }, 'cooldown', ['cast', 'cooldown>searching']],
    ...PHASES.flatMap((from): [Trigger, Phase, string[]][] => [
      [{ name: 'forceCast' }, from, ['cast', `${from}>searching`]],
      [{ name: 'reset' }, from, [`${from}>searching`]],
    ]),
  ];
  const fired = (trigger: Trigger, phase: Phase) => {
    const turn = {
      settings: settingsWith(),
      state: { ...initialState(), phase, phaseSinceMs: 0, nowMs: 2000 },
      effects: [],
    };
    fire(turn, trigger);
    return [turn.state.phase, words(turn.effects)];
  };

  test.each(ROWS)('%j from %s gives %j', (trigger, from, effects) => {
    expect(fired(trigger, from)).toEqual([effects.at(-1)?.split('>')[1], effects]);
  });

  test.each(ROWS.slice(0, 4))('%j does nothing outside %s', (trigger, from) => {
    for (const other of PHASES.filter((phase) => phase !== from)) expect(fired(trigger, other)).toEqual([other, []]);
  });
});

describe('a session', () => {
  test('casts, lets the bobber land, reels on a bite and casts again after the cooldown', () => {
    const rig = new Rig({ cast: 'f', reel: { click: 'bobber', button: 'right' } });
    expect(rig.see([null])).toEqual(['cast', 'searching>searching']);
    expect(rig.see([-60, -45, -30, -15, 0, 8, -3, 0])).toEqual([]);
    expect(rig.hold(0, 5000)).toEqual(['searching>monitoring']);
    expect(rig.see([9])).toEqual(['bite', 'reel', 'monitoring>cooldown']);
    expect(rig.effects[0]).toMatchObject({ kind: 'key', key: 'f', holdMs: 80 });
    expect(rig.effects.slice(-3, -1)).toMatchObject([
      { value: 'yes', data: { deltaY: 9, velocity: 180, diffPrev: 0, diffCurr: 0 } },
      { kind: 'click', x: 115, y: 129, button: 'right' },
    ]);
    expect(rig.send({ kind: 'tick', ms: rig.ms + 1999 })).toEqual([]);
    expect(rig.send({ kind: 'tick', ms: rig.ms + 2000 })).toEqual(['cast', 'cooldown>searching']);
    expect(rig.state.metrics).toMatchObject({ casts: 2, bites: 1, losses: 0 });
  });

  test('does not cast over a line that is already out', () => {
    expect(new Rig().hold(0, 1000)).toEqual(['searching>monitoring']);
  });

  test('recasts when the bobber has been gone for lostMs, and not for a blink', () => {
    const rig = new Rig().monitoring();
    expect([...rig.hold(null, 900), ...rig.hold(0, 1000)]).toEqual([]);
    expect(rig.hold(null, 1050)).toEqual(['cast', 'monitoring>searching']);
    expect(rig.state.metrics.losses).toBe(1);
  });

  test('recasts after the longest wait, and does not take the old bobber leaving for a loss', () => {
    const rig = new Rig({ maxWaitSeconds: 3 }).monitoring();
    expect(rig.hold(0, 3150)).toEqual(['cast', 'monitoring>searching']);
    expect(rig.hold(null, 3000)).toEqual([]);
  });

  test.each([
    ['done', 1],
    ['blocked', 1],
    ['watched', 0],
  ])('fruitless casts that were %s give %i stop', (status, stops) => {
    const rig = new Rig({ searchSeconds: 1, maxFailedCasts: 3 });
    rig.see([null]);
    for (let cast = 0; cast < 3; cast++) {
      rig.answerCast(status);
      rig.hold(null, 1000);
    }
    expect(rig.state.metrics).toMatchObject({ notFound: 3, casts: 4 - stops });
    expect(words(rig.effects).filter((word) => word === 'stop')).toHaveLength(stops);
  });

  test('does not blame the picture of the bobber for casts that were refused', () => {
    const rig = new Rig({ searchSeconds: 1 });
    rig.see([null]);
    for (let cast = 0; cast < 3; cast++) {
      rig.answerCast('blocked');
      rig.hold(null, 1000);
    }
    expect(words(rig.effects)).not.toContain('alert');
  });

  test.each([
    ['done', { bites: 1 }],
    ['blocked', { bites: 0, refusedReels: 1 }],
    ['expired', { bites: 0, refusedReels: 1 }],
  ])('a bite whose reel is %s counts as %o', (status, metrics) => {
    const rig = new Rig().monitoring();
    rig.hold(0, 1000);
    expect(rig.see([5, 12, 20, 25])).toContain('reel');
    rig.send({ kind: 'actionResult', id: rig.effects.find(({ label }) => label === 'reel').id, status });
    expect(rig.state.metrics).toMatchObject(metrics);
  });

  test('casts, counts and blames nothing while it is paused, and then starts over', () => {
    const rig = new Rig({ searchSeconds: 1 });
    const order = (name: string) => rig.send({ kind: 'command', command: { name } });
    rig.see([null]);
    order('pause');
    const { metrics } = rig.state;
    expect([rig.hold(null, 10_000), order('cast'), rig.state.metrics]).toEqual([[], ['refused'], metrics]);
    order('resume');
    expect([rig.see([null]), rig.state.metrics]).toEqual([['cast', 'searching>searching'], { ...metrics, casts: 2 }]);
  });

  test('obeys its operator', () => {
    const rig = new Rig().monitoring();
    const order = (name: string) => rig.send({ kind: 'command', command: { name } });
    expect(['cast', 'reset', 'dance', 'stop'].map(order)).toEqual([
      ['cast', 'monitoring>searching'],
      ['searching>searching'],
      ['refused'],
      ['stop'],
    ]);
  });

  test('sends nothing while the page is away, and then starts over', () => {
    const rig = new Rig().monitoring();
    rig.send({ kind: 'page', event: 'reloaded' });
    rig.ms += 100_000;
    expect([...rig.send({ kind: 'tick' }), ...rig.send({ kind: 'page', event: 'ready' })]).toEqual([]);
    expect(rig.see([null])).toContain('cast');
  });

  test('warns once of a frame rate that is too low for the window', () => {
    const rig = new Rig().monitoring();
    rig.frameMs = 100;
    expect(rig.hold(0, 3000)).toEqual([]);
    rig.frameMs = 200;
    expect(rig.hold(0, 9000)).toEqual(['warning']);
  });
});

describe('bites', () => {
  const bites = (rig: Rig, ...look: Parameters<Rig['see']>) => rig.see(...look).includes('bite');
  const times = (count: number, depth: (at: number) => number) => Array.from({ length: count }, (_, at) => depth(at));

  test.each([
    ['a drop from rest', [4, 8], true],
    ['a bobber that is going under as it vanishes', [4, null], true],
    ['a nibble', [2, 3, 2, 0], false],
    ['a hop and its return', [-7, -7, 0, 0], false],
    ['a slow drift', times(100, (at) => at * 0.4), false],
    ['a swell that builds to 7 px', times(400, (at) => Math.min(7, 3 + at / 30) * Math.sin(at / 6)), false],
    ['a bobber that is taken away', [null, null], false],
    ['a new cast that falls through the same place', [...new Array(10).fill(null), -10, 0, 10, 20, 20], false],
  ])('judges %s', (_, depths, expected) => {
    expect(bites(new Rig().monitoring(), depths)).toBe(expected);
  });

  test.each([17, 33, 100, 200])('a plunge of 10 px in 150 ms is one at %i ms a frame', (frameMs) => {
    const rig = Object.assign(new Rig(), { frameMs }).monitoring();
    expect(
      bites(
        rig,
        times(Math.ceil(150 / frameMs), (at) => Math.min(10, ((at + 1) * frameMs) / 15)),
      ),
    ).toBe(true);
  });

  test('a plunge that a stall spreads over two late frames is one', () => {
    const rig = Object.assign(new Rig().monitoring(), { frameMs: 340 });
    expect(bites(rig, [4, 8.5])).toBe(true);
  });

  test('sound does not help while the view shakes', () => {
    const rig = new Rig().monitoring().hear(new Array(8).fill(-25));
    expect(bites(rig, [9], [], 5)).toBe(false);
  });

  test('a fall with the view is none, and a fall beyond it is one', () => {
    expect(bites(new Rig().monitoring(), [9], [], 9)).toBe(false);
    expect(bites(new Rig().monitoring(), [18], [], 9)).toBe(true);
  });

  test.each([
    [{ minFallPixels: 12 }, [9], false],
    [{ minFallPixels: 2 }, [3], true],
    [{ minVelocityPxPerSec: 200 }, [9], false],
    [{ visualStandaloneFactor: 2 }, [9], false],
    [{ smoothingFrameCount: 1 }, [2, 4, 6], false],
    [{ vanishingIsBite: true }, [null], true],
  ])('%j changes what %j is to %j', (changes, depths, expected) => {
    expect(bites(new Rig(changes).monitoring(), depths)).toBe(expected);
    expect(bites(new Rig().monitoring(), depths)).toBe(!expected);
  });

  test('no second bite comes within the silence', () => {
    const rig = new Rig({ cooldownSeconds: 0, postTriggerSilenceMs: 3000 }).monitoring();
    expect([bites(rig, [9]), bites(rig.monitoring(), [9, 0])]).toEqual([true, false]);
    rig.hold(0, 3000);
    expect(bites(rig, [9])).toBe(true);
  });

  const SPLASH = new Array(8).fill(-25);
  const BIRD = [-55, -55, -55, -55, -55, -20, -55, -55];
  test.each([
    ['a splash', {}, SPLASH, [3.8], true],
    ['a bird', {}, BIRD, [3.8], false],
    ['a bird, in a band set to it', { audioBandLowHz: 2000, audioBandHighHz: 4000 }, BIRD, [3.8], true],
    ['a splash, with sound off', { audioEnabled: false }, SPLASH, [3.8], false],
    ['a splash that is over', {}, SPLASH, [0, 0, 0, 0, 0, 0, 0, 3.8], false],
    ['a splash alone, at any weight', { scoreWeights: { audio: 10 } }, SPLASH, [0, 1, 0], false],
  ])('a faint dip after %s', (_, changes, levels, depths, expected) => {
    const rig = new Rig(changes).monitoring().hear(levels);
    expect([bites(rig, depths), rig.state.metrics.bitesBySound]).toEqual([expected, Number(expected)]);
  });

  describe('by the motion rule', () => {
    const rig = () => new Rig({ biteRule: 'motion' }).monitoring();
    const moving = (...centres: number[]) => centres.map((centreY) => ({ count: 20, centreY }));

    test('changed pixels that fall are a bite, wherever the bobber is', () => {
      expect(bites(rig(), [0, 0], moving(30, 40))).toBe(true);
      expect(bites(rig(), [0, 0], moving(40, 30))).toBe(false);
    });

    test('it needs motion in both frames, within the window, and a fall below the mean', () => {
      expect(bites(rig(), [0, 9], [{ count: 7, centreY: 30 }, ...moving(40)])).toBe(false);
      expect(bites(Object.assign(rig(), { frameMs: 350 }), [0, 0], moving(30, 60))).toBe(false);
      expect(bites(rig(), [0, 0, 0, 0], moving(60, 60, 30, 40))).toBe(false);
    });

    test('six still frames lose the bobber', () => {
      const still = rig();
      expect([still.hold(0, 250), still.see([0])]).toEqual([[], ['cast', 'monitoring>searching']]);
    });
  });
});

describe("a game's own motion", () => {
  /** A bobber that is only moved, and never goes under, on a swell of `swellPx` each way. */
  function afloat(swellPx: number, changes = {}) {
    const rig = Object.assign(new Rig({ cooldownSeconds: 1.5, ...changes }), { shown: 0.99 });
    const wave = () => swellPx * Math.sin((rig.ms + rig.frameMs) / 250);
    const ride = (depth: number, ms: number) =>
      Array.from({ length: ms / rig.frameMs }, () => rig.see([wave() + depth]))
        .flat()
        .filter((word) => word === 'bite' || word === 'nibble');
    const dip = (depth: number, ms: number) => [...ride(depth, ms), ...ride(0, 4000)].includes('bite');
    return { rig, ride, dip };
  }

  test.each([
    [4, 12, 32],
    [8, 20, 60],
    [3, 8, 24],
  ])(
    'on a swell of %i px, a nibble of %i is left and a bite of %i reeled, whichever comes first',
    (swell, nibble, bite) => {
      for (const waitMs of [2500, 2900, 3300, 3700]) {
        const { ride, dip } = afloat(swell);
        expect(ride(0, waitMs)).not.toContain('bite');
        expect([dip(nibble, 400), dip(bite, 1000), dip(nibble, 400), dip(bite, 1000)]).toEqual([
          false,
          true,
          false,
          true,
        ]);
      }
    },
  );

  test('in still water, one bite teaches it what a nibble is', () => {
    const { ride, dip } = afloat(0);
    ride(0, 3000);
    expect([dip(32, 1000), dip(12, 400), dip(12, 2500), dip(32, 300)]).toEqual([true, false, false, true]);
  });

  test('a shallow dip that stays down is a bite', () => {
    const { ride } = afloat(4);
    ride(0, 3000);
    expect([ride(16, 500), ride(16, 500)]).toEqual([[], ['bite']]);
  });

  test('brief, shallow bites are taken for nibbles only until a cast has been wasted', () => {
    const { ride, dip } = afloat(4, { maxWaitSeconds: 8 });
    ride(0, 3000);
    expect([dip(18, 400), ride(0, 4000).length, dip(20, 400)]).toEqual([false, 0, true]);
  });

  test('the beats of music do not help a faint dip, and a splash above them does', () => {
    const dipsAfter = (decibels: number) => {
      const rig = new Rig().monitoring();
      for (const level of [-35, -35, -35, -35, decibels]) {
        rig.hold(0, 500);
        rig.hear(new Array(8).fill(level));
      }
      return rig.see([3.8]).includes('bite');
    };
    expect([dipsAfter(-35), dipsAfter(-20)]).toEqual([false, true]);
  });
});

test('a game that needs no cast gets none', () => {
  const rig = new Rig({ cast: null, searchSeconds: 1 });
  rig.hold(null, 1500);
  rig.monitoring().see([9]);
  rig.hold(0, 3000);
  expect(rig.effects.flatMap((effect) => effect.label ?? [])).toEqual(['reel']);
});

test('two casts with no bobber give one alert, even when only watching', () => {
  const rig = new Rig({ searchSeconds: 1 });
  rig.hold(null, 6000);
  expect(rig.effects.filter(({ name }) => name === 'alert').map(({ value }) => value)).toEqual([
    expect.stringMatching(/2 casts in a row: the best likeness scored 0.9.*cut bobber.png again/),
  ]);
});
