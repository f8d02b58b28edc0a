import type { Side } from '../../api/script/locators.ts';
import type { TextOptions } from '../../api/targets.ts';
import type { Point, Rect } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';

/** How a script is to find what a person acted on. */
export interface Target {
  known: { phrase: string; options?: TextOptions } | { picture: Image; exact?: boolean };
  /** Where it was. */
  region: Rect;
  beside?: { phrase: string; side?: Side };
  nth?: number;
  offset?: Point;
  /** Its look in another play. */
  or?: Target;
  doubt?: string;
}

export const phraseOf = (target: Target | null | undefined): string | null =>
  target && 'phrase' in target.known ? target.known.phrase : null;

export const orElse = (target: Target, look: Target): Target => ({
  ...target,
  or: target.or ? orElse(target.or, look) : look,
});

export function distanceTo({ x, y }: Point, box: Rect): Point {
  return { x: Math.max(0, box.x - x, x - box.x - box.width), y: Math.max(0, box.y - y, y - box.y - box.height) };
}

export const pixelsTo = (at: Point, box: Rect): number => Math.hypot(...Object.values(distanceTo(at, box)));
