import { expect, test } from 'vitest';
import { ErrandsGame } from '../../src/arena/errands/game.ts';
import { isIn } from '../../src/arena/errands/layout.ts';
import { centreOf } from '../../src/core/geometry.ts';

test("a press that begins just before a pop-up is the game's, though Close then lies under it", () => {
  const startOf = (game: ErrandsGame) => centreOf(game.setting.layout.buttons.title[0].rect);
  const games = Array.from({ length: 300 }, (_, seed) => new ErrandsGame({ seed }));
  const game = games.find((one) => isIn(startOf(one), one.progressAt(0).popUp.close));
  const { fromMs } = game.progressAt(0).popUp;
  game.act({ type: 'press', ms: fromMs - 20, ...startOf(game) });
  game.act({ type: 'release', ms: fromMs + 50, ...startOf(game) });
  expect(game.record(fromMs + 100)).toMatchObject({ screen: 'name', popUpsClosed: 0 });
});
