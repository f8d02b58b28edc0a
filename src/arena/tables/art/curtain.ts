import { centreOf, wholeOf } from '../../../core/geometry.ts';
import { drawText, fillBox, strokeBox } from '../../draw.ts';
import type { Sprite } from '../../scene.ts';
import { CURTAIN_BUTTON, CURTAIN_TITLE, CURTAIN_WORDS, type Curtain } from '../curtains.ts';
import { CANVAS_SIZE } from '../layouts.ts';

const CARD = { x: 440, y: 250, width: 400, height: 210 };

export function curtainSprite(curtain: Curtain): Sprite {
  const { title, button } = CURTAIN_WORDS[curtain];
  const draw: Sprite['draw'] = (context) => {
    fillBox(context, wholeOf(CANVAS_SIZE), 0, curtain === 'lobby' ? '#16243d' : '#070b12');
    fillBox(context, CARD, 14, '#1f2b40');
    strokeBox(context, CARD, 14, '#44526b');
    drawText(context, title, centreOf(CURTAIN_TITLE), { font: 'barlow', sizePx: 30, colour: '#e8edf5' });
    fillBox(context, CURTAIN_BUTTON, 10, '#16a34a');
    drawText(context, button, centreOf(CURTAIN_BUTTON), { font: 'barlowBold', sizePx: 22, colour: '#ffffff' });
  };
  return { id: 'curtain', rect: wholeOf(CANVAS_SIZE), look: curtain, draw };
}
