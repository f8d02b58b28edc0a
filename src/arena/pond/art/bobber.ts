import { wholeOf } from '../../../core/geometry.ts';
import { fillBox, fillDisc, withAlpha } from '../../draw.ts';
import type { Context, Studio } from '../../scene.ts';
import type { BobberPosition } from '../cast.ts';
import { lit, PALETTES, type Palette } from './palettes.ts';
import { fillOval, strokeRing } from './shapes.ts';

/** How far the bobber's tip stands above the water at a scale of 1. */
export const BOBBER_HEIGHT_PX = 35;
const BODY = { x: 0, y: -8 };
const RADIUS_PX = 11;

/** Draws it upright, with the waterline at the origin. */
function drawFloat(context: Context, palette: Palette): void {
  fillBox(context, { x: -1.6, y: -32, width: 3.2, height: 16 }, 1, lit(palette, '#2b2523'));
  fillBox(context, { x: -2.6, y: -BOBBER_HEIGHT_PX, width: 5.2, height: 9 }, 2.5, lit(palette, '#ffd23c'));
  fillDisc(context, BODY, RADIUS_PX, lit(palette, '#f6f1e6'));
  context.beginPath();
  context.arc(BODY.x, BODY.y, RADIUS_PX, Math.PI, 0);
  context.fillStyle = lit(palette, '#e5372b');
  context.fill();
  fillBox(context, { x: -RADIUS_PX, y: BODY.y - 1, width: 2 * RADIUS_PX, height: 2 }, 0, lit(palette, '#5c1a17'));
  fillOval(context, { x: -4.5, y: -14 }, 2.8, 1.8, withAlpha(lit(palette, '#ffffff'), 0.65));
}

export function drawBobber(
  context: Context,
  palette: Palette,
  pose: BobberPosition,
  scale: number,
  afloat: boolean,
): void {
  const drawPart = (top: number, height: number, alpha: number): void => {
    context.save();
    context.beginPath();
    context.rect(pose.x - 40, pose.y + top, 80, height);
    context.clip();
    context.globalAlpha = alpha;
    context.translate(pose.x, pose.y + pose.sunkPx);
    context.rotate(pose.tilt);
    context.scale(scale, scale);
    drawFloat(context, palette);
    context.restore();
  };
  if (afloat) {
    fillOval(context, { x: pose.x, y: pose.y + 2 }, 13 * scale, 3.6 * scale, '#00102030');
    strokeRing(context, pose, 15 * scale, withAlpha(palette.ripple, 0.35));
  }
  drawPart(0, 40, afloat ? 0.16 : 1);
  drawPart(-60, 60, 1);
}

/** The picture for a profile: the bobber at rest by day, drawn apart from any game. */
export function bobberPortrait({ createContext }: Studio, scale: number): Context {
  const size = { width: Math.round(24 * scale) + 6, height: Math.round(35 * scale) + 6 };
  const context = createContext(size);
  fillBox(context, wholeOf(size), 0, PALETTES.day.water[2]);
  drawBobber(context, PALETTES.day, { x: size.width / 2, y: size.height - 3, sunkPx: 0, tilt: 0 }, scale, true);
  return context;
}
