import { describe, expect, it } from 'vitest';
import { cropImage } from '../../src/core/image.ts';
import { Random } from '../../src/core/random.ts';
import { editProfile } from '../../src/profile/edit.ts';
import { writePng } from '../../src/vision/image-file.ts';
import { bot, scratch } from '../support/cli.ts';
import { type Box, paint, playToy, profileWith, scriptWith } from '../support/toy-game.ts';

const more = "interrupts: { white: (game) => game.click('blue') },";
const POP_UP: Box[] = [
  { colour: 'white', x: 80, y: 50, width: 100, height: 100 },
  { colour: 'blue', x: 120, y: 90 },
];

const BACKDROP: Box = { colour: 'green', x: 0, y: 0, width: 320, height: 180 };

/** Red leads to green, unless `isStuck`. The pop-up takes every click while it is up. */
function gameWith({ popUpMs = Number.POSITIVE_INFINITY, closes = true, isStuck = false }) {
  const game = { landed: [] as string[], isUp: false, hasCome: false };
  return Object.assign(game, {
    show(ms: number): Box[] {
      if (ms >= popUpMs && !game.hasCome) Object.assign(game, { isUp: true, hasCome: true });
      const isPast = game.landed.length > 0 && !isStuck;
      return [isPast ? { colour: 'green', x: 250 } : { colour: 'red' }, ...(game.isUp ? POP_UP : [])];
    },
    act({ x }) {
      if (game.isUp) game.isUp = !(closes && x === 130);
      else game.landed.push(x < 100 ? 'red' : 'green');
    },
  });
}

const errand = () => scriptWith("await game.click('red'); await game.click('green', { timeoutMs: 4000 });", { more });

describe('an interrupt', { timeout: 60_000 }, () => {
  it.each([0, 200, 300, 500, 600])('that comes at %i ms is handled, and the script goes on', async (popUpMs) => {
    const game = gameWith({ popUpMs });
    const { stop, events } = await playToy(errand(), game);
    expect([game.landed, events, stop.reason]).toEqual([
      ['red', 'green'],
      [['interrupt', 'white']],
      'the script finished',
    ]);
  });

  it('never has a purchase made twice, and has each one that it took made again or reported', async () => {
    const random = new Random(26);
    const page = { bought: 0, taken: [] as number[], upFromMs: 1500 };
    const game = {
      aimMs: 60,
      answerMs: 90,
      endMs: 3_600_000,
      // Buying changes nothing on screen.
      show: (ms: number): Box[] => (ms >= page.upFromMs ? [BACKDROP, ...POP_UP] : [{ colour: 'red' }]),
      act({ x, id }, ms: number) {
        if (x === 130) page.upFromMs = ms + random.integer(300, 1200);
        else if (ms >= page.upFromMs) page.taken.push(id);
        else if (page.bought++ % 3 === 0) page.upFromMs = ms + random.pick([0, 20, 150, 400, 900]);
      },
    };
    const script = scriptWith(
      "for (let at = 0; at < 150; at++) { await game.click('red'); if (at % 50 === 0) await game.sleep(3000); }",
      { more },
    );
    const [reported, ids] = [new Set<number>(), [0]];
    const onStep = ({ effects }) => {
      for (const { id, label, name } of effects) {
        if (label?.startsWith('red')) ids.push(id);
        if (name === 'alert') reported.add(ids.at(-1));
      }
    };
    const { actions, stop } = await playToy(script, game, { observers: [{ onStep }] });
    const repeated = actions.filter(({ label }) => label.includes('again')).map(({ id }) => ids[ids.indexOf(id) - 1]);
    expect(stop.reason).toBe('the script finished');
    expect(repeated.filter((id) => !page.taken.includes(id))).toEqual([]);
    expect(page.taken.filter((id) => !repeated.includes(id) && !reported.has(id))).toEqual([]);
    expect(page.bought + page.taken.length - repeated.length).toBe(150);
    expect(repeated.length).toBeGreaterThan(2);
  });

  it.each([
    ['took it', -10, 2],
    ['came just after it', 10, 1],
  ])('that %s leaves a press whose target goes away made once', async (_, afterMs, presses) => {
    const page = { landed: 0, upFromMs: Number.POSITIVE_INFINITY, hasCome: false };
    const script = scriptWith("await game.click('red', { goesAway: true }); await game.waitFor('green');", { more });
    const { actions, events, stop } = await playToy(script, {
      aimMs: 60,
      answerMs: 90,
      show: (ms) => [
        page.landed ? { colour: 'green', x: 250 } : { colour: 'red' },
        ...(ms >= page.upFromMs ? POP_UP : []),
      ],
      act({ x }, ms) {
        if (!page.hasCome) Object.assign(page, { upFromMs: ms + afterMs, hasCome: true });
        if (x === 130) page.upFromMs = Number.POSITIVE_INFINITY;
        else if (ms < page.upFromMs) page.landed++;
      },
    });
    expect([page.landed, events, stop.reason]).toEqual([1, [['interrupt', 'white']], 'the script finished']);
    expect(actions.filter(({ label }) => label.startsWith('red'))).toHaveLength(presses);
  });

  it('that thanks for a click a moment later has it neither sent again nor doubted', async () => {
    const page = { bought: 0, upFromMs: Number.POSITIVE_INFINITY };
    const { events } = await playToy(scriptWith("await game.click('red'); await game.sleep(6000);", { more }), {
      show: (ms) => [{ colour: 'red' }, ...(ms >= page.upFromMs ? POP_UP : [])],
      act({ x }, ms) {
        page.upFromMs = x === 130 ? Number.POSITIVE_INFINITY : ms + 400;
        page.bought += Number(x !== 130);
      },
    });
    expect([page.bought, events]).toEqual([1, [['interrupt', 'white']]]);
  });

  it('is needed for a click to be sent again', async () => {
    const game = gameWith({ isStuck: true });
    expect([(await playToy(errand(), game)).stop.failed, game.landed]).toEqual([true, ['red']]);
  });

  it('that never clears ends the run with that reason', async () => {
    const { stop, actions } = await playToy(errand(), gameWith({ popUpMs: 0, closes: false }));
    expect(actions).toHaveLength(5);
    expect(stop).toMatchObject({ failed: true, reason: expect.stringContaining('the interrupt white never cleared') });
  });
});

describe("a profile's pop-ups", { timeout: 60_000 }, () => {
  const settings = { popUps: [{ picture: 'offer.png', click: { x: 130, y: 100 } }] };
  const COUNTER = `export default { create: () => ({ fields: {}, init: () => 0, watch: () => [{ x: 0, y: 0, width: 8, height: 8 }],
    step: (frames, input) => {
      if (input.kind === 'actionResult' || input.slow || Object.keys(input.readings ?? {}).length) throw new Error('It heard of the pop-up.');
      return { state: frames + 1, effects: [] };
    } }) };`;
  const withPicture = async (profile: string) => {
    await writePng(`${profile}/offer.png`, cropImage(paint(POP_UP), { x: 110, y: 80, width: 40, height: 40 }));
    return profile;
  };

  it('are dismissed for a bot that knows nothing of them, and the run verifies', async () => {
    const [profile, record, game] = [
      await withPicture(profileWith(COUNTER, settings)),
      `${scratch()}/run`,
      gameWith({ popUpMs: 3000 }),
    ];
    const { actions } = await playToy(profile, { ...game, endMs: 12_000 }, { record });
    expect([actions.length, game.isUp]).toEqual([1, false]);
    expect(await bot(['replay', record, '--profile', profile, '--verify'])).toMatchObject({ code: 0 });
  });

  it('that a reload brings are dismissed from then on, and the run verifies', async () => {
    const profile = await withPicture(profileWith(COUNTER.replace('{ create', '{ reloadable: true, create')));
    const [record, game] = [`${scratch()}/run`, gameWith({ popUpMs: 0 })];
    const addPopUps = ({ kind }) =>
      kind === 'tick' && editProfile(`${profile}/profile.json`, [{ keys: ['popUps'], value: settings.popUps }]);
    const signals = [
      { kind: 'tick', ms: 1000 },
      { kind: 'command', ms: 2000, command: { name: 'reload' } },
    ];
    const { actions } = await playToy(
      profile,
      { ...game, signals, endMs: 9000 },
      { record, observers: [{ onInput: addPopUps }] },
    );
    expect([actions.length, actions[0].ms > 2000, game.isUp]).toEqual([1, true, false]);
    expect(await bot(['replay', record, '--profile', profile, '--verify'])).toMatchObject({ code: 0 });
  });

  it('end the run if one never clears', async () => {
    const { stop } = await playToy(
      await withPicture(profileWith(COUNTER, settings)),
      gameWith({ popUpMs: 0, closes: false }),
    );
    expect(stop).toMatchObject({
      failed: true,
      reason: 'the interrupt popUps[0] never cleared: the picture offer.png is still there after 5 tries',
    });
  });

  it('hold a script up as its own interrupts do', async () => {
    const game = gameWith({ popUpMs: 200 });
    await playToy(
      await withPicture(scriptWith("await game.click('red'); await game.click('green');", { settings })),
      game,
    );
    expect(game.landed).toEqual(['red', 'green']);
  });

  it('must each be known by a text or a picture', async () => {
    await expect(playToy(profileWith(COUNTER, { popUps: [{ click: { x: 1, y: 1 } }] }), gameWith({}))).rejects.toThrow(
      /profile.json[\s\S]*"text" or "picture"/,
    );
  });
});
