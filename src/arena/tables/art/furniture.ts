import { centreOf, growRect, type Rect } from '../../../core/geometry.ts';
import { Random } from '../../../core/random.ts';
import { downwards, drawText, fillBox, outwards, strokeBox, withAlpha } from '../../draw.ts';
import type { Context } from '../../scene.ts';
import type { Settings } from '../options.ts';
import type { Side } from '../record.ts';
import type { Theme } from '../themes.ts';
import { cardPlace } from './cards.ts';
import { drawRoadGrid } from './road.ts';

const FIBRES = 2600;
export const SIDES: Side[] = ['blue', 'red'];

/** The box is larger than the watched rectangle, so that its frame and corners stay out of it. */
export function drawNumberBox(context: Context, watched: Rect, fill: string[], frame: string): void {
  const box = growRect(watched, 3);
  fillBox(context, box, 7, downwards(context, box, fill));
  strokeBox(context, box, 6.5, frame, 1.5);
}

function drawFelt(context: Context, panel: Rect, { background, felt, rail, trim }: Theme): void {
  const cloth = growRect(panel, -6);
  fillBox(context, panel, 20, rail);
  if (background === 'still') {
    fillBox(context, cloth, 15, felt[0]);
  } else {
    fillBox(context, panel, 20, downwards(context, panel, ['#ffffff24', '#ffffff05', '#00000030']));
    fillBox(
      context,
      cloth,
      15,
      outwards(context, { x: panel.width / 2, y: (panel.height * 11) / 30 }, panel.width * 0.7, ...felt),
    );
  }
  if (background === 'drift') drawFibres(context, panel);
  strokeBox(context, cloth, 15, withAlpha(trim, 0.75));
}

function drawFibres(context: Context, panel: Rect): void {
  const random = new Random(FIBRES);
  for (let fibre = 0; fibre < FIBRES; fibre++) {
    context.fillStyle = random.chance(0.5) ? '#ffffff09' : '#0000000f';
    context.fillRect(random.integer(12, panel.width - 14), random.integer(12, panel.height - 13), 2, 1);
  }
}

/** The parts of a table that never change, drawn from its origin. */
export function drawFurniture(context: Context, { skin, chip }: Settings, table: number): void {
  const { theme, layout } = skin;
  drawFelt(context, layout.panel, theme);
  drawNumberBox(context, layout.timer, theme.boxes.timer, '#f08a24');
  drawNumberBox(context, layout.blue, theme.boxes.blue, '#7db4ff');
  drawNumberBox(context, layout.red, theme.boxes.red, '#ff8f8a');
  for (const side of SIDES) {
    for (const place of [0, 1])
      strokeBox(context, cardPlace(layout.cards, side, place), 4, withAlpha(theme.print, 0.25));
  }
  const centre = centreOf(layout.cards);
  drawText(
    context,
    `Table ${table}`,
    { x: centre.x, y: centre.y - 10 },
    { font: 'playfair', sizePx: 20, colour: theme.print },
  );
  const versus = { font: 'playfair', sizePx: 18, colour: withAlpha(theme.print, 0.6) } as const;
  if (!chip) drawText(context, 'or', centreOf(layout.buttons.chip), versus);
  drawRoadGrid(context, layout.road, theme);
}
