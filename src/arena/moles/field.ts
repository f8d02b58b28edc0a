import type { Point, Rect } from '../../core/geometry.ts';

export const HEAD_RADIUS = 40;

/** Where a head is when it is up. */
export const HOLES: Point[] = [0, 1, 2, 3, 4, 5].map((hole) => ({
  x: 130 + (hole % 3) * 190,
  y: hole < 3 ? 150 : 295,
}));

export function around({ x, y }: Point, radius: number): Rect {
  return { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
}

export interface Visitor {
  turn: number;
  /** Counted from 0. */
  hole: number;
  kind: 'mole' | 'bomb';
  fromMs: number;
  toMs: number;
}
