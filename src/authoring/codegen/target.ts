import type { TextOptions } from '../../api/targets.ts';
import type { Point, Rect } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';

/** How a script is to find what a person acted on. */
export interface Target {
  known: { phrase: string; options?: TextOptions } | { picture: Image };
  /** Where it was. */
  region: Rect;
  nth?: number;
  offset?: Point;
  doubt?: string;
}

export function distanceTo({ x, y }: Point, box: Rect): Point {
  return { x: Math.max(0, box.x - x, x - box.x - box.width), y: Math.max(0, box.y - y, y - box.y - box.height) };
}
