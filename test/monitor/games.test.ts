import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { createImage } from '../../src/core/image.ts';
import { settingsKeys } from '../../src/kits/monitor/bot/settings.ts';
import { initialState } from '../../src/kits/monitor/bot/state.ts';
import { step } from '../../src/kits/monitor/bot/step.ts';
import { activityGrid } from '../../src/vision/motion/activity.ts';
import { draw } from '../support/match-scenes.ts';

const region = { x: 0, y: 0, width: 1, height: 1 };
const BLANK = activityGrid(createImage({ width: 64, height: 36 }));

/** One small unit on a large field. Red on this green is a change that the mean of blue cannot show. */
const fieldWithUnitAt = (x: number) =>
  activityGrid(
    draw(640, 360, (context) => {
      Object.assign(context, { fillStyle: '#208020' }).fillRect(0, 0, 640, 360);
      Object.assign(context, { fillStyle: '#e03020' }).fillRect(x, 105, 8, 8);
    }),
  );
const FIELDS = [45, 205].map(fieldWithUnitAt);

function monitor(keys = {}) {
  const settings = { ...z.object(settingsKeys).parse({ templates: { in_game: {} }, ...keys }), size: region };
  let [state, ms] = [initialState(), 0];
  const effects = [];
  const named = (name: string) => effects.filter((effect) => effect.name === name);
  const run = {
    effects,
    named,
    outcomes: () => named('outcome').map(({ value }) => value),
    send(input, afterMs = 100) {
      ms += afterMs;
      const next = step(settings, Object.freeze(state), { ...input, ms });
      state = JSON.parse(JSON.stringify(next.state));
      effects.push(...next.effects);
      return run;
    },
    show(screen: string | null, frames = 3, { picture = (_: number) => FIELDS[0], gold = undefined } = {}) {
      for (let frame = 0; frame < frames; frame++) {
        const readings = {
          screen: { value: screen, score: 0.9, region, detail: { picture: picture(frame) } },
          ...(gold !== undefined && {
            'stats.gold': { value: gold, score: 0.8, source: 'ocr', detail: { raw: `${gold ?? '?'}` } },
          }),
        };
        run.send({ kind: 'frame', ageMs: 0, readings });
      }
      return run;
    },
    wait: (waitMs: number) => run.send({ kind: 'tick' }, waitMs),
    still: (forMs: number) => run.show('in_game', forMs / 100),
    page: (event: string) => run.send({ kind: 'page', event }),
  };
  return run;
}

const playing = (keys = {}) => monitor(keys).show('main_menu').show('loading').show('in_game');

describe('a change of screen', () => {
  it('needs three frames in a row', () => {
    const run = playing().show('victory', 2).show('in_game', 1).show('victory', 2).show('defeat', 2);
    expect(run.outcomes()).toEqual([]);
    expect(run.show('defeat', 1).outcomes()).toEqual(['defeat']);
  });

  it('warns once when the screen stays unknown for 30 frames, and keeps the game', () => {
    const run = playing().show(null, 29);
    expect(run.named('warning')).toEqual([]);
    expect(run.show(null, 40).named('warning')).toHaveLength(1);
    expect(run.show('victory').named('outcome')).toMatchObject([{ data: { startedMs: 700 } }]);
  });
});

describe('outcomes', () => {
  it.each(['victory', 'defeat'])('%s has its times and the screens that led to it', (ending) => {
    const [{ data }] = playing().show('paused').show('in_game').show(ending, 20).named('outcome');
    expect(data).toMatchObject({ game: 1, outcome: ending, startedMs: 700, endedMs: 1600 });
    expect(data.history.map(({ to }) => to)).toEqual(['main_menu', 'loading', 'in_game', 'paused', 'in_game', ending]);
    expect(data.history[1]).toEqual({ from: 'main_menu', to: 'loading', ms: 400, confidence: 0.9 });
  });

  it('timeout comes after 30 minutes, with no frame needed', () => {
    const run = playing()
      .show('paused')
      .wait(30 * 60_000 - 600);
    expect(run.outcomes()).toEqual([]);
    expect(run.wait(100).outcomes()).toEqual(['timeout']);
  });

  it('stuck comes after two minutes of still play', () => {
    const run = playing().still(119_900);
    expect(run.outcomes()).toEqual([]);
    expect(run.still(100).outcomes()).toEqual(['stuck']);
    expect(run.named('alert')).toHaveLength(1);
  });

  it('one small unit on the move is enough not to be stuck', () => {
    const run = playing({ stuckAfterMs: 1000 }).show('in_game', 50, { picture: (frame) => FIELDS[frame % 2] });
    expect(run.outcomes()).toEqual([]);
    expect(run.show('in_game', 12).outcomes()).toEqual(['stuck']);
  });

  it('stuck is not called on frames that lack the activity region', () => {
    expect(
      monitor({ stuckAfterMs: 1000 })
        .show('in_game', 30, { picture: () => undefined })
        .outcomes(),
    ).toEqual([]);
  });

  it('the stuck clock stands still once a frame shows something other than play', () => {
    expect(playing({ stuckAfterMs: 1000 }).show(null, 1).wait(5000).outcomes()).toEqual([]);
  });

  it('the stuck clock stands still during a pause', () => {
    const run = playing().still(60_000).show('paused', 6000).show('in_game').still(59_000);
    expect(run.outcomes()).toEqual([]);
    expect(run.still(1000).outcomes()).toEqual(['stuck']);
  });

  it.each(['crashed', 'closed'])('crashed follows the page event %s, and the next game is followed', (event) => {
    expect(playing().page(event).page('ready').show('in_game').show('victory').outcomes()).toEqual([
      'crashed',
      'victory',
    ]);
  });

  it('crashed follows 15 s of failed captures or of a blank canvas, and not a short spell of either', () => {
    const blind = playing().send({ kind: 'captureFailed' }).wait(14_000).show('in_game').wait(14_000);
    const blank = playing()
      .show(null, 100, { picture: () => BLANK })
      .show('in_game')
      .wait(14_000);
    expect([blind.outcomes(), blank.outcomes()]).toEqual([[], []]);
    expect(blind.send({ kind: 'captureFailed' }).wait(15_000).outcomes()).toEqual(['crashed']);
    expect(blank.show(null, 151, { picture: () => BLANK }).outcomes()).toEqual(['crashed']);
  });

  it('cancelled comes before the stop, and nothing comes after it', () => {
    const run = playing()
      .send({ kind: 'command', command: { name: 'stop', reason: 'enough' } })
      .show('victory');
    expect(run.effects.slice(-2)).toMatchObject([{ value: 'cancelled' }, { kind: 'stop', reason: 'enough' }]);
  });

  it('stopping between games gives no outcome', () => {
    expect(
      monitor()
        .show('main_menu')
        .send({ kind: 'command', command: { name: 'stop' } })
        .outcomes(),
    ).toEqual([]);
  });

  it('abandoned follows the main menu or a reload, and not a loading screen or a menu of your own', () => {
    const run = playing().show('loading').show('shop').show('in_game');
    expect(run.outcomes()).toEqual([]);
    expect(run.show('main_menu').show('in_game').page('reloaded').outcomes()).toEqual(['abandoned', 'abandoned']);
  });
});

describe('game after game', () => {
  it('starts each with fresh clocks and history', () => {
    const run = playing().wait(100_000).show('victory').show('in_game').wait(100_000).show('defeat');
    expect(run.outcomes()).toEqual(['victory', 'defeat']);
    expect(run.named('outcome')[1].data).toMatchObject({ game: 2, history: [{ to: 'in_game' }, { to: 'defeat' }] });
  });

  const stop = { kind: 'command', command: { name: 'stop' } };
  const moving = { picture: (frame: number) => FIELDS[frame % 2] };

  it.each([
    ['the main menu', (run) => run.show('main_menu')],
    ['a stop', (run) => run.send(stop)],
    ['a reload', (run) => run.page('reloaded')],
    ['a long wait', (run) => run.still(121_000)],
    ['the same result again', (run) => run.show('victory')],
  ])('takes the field behind a closed result for no new game, before %s', (_, then) => {
    expect(then(playing().show('victory').show('in_game', 20)).outcomes()).toEqual(['victory']);
  });

  it('times the next game from its own start, and not from the closing of the last result', () => {
    const run = playing().show('victory').show('in_game').show('briefing').show('in_game').show('victory');
    expect(run.named('outcome')[1].data).toMatchObject({ game: 2, startedMs: 1900 });
  });

  it.each([
    ['shows another field', 5, { picture: () => BLANK }],
    ['goes on moving', 310, moving],
  ])('takes play that follows a result for a new game if it %s', (_, frames, pictures) => {
    expect(playing().show('victory').show('in_game', frames, pictures).send(stop).outcomes()).toEqual([
      'victory',
      'cancelled',
    ]);
  });

  it('counts a short game that is played again on the same field', () => {
    expect(playing().show('victory').show('in_game', 9, moving).show('victory').outcomes()).toHaveLength(2);
  });

  it('counts a short game on the same field whose result comes after a screen of its own', () => {
    const run = playing().show('victory').show('in_game', 9, moving).show('battle_end').show('victory');
    expect(run.outcomes()).toHaveLength(2);
  });

  it('takes a result that is opened again between two looks at the field for the same one', () => {
    const run = playing()
      .show('victory')
      .show('in_game', 5, { picture: () => undefined });
    expect(run.show('victory').outcomes()).toEqual(['victory']);
  });

  it.each([
    ['freezes', (run) => run.still(250_000), 'nothing moved'],
    ['crashes', (run) => run.page('crashed'), 'the page crashed'],
  ])('raises one alert when play that follows a result %s', (_, then, words) => {
    const run = then(playing().show('victory').show('in_game'));
    expect([run.outcomes(), run.named('alert')]).toEqual([
      ['victory'],
      [expect.objectContaining({ value: expect.stringContaining(words) })],
    ]);
  });

  it('gives one outcome when a result screen is covered for a while', () => {
    expect(playing().show('victory').show(null, 10).show('victory').outcomes()).toEqual(['victory']);
  });

  it('takes the other ending as the next game, though nothing was seen between them', () => {
    expect(playing().show('victory').show('defeat').outcomes()).toEqual(['victory', 'defeat']);
  });

  it('gives no second outcome to a game that was given up', () => {
    const run = playing().still(120_000).show('paused').show('in_game').still(120_000).show('defeat');
    expect(run.show('in_game').show('victory').outcomes()).toEqual(['stuck', 'victory']);
  });

  it('counts endings when the profile cannot tell play', () => {
    const run = monitor({ templates: { victory: {} } })
      .show('victory')
      .show(null)
      .show('victory');
    expect(run.named('outcome')).toMatchObject([{ data: { startedMs: null } }, { data: { game: 2 } }]);
  });

  it('stops after stopAfterGames', () => {
    expect(playing({ stopAfterGames: 1 }).show('defeat').effects.at(-1).kind).toBe('stop');
  });
});

describe('stats', () => {
  const won = () => playing({ stats: { fields: { gold: {} } } }).show('victory');

  it('are given once two readings agree', () => {
    const run = won().show('victory', 1, { gold: 40 }).show('victory', 1, { gold: 90 });
    expect([run.outcomes(), run.named('stats')]).toEqual([['victory'], []]);
    expect(run.show('victory', 5, { gold: 90 }).named('stats')).toMatchObject([
      { data: { game: 1, settled: true, fields: { gold: { value: 90, raw: '90', confidence: 0.8 } } } },
    ]);
    expect(run.named('final.gold')).toMatchObject([{ value: 90 }]);
  });

  it('are marked unsettled if the screen is left first', () => {
    const run = won().show('victory', 1, { gold: 40 }).show('main_menu');
    expect(run.named('stats')).toMatchObject([{ data: { settled: false, fields: { gold: { value: 40 } } } }]);
    expect(run.named('final.gold')).toEqual([]);
  });

  it('keep the raw text of what stays unreadable', () => {
    const run = won().show('victory', 6, { gold: null }).wait(10_000);
    expect(run.named('stats')).toMatchObject([{ data: { fields: { gold: { value: null, raw: '?' } } } }]);
  });
});

describe('a gap in capture', () => {
  it('is reported as one, and is not a stuck game', () => {
    const run = playing({ stuckAfterMs: 20_000 }).show('in_game', 5);
    for (let tick = 0; tick < 60; tick++) run.wait(1000);
    run.show('in_game', 5);
    expect(run.outcomes()).toEqual([]);
    expect(run.named('alert').map(({ value }) => value)).toEqual([expect.stringContaining('Capture has stalled')]);
    expect(run.named('warning').map(({ value }) => value)).toEqual([expect.stringContaining('a gap of 60.1 s')]);
    expect(run.show('victory').named('outcome')).toMatchObject([{ value: 'victory', data: { unseenMs: 60_100 } }]);
  });
});
