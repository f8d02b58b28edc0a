import { expect, it } from 'vitest';
import { createRenderer, exactLabels, SiegeGame } from '../../src/arena/index.ts';
import { BUTTONS } from '../../src/arena/siege/layout.ts';
import { centreOf } from '../../src/core/geometry.ts';
import { samePixels } from '../../src/core/image.ts';

it('labels each scripted ending, and the stats of those that show any', () => {
  const game = new SiegeGame({ endings: 'vdafc', playSeconds: 2 });
  const labels = exactLabels(game, 0, 70_000);
  const valuesOf = (name: string) => labels.filter(({ field }) => field === name).map(({ value }) => value);
  expect(valuesOf('outcome').slice(0, 5)).toEqual(['victory', 'defeat', 'abandoned', 'stuck', 'crashed']);
  const [first, second] = game.record(70_000).battles;
  expect(valuesOf('final.gold_gathered').slice(0, 2)).toEqual(
    [first, second].map(({ stats }) => `${stats.gold_gathered}`),
  );
});

it('skips the wait on a click of the button alone, and labels follow', () => {
  const game = new SiegeGame();
  game.act({ type: 'click', ms: 300, x: 5, y: 5 });
  game.act({ type: 'click', ms: 500, ...centreOf(BUTTONS.main_menu) });
  expect(exactLabels(game, 0, 2000).filter(({ value }) => value !== 'ignore')).toEqual([
    { field: 'screen', fromMs: 200, toMs: 500, value: 'main_menu' },
    { field: 'screen', fromMs: 700, toMs: 2000, value: 'loading' },
  ]);
});

it('moves in play and stands still in a freeze', async () => {
  const game = new SiegeGame({ endings: 'F' });
  const { phases, toMs } = game.viewAt(0).battle;
  const { frame } = await createRenderer(game, { scale: 0.25 });
  const isStill = (ms: number) => samePixels(frame(ms), frame(ms + 500));
  expect([isStill(phases[2].fromMs + 500), isStill(toMs - 1000)]).toEqual([false, true]);
});

it('refuses endings that it does not have', () => {
  expect(() => new SiegeGame({ endings: 'VX' })).toThrow('--endings');
});
