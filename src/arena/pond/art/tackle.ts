import type { Point } from '../../../core/geometry.ts';
import { fillDisc, withAlpha } from '../../draw.ts';
import type { Context, Sprite } from '../../scene.ts';
import { type BobberPosition, FLIGHT_MS, poseAt, ROD_TIP } from '../cast.ts';
import { type Line, RETRIEVE_MS } from '../rules.ts';
import { BOBBER_HEIGHT_PX, drawBobber } from './bobber.ts';
import { lit, type Palette } from './palettes.ts';
import { around, fillOval, fillPolygon, strokeCurve } from './shapes.ts';
import { splash } from './surface.ts';

const ARC_HEIGHT_PX = 110;
const SAG_PX = 26;

/** `share` of the way through the air from the rod to a place on the water. */
function inFlight(to: Point, share: number): BobberPosition {
  const y = ROD_TIP.y + (to.y - ROD_TIP.y) * share - 4 * ARC_HEIGHT_PX * share * (1 - share);
  return { x: ROD_TIP.x + (to.x - ROD_TIP.x) * share, y, sunkPx: 0, tilt: 1.2 * (1 - share) };
}

function drawFish(context: Context, palette: Palette, { x, y }: Point): void {
  fillPolygon(context, [x, y + 30, x - 9, y + 45, x + 9, y + 45], lit(palette, '#e07b2c'));
  fillOval(context, { x, y: y + 20 }, 8, 16, lit(palette, '#f5a742'));
  fillDisc(context, { x: x + 3, y: y + 11 }, 1.6, '#1c1410');
}

function thread(palette: Palette, { x, y, sunkPx }: BobberPosition, scale: number): Sprite {
  const end = { x, y: y + sunkPx - (BOBBER_HEIGHT_PX - 14) * scale };
  const middle = { x: (x + ROD_TIP.x) / 2, y: (end.y + ROD_TIP.y) / 2 };
  const curve = [ROD_TIP, { x: middle.x, y: middle.y + SAG_PX }, end];
  return {
    id: 'thread',
    rect: around(middle, Math.abs(x - middle.x) + 2, Math.abs(end.y - middle.y) + SAG_PX),
    look: `${end.x} ${end.y}`,
    draw: (context) => strokeCurve(context, curve, 0.8, withAlpha(lit(palette, '#ffffff'), 0.5)),
  };
}

function splashes(palette: Palette, line: Line, ms: number): Sprite[] {
  const { landMs, nibbles, bite, endMs } = line;
  const causes = [[landMs, 0.9], ...nibbles.map((nibble) => [nibble.ms, 0.2]), [bite.ms, bite.faint ? 0.3 : 1]];
  return causes.flatMap(([startMs, force]) =>
    startMs <= endMs ? splash(palette, poseAt(line, startMs), startMs, ms, force) : [],
  );
}

/** The line, the bobber, its splashes and any fish on it. */
export function tackle(palette: Palette, line: Line, ms: number): Sprite[] {
  const { castMs, landMs, endMs, scale } = line;
  if (ms >= endMs + RETRIEVE_MS) return splashes(palette, line, ms);
  const afloat = ms >= landMs && ms < endMs;
  const share = ms < landMs ? (ms - castMs) / FLIGHT_MS : 1 - (ms - endMs) / RETRIEVE_MS;
  const pose = afloat ? poseAt(line, ms) : inFlight(poseAt(line, ms < landMs ? landMs : endMs), share);
  const bobber: Sprite = {
    id: 'bobber',
    rect: around(pose, 46, 56 * Math.max(1, scale / 1.25)),
    look: Object.values(pose).join(),
    draw(context) {
      if (ms >= endMs && line.outcome === 'caught') drawFish(context, palette, pose);
      drawBobber(context, palette, pose, scale, afloat);
    },
  };
  return [thread(palette, pose, scale), bobber, ...splashes(palette, line, ms)];
}
