import type { Point, Rect } from '../core/geometry.ts';
import { type FontName, familyOf } from './fonts.ts';
import type { Context } from './scene.ts';

export type Paint = string | CanvasGradient;

export function fillBox(context: Context, rect: Rect, radius: number, paint: Paint): void {
  context.beginPath();
  context.roundRect(rect.x, rect.y, rect.width, rect.height, radius);
  context.fillStyle = paint;
  context.fill();
}

/** The line lies wholly inside the rectangle. */
export function strokeBox(context: Context, rect: Rect, radius: number, paint: Paint, width = 1): void {
  context.beginPath();
  context.roundRect(rect.x + width / 2, rect.y + width / 2, rect.width - width, rect.height - width, radius);
  context.lineWidth = width;
  context.strokeStyle = paint;
  context.stroke();
}

export function fillDisc(context: Context, centre: Point, radius: number, paint: Paint): void {
  context.beginPath();
  context.arc(centre.x, centre.y, radius, 0, 2 * Math.PI);
  context.fillStyle = paint;
  context.fill();
}

/** Colours spread evenly from top to bottom. One colour is a plain fill. */
export function downwards(context: Context, span: { y: number; height: number }, colours: string[]): Paint {
  if (colours.length === 1) return colours[0];
  const gradient = context.createLinearGradient(0, span.y, 0, span.y + span.height);
  for (const [index, colour] of colours.entries()) gradient.addColorStop(index / (colours.length - 1), colour);
  return gradient;
}

export function outwards(context: Context, centre: Point, radius: number, inner: string, outer: string): Paint {
  const gradient = context.createRadialGradient(centre.x, centre.y, 0, centre.x, centre.y, radius);
  gradient.addColorStop(0, inner);
  gradient.addColorStop(1, outer);
  return gradient;
}

/** `colour` is #rrggbb. */
export function withAlpha(colour: string, alpha: number): string {
  const digits = Math.round(alpha * 255).toString(16);
  return colour + digits.padStart(2, '0');
}

export interface TextStyle {
  font: FontName;
  sizePx: number;
  colour: Paint;
  align?: CanvasTextAlign;
  spacingPx?: number;
  maxWidth?: number;
}

/** Capitals are centred on `at.y`. The "middle" baseline is not used, since engines disagree on where it is. */
export function drawText(context: Context, text: string, at: Point, style: TextStyle): void {
  context.font = `${style.sizePx}px ${familyOf(style.font)}`;
  context.textAlign = style.align ?? 'center';
  context.letterSpacing = `${style.spacingPx ?? 0}px`;
  context.fillStyle = style.colour;
  context.fillText(text, at.x, Math.round(at.y + style.sizePx * 0.35), style.maxWidth ?? context.canvas.width);
}
