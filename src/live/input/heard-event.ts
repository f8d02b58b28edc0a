import type { Button, Modifier } from '../../core/actions.ts';
import type { Point } from '../../core/geometry.ts';

/** A trail has a point each time that the pointer has gone this far, and keeps the last so many. */
const [TRAIL_STEP_PX, TRAIL_POINTS] = [12, 60];

export type TimedPoint = Point & { ms: number };

/** What reached the game, whoever sent it. Points are shares of its width and height. `ms` is on the clock of what heard it. */
export type HeardEvent = { modifiers: Modifier[] } & (
  | { type: 'button'; down: boolean; button: Button; at: Point; ms: number; on?: string; trail?: TimedPoint[] }
  | { type: 'wheel'; at: Point; dx: number; dy: number }
  | { type: 'key'; down: boolean; code: string; key: string; ms: number; field?: 'plain' | 'secret' }
);

/** The pointer's path, in pixels, once it has come to this point. */
export function extendTrail(trail: TimedPoint[], point: TimedPoint): TimedPoint[] {
  const last = trail.at(-1);
  if (last && Math.hypot(point.x - last.x, point.y - last.y) < TRAIL_STEP_PX) return trail;
  return [...trail, point].slice(-TRAIL_POINTS);
}
