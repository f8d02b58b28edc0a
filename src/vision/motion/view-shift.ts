import { intersect, type Point, type Rect } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { median } from '../../core/statistics.ts';
import { lumaOf } from '../luma.ts';
import { vertexOffset } from './peak.ts';

const GRID = { columns: 3, rows: 2 };
/** A game's panels sit at the edges and do not shake with its world. */
const EDGE_SHARE = 0.06;
/** The part of a landmark's side that is compared. The rest is room to move in. */
const WINDOW_SHARE = 0.42;
/** A landmark has moved if a shift leaves less than this share of the difference that staying put leaves. */
const MOVED_SHARE = 0.6;
const SIDEWAYS_SLACK_PX = 2;
const AGREEMENT_PX = 1.25;
/** A line tied to the object moves with it. A panel stands still in a shake, so a bare majority is not enough. */
const OUTVOTING_RATIO = 2;

/** Detail across and down in the middle of a square. The weaker direction decides whether a shift can be seen. */
function detailOf(luma: Uint8Array, width: number, square: Rect): number {
  const inset = Math.floor((square.width * (1 - WINDOW_SHARE)) / 2);
  let across = 0;
  let down = 0;
  for (let y = square.y + inset; y < square.y + square.height - inset; y += 2) {
    for (let x = square.x + inset; x < square.x + square.width - inset; x += 2) {
      const at = y * width + x;
      // Capped, so that one glint does not outweigh a textured bank.
      across += Math.min(24, Math.abs(luma[at + 2] - luma[at]));
      down += Math.min(24, Math.abs(luma[at + 2 * width] - luma[at]));
    }
  }
  return Math.min(across, down) + down / 4;
}

/** Up to six well-textured squares, spread over the view and clear of `avoid`, by which to tell that the view moves. */
export function chooseLandmarks(view: Image, avoid: Rect, side: number): Rect[] {
  const luma = lumaOf(view);
  const [left, top] = [Math.round(view.width * EDGE_SHARE), Math.round(view.height * EDGE_SHARE)];
  const best = new Map<number, { square: Rect; detail: number }>();
  for (let y = top; y + side <= view.height - top; y += side >> 2) {
    for (let x = left; x + side <= view.width - left; x += side >> 2) {
      const square = { x, y, width: side, height: side };
      if (intersect(square, avoid)) continue;
      const row = Math.floor(((y + side / 2) * GRID.rows) / view.height);
      const cell = row * GRID.columns + Math.floor(((x + side / 2) * GRID.columns) / view.width);
      const detail = detailOf(luma, view.width, square);
      if (detail > (best.get(cell)?.detail ?? 0)) best.set(cell, { square, detail });
    }
  }
  return [...best.values()].map(({ square }) => square);
}

interface Comparison {
  /** The largest shift that can be tried. */
  reach: number;
  /** What is left when the square's content is taken to have moved. The sum ends early at `enough`. */
  difference(x: number, y: number, enough?: number): number;
}

function compare(before: Image, after: Image): Comparison {
  const [old, now, side] = [lumaOf(before), lumaOf(after), before.width];
  const window = Math.round(side * WINDOW_SHARE);
  const difference = (x: number, y: number, enough = Number.POSITIVE_INFINITY): number => {
    const start = ((side - window - y) >> 1) * side + ((side - window - x) >> 1);
    const shift = y * side + x;
    let sum = 0;
    for (let row = 0; row < window && sum < enough; row++) {
      for (let at = start + row * side, end = at + window; at < end; at++) sum += Math.abs(now[at + shift] - old[at]);
    }
    return sum;
  };
  return { reach: side - window - 1, difference };
}

function shiftOf({ reach, difference }: Comparison, expectedX: number): Point | null {
  let least = difference(0, 0) * MOVED_SHARE;
  let best: Point | null = null;
  const lastX = Math.min(reach, expectedX + SIDEWAYS_SLACK_PX);
  for (let x = Math.max(-reach, expectedX - SIDEWAYS_SLACK_PX); x <= lastX; x++) {
    for (let y = -reach; y <= reach; y++) {
      const left = difference(x, y, least);
      if (left < least) [least, best] = [left, { x, y }];
    }
  }
  if (!best) return null;
  const { x, y } = best;
  return {
    x: x + vertexOffset(difference(x - 1, y) ** 2, least ** 2, difference(x + 1, y) ** 2),
    y: y + vertexOffset(difference(x, y - 1) ** 2, least ** 2, difference(x, y + 1) ** 2),
  };
}

function contradicts({ reach, difference }: Comparison, shift: Point): boolean {
  const within = (px: number): number => Math.max(-reach, Math.min(reach, Math.round(px)));
  return difference(0, 0) < difference(within(shift.x), within(shift.y));
}

/**
 * How far the whole view moved between two frames, from each landmark before and after, or null if it stood still.
 * Water moves by itself, so a shift needs two witnesses. One may be the followed object, which moved by `objectMove`.
 */
export function viewShift(landmarks: [before: Image, after: Image][], objectMove: Point): Point | null {
  const comparisons = landmarks.map(([before, after]) => compare(before, after));
  const shifts = comparisons.flatMap((comparison) => shiftOf(comparison, Math.round(objectMove.x)) ?? []);
  const agree = (a: Point, b: Point): boolean => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) <= AGREEMENT_PX;
  const [witnesses = []] = shifts
    .map((shift) => [...shifts, objectMove].filter((other) => agree(shift, other)))
    .sort((a, b) => b.length - a.length);
  if (witnesses.length < 2) return null;
  // An object that kept pace with the view is the finest measure of it, and leaves no error to add up.
  const shift = witnesses.includes(objectMove)
    ? objectMove
    : { x: median(witnesses.map(({ x }) => x)), y: median(witnesses.map(({ y }) => y)) };
  const inFavour = witnesses.filter((witness) => witness !== objectMove).length;
  const against = comparisons.filter((comparison) => contradicts(comparison, shift)).length;
  return against > OUTVOTING_RATIO * inFavour ? null : shift;
}
