import { type Rect, sameSize } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { patchesOf } from '../../vision/patches.ts';

/** In levels. */
const INK = 48;
const LARGEST_DOT_PX = 40;
/** More than this many marks are a game in motion. */
const MOST_MARKS = 300;
const ENOUGH_DOTS = 4;
/** A dot's width over its height. */
const LEAST_DOT_SHAPE = 0.8;

/** Whether a row of small, like marks has come, as the dots of a password of `count` characters do. */
export function showsNewDots(before: Image, after: Image, count: number): boolean {
  if (count < ENOUGH_DOTS || !sameSize(before, after)) return false;
  const differs = (at: number): boolean => Math.abs(before.data[at] - after.data[at]) > INK;
  const isNew = new Uint8Array(before.data.length / 4).map((_, pixel) =>
    Number(differs(4 * pixel) || differs(4 * pixel + 1) || differs(4 * pixel + 2)),
  );
  const marks = patchesOf(isNew, before.width)
    .filter(({ members, box }) => members.length > 4 && box.height <= LARGEST_DOT_PX)
    .map(({ box }) => box)
    .sort((a, b) => a.x - b.x);
  const isNext = (a: Rect, b: Rect): boolean =>
    Math.max(Math.abs(a.y - b.y), Math.abs(a.height - b.height)) <= 1 &&
    b.x > a.x &&
    b.x - a.x - a.width <= 2 * a.height;
  // Dots may touch, so a row is measured by its ink. The last dot may not be drawn yet.
  const inkFrom = (mark: Rect | undefined): number =>
    mark ? mark.width + inkFrom(marks.find((other) => isNext(mark, other))) : 0;
  const wanted = Math.min(ENOUGH_DOTS, count - 1);
  return marks.length <= MOST_MARKS && marks.some((mark) => inkFrom(mark) >= LEAST_DOT_SHAPE * wanted * mark.height);
}
