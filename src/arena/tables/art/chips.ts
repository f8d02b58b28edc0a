import type { Point } from '../../../core/geometry.ts';
import { drawText, fillDisc } from '../../draw.ts';
import type { Context } from '../../scene.ts';

const EDGE_SPOTS = 6;

export function drawChip(context: Context, centre: Point, radius: number, colour: string, text: string): void {
  fillDisc(context, { x: centre.x, y: centre.y + 2 }, radius, '#00000066');
  fillDisc(context, centre, radius, colour);
  context.strokeStyle = '#fbf6ea';
  context.lineWidth = radius * 0.2;
  for (let spot = 0; spot < EDGE_SPOTS; spot++) {
    const angle = (spot * 2 * Math.PI) / EDGE_SPOTS;
    context.beginPath();
    context.arc(centre.x, centre.y, radius * 0.88, angle - 0.22, angle + 0.22);
    context.stroke();
  }
  fillDisc(context, centre, radius * 0.66, '#fbf6ea');
  drawText(context, text, centre, { font: 'barlowBold', sizePx: radius * (text.length > 1 ? 0.66 : 0.95), colour });
}
