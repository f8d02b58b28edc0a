import { wholeOf } from '../../../core/geometry.ts';
import { Random } from '../../../core/random.ts';
import { fillBox, withAlpha } from '../../draw.ts';
import { type Scene, type Sprite, type Studio, stillScenery } from '../../scene.ts';
import { CANVAS } from '../layout.ts';
import type { View } from '../view.ts';
import { pauseSprites, resultSprites } from './dialogs.ts';
import { drawField, playSprites } from './field.ts';
import { drawLoading, drawMenu, flagSprite, progressSprite } from './menus.ts';

const WHOLE = wholeOf(CANVAS);

function curtain(shown: number): Sprite[] {
  const draw: Sprite['draw'] = (context) => fillBox(context, WHOLE, 0, withAlpha('#000000', 1 - shown));
  return shown < 1 ? [{ id: 'curtain', rect: WHOLE, look: shown, draw }] : [];
}

export function createSiegeScene(viewAt: (ms: number) => View, seed: number, studio: Studio): Scene {
  // Each screen has its own backdrop, so none of them can be left to a still page behind the canvas.
  const backdrop = (id: string, draw: Sprite['draw']): Sprite => ({
    ...stillScenery(studio, id, WHOLE, draw),
    scenery: false,
  });
  const [menu, loading] = [backdrop('menu', drawMenu), backdrop('loading', drawLoading)];
  let field: Sprite | undefined;

  const play = ({ battle: { number }, playedMs }: View): Sprite[] => {
    const id = `field${number}`;
    if (field?.id !== id) field = backdrop(id, (context) => drawField(context, new Random(seed, number, 1)));
    return [field, ...playSprites(seed, number, playedMs)];
  };

  return (ms) => {
    const view = viewAt(ms);
    switch (view.phase.screen) {
      case null:
        return curtain(0);
      case 'main_menu':
        return [menu, flagSprite(view), ...curtain(view.shown)];
      case 'loading':
        return [loading, progressSprite(view), ...curtain(view.shown)];
      case 'in_game':
        return [...play(view), ...curtain(view.shown)];
      case 'paused':
        return [...play(view), ...pauseSprites(view)];
      default:
        return [...play(view), ...resultSprites(view)];
    }
  };
}
