import type { Point, Rect } from '../../../core/geometry.ts';
import type { Paint } from '../../draw.ts';
import type { Context } from '../../scene.ts';

/** The whole pixels within reach of a point. */
export function around({ x, y }: Point, across: number, down: number): Rect {
  const [left, top] = [Math.floor(x - across), Math.floor(y - down)];
  return { x: left, y: top, width: Math.ceil(x + across) - left, height: Math.ceil(y + down) - top };
}

function traceOval(context: Context, { x, y }: Point, across: number, down: number): void {
  context.beginPath();
  context.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
}

export function fillOval(context: Context, centre: Point, across: number, down: number, paint: Paint): void {
  traceOval(context, centre, across, down);
  context.fillStyle = paint;
  context.fill();
}

/** A circle that lies on the water. */
export function strokeRing(context: Context, centre: Point, radius: number, paint: Paint): void {
  traceOval(context, centre, radius, radius * 0.28);
  context.lineWidth = 1.3;
  context.strokeStyle = paint;
  context.stroke();
}

/** `corners` is x, y, x, y and so on. */
export function fillPolygon(context: Context, corners: number[], paint: Paint): void {
  context.beginPath();
  for (let at = 0; at < corners.length; at += 2) context.lineTo(corners[at], corners[at + 1]);
  context.fillStyle = paint;
  context.fill();
}

export function strokeCurve(context: Context, [from, pull, to]: Point[], width: number, paint: Paint): void {
  context.beginPath();
  context.moveTo(from.x, from.y);
  context.quadraticCurveTo(pull.x, pull.y, to.x, to.y);
  context.lineCap = 'round';
  context.lineWidth = width;
  context.strokeStyle = paint;
  context.stroke();
}
