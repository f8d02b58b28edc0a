import { describe, expect, test } from 'vitest';
import { createRenderer, exactLabels, PondGame, renderSound } from '../../src/arena/index.ts';
import { cropImage, samePixels } from '../../src/core/image.ts';

const press = (game: PondGame, ms: number, key = 'Space') => {
  game.act({ type: 'keyDown', ms, key });
  game.act({ type: 'keyUp', ms: ms + 60, key });
};

function castOnce() {
  const game = new PondGame({ seed: 5 });
  press(game, 100);
  return { game, biteMs: game.linesUntil(100)[0].bite.ms };
}

describe('the pond', () => {
  test.each([
    [-1, 'early'],
    [0, 'caught'],
    [1499, 'caught'],
    [1500, 'late'],
  ])('a reel %i ms after the bite is %s', (afterMs, outcome) => {
    const { game, biteMs } = castOnce();
    game.act({ type: 'click', ms: biteMs + afterMs, x: 5, y: 5 });
    expect(game.record(60_000).totals).toEqual({ casts: 1, caught: 0, early: 0, late: 0, missed: 0, [outcome]: 1 });
    const windows = exactLabels(game, 0, 60_000).filter(({ field }) => field === 'bite');
    expect(windows.map(({ fromMs }) => fromMs)).toEqual(afterMs < 0 ? [] : [biteMs]);
  });

  test('other keys and presses in flight do nothing, and a fish that is left gets away', () => {
    const { game, biteMs } = castOnce();
    press(game, 300);
    press(game, biteMs + 100, 'KeyF');
    expect(game.record(biteMs).casts).toMatchObject([{ outcome: null }]);
    expect(game.record(60_000)).toMatchObject({ totals: { casts: 1, missed: 1 }, keys: [{ heldMs: 60 }, {}, {}] });
  });

  test('a bite is heard over the weather', () => {
    const game = new PondGame({ angler: true, weather: 'rain' });
    const [{ bite }] = game.linesUntil(5000);
    const peak = (fromMs: number) => Math.max(...renderSound(game, fromMs, fromMs + 60).map(Math.abs));
    expect(peak(bite.ms)).toBeGreaterThan(4 * peak(0));
    expect(peak(0)).toBeGreaterThan(0.005);
  });

  test.each(['day', 'rain'])(
    'repainting only what changed leaves no trail by %s, through a shake and a catch',
    async (weather) => {
      const game = new PondGame({ seed: 3, weather, angler: true, shakeRate: 1, waitSeconds: 2 });
      const [{ endMs }] = game.linesUntil(5000);
      const [running, fresh] = [await createRenderer(game), await createRenderer(game)];
      for (let ms = 0; ms < endMs + 700; ms += 170) {
        running.frame(ms);
        await new Promise(setImmediate);
      }
      const middle = { x: 100, y: 60, width: 600, height: 330 };
      const [painted, whole] = [cropImage(running.frame(endMs + 800), middle), fresh.region(endMs + 800, middle)];
      expect(painted.data.filter((value, at) => Math.abs(value - whole.data[at]) > 24).length).toBeLessThan(60);
      expect(samePixels(whole, fresh.region(endMs + 100, middle))).toBe(false);
    },
  );

  test('refuses an unknown weather', () => {
    expect(() => new PondGame({ weather: 'snow' })).toThrow(/--weather.*snow.*day, dusk, rain/s);
  });
});
