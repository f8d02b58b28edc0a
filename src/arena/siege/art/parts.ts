import { centreOf, growRect, type Point, type Rect } from '../../../core/geometry.ts';
import { downwards, drawText, fillBox, type Paint, strokeBox } from '../../draw.ts';
import type { Context } from '../../scene.ts';

export const GOLD = '#e9c46a';
export const PARCHMENT = '#f1e7d0';
export const IRON = '#1b1f2b';
export const ARMIES = ['#3d7fe0', '#d9483b'];

/** `points` are x, y, x, y and so on, from `at`. */
export function fillShape(context: Context, at: Point, points: number[], paint: Paint): void {
  context.beginPath();
  for (let index = 0; index < points.length; index += 2) context.lineTo(at.x + points[index], at.y + points[index + 1]);
  context.fillStyle = paint;
  context.fill();
}

/** A little of what is behind shows through. */
export function drawPanel(context: Context, rect: Rect): void {
  fillBox(context, rect, 10, `${IRON}f2`);
  strokeBox(context, rect, 10, '#9a7b3a', 2);
  strokeBox(context, growRect(rect, -6), 6, '#4a4130');
}

export function drawButton(context: Context, rect: Rect, caption: string): void {
  fillBox(context, rect, 6, downwards(context, rect, ['#b5452f', '#7d2a1e']));
  strokeBox(context, rect, 6, GOLD, 2);
  drawText(context, caption, centreOf(rect), { font: 'barlowBold', sizePx: 22, colour: PARCHMENT, spacingPx: 1 });
}

export function drawTitle(context: Context, text: string, at: Point, sizePx: number): void {
  const style = { font: 'playfair', sizePx, spacingPx: Math.round(sizePx / 14) } as const;
  drawText(context, text, { x: at.x, y: at.y + 2 }, { ...style, colour: '#00000080' });
  const colour = downwards(context, { y: at.y - sizePx / 2, height: sizePx }, ['#fff0bd', GOLD, '#c08f35']);
  drawText(context, text, at, { ...style, colour });
}

/** A tower with battlements, standing on `at`. */
export function drawTower(context: Context, at: Point, width: number, height: number, paint: Paint): void {
  context.fillStyle = paint;
  context.fillRect(at.x - width / 2, at.y - height, width, height);
  const tooth = width / 5;
  for (const index of [0, 2, 4])
    context.fillRect(at.x - width / 2 + index * tooth, at.y - height - tooth, tooth, tooth + 1);
}

export function drawCrest(context: Context, at: Point, scale: number): void {
  const outline = [-26, -30, 0, -35, 26, -30, 26, 4, 17, 22, 0, 35, -17, 22, -26, 4];
  const sized = (share: number): number[] => outline.map((length) => length * scale * share);
  fillShape(context, at, sized(1), GOLD);
  fillShape(context, at, sized(0.88), '#8f2f22');
  drawTower(context, { x: at.x, y: at.y + 14 * scale }, 20 * scale, 28 * scale, PARCHMENT);
  fillBox(context, { x: at.x - 3 * scale, y: at.y + 3 * scale, width: 6 * scale, height: 12 * scale }, 2, '#8f2f22');
}
