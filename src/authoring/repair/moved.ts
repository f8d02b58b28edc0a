import { centreOf, type Point } from '../../core/geometry.ts';
import type { Trial } from './trial.ts';

/** A thing that is further than this from wherever it was has moved. */
const MOVED_PX = 24;

export interface Moved {
  locator: string;
  from: Point;
  to: Point;
}

export function movedIn(old: Pick<Trial, 'uses'>, now: Pick<Trial, 'uses'>): Moved[] {
  const placesOf = ({ uses }: typeof old, name: string): Point[] =>
    (uses.get(name) ?? [])
      .map(({ region }) => centreOf(region))
      .map(({ x, y }) => ({ x: Math.round(x), y: Math.round(y) }));
  return [...now.uses.keys()].flatMap((locator) => {
    const [before, [to]] = [placesOf(old, locator), placesOf(now, locator)];
    const isFar = before.length > 0 && before.every(({ x, y }) => Math.hypot(x - to.x, y - to.y) > MOVED_PX);
    return isFar ? { locator, from: before[0], to } : [];
  });
}
