import type { Surround } from './font.ts';
import type { Extent } from './layout.ts';
import { PAD, type Strip } from './strip.ts';
import { BESIDE, boxColumn } from './surround.ts';

/** From the middle of the digits, in strip pixels. The first lie clear of them, and settle most columns at once. */
const SEAM_ROWS = [-12, 12, -10, 10, -7, 7, -4, 4, 0];
/** Each side is sampled at several distances, so that a codec's ringing beside a stroke cancels out. */
const REACH = 5;
/** A cover may hide the outer edge of the last digit that it leaves. */
const OVERLAP = 4;
/** Nearer the side of the box than this, a cover has no room to hide a digit. */
const ROOM = 6;

/** How much the two sides of a source pixel differ in colour, both next to it and on average further out. */
function stepAcross({ image: { width, data }, stepX }: Strip, middle: number, row: number, enough: number): number {
  let red = 0;
  let green = 0;
  let blue = 0;
  let near = 0;
  for (let reach = 1; reach <= REACH; reach++) {
    const pixels = Math.max(reach, Math.round(reach * stepX));
    const left = (row * width + Math.max(0, middle - pixels)) * 4;
    const right = (row * width + Math.min(width - 1, middle + pixels)) * 4;
    red += data[left] - data[right];
    green += data[left + 1] - data[right + 1];
    blue += data[left + 2] - data[right + 2];
    if (reach > 1) continue;
    near = Math.abs(red) + Math.abs(green) + Math.abs(blue);
    if (near <= enough) return near;
  }
  return Math.min(near, (Math.abs(red) + Math.abs(green) + Math.abs(blue)) / REACH);
}

/**
 * The step in colour that crosses a strip column at every height but one, or 0 if it is no more than `enough`.
 * Art and ink make edges here and there, and the side of a dialog makes one all the way down.
 */
export function seamAt(strip: Strip, x: number, enough = 0): number {
  const { width, height } = strip.image;
  const middle = Math.min(width - 1, Math.floor((x - PAD + 0.5) * strip.stepX));
  let least = Number.POSITIVE_INFINITY;
  let second = least;
  for (const below of SEAM_ROWS) {
    const row = Math.min(height - 1, Math.max(0, Math.floor(strip.centreY + below * strip.stepY)));
    const step = stepAcross(strip, middle, row, enough);
    second = Math.min(second, Math.max(least, step));
    least = Math.min(least, step);
    if (second <= enough) return 0;
  }
  return second;
}

/** Whether a full-height edge that teaching never showed lies where it could hide the next digit. */
export function hasStraySeam(strip: Strip, extent: Extent, { seams }: Surround): boolean {
  if (seams.length === 0) return false;
  const isStray = (x: number): boolean => seamAt(strip, x, seams[Math.min(boxColumn(strip, x), seams.length - 1)]) > 0;
  const [from, to] = [Math.round(extent.from), Math.round(extent.to)];
  const [first, last] = [PAD + ROOM, strip.width - PAD - 1 - ROOM];
  for (let distance = -OVERLAP; distance < BESIDE / 2; distance++) {
    if (from - distance >= first && isStray(from - distance)) return true;
    if (to + distance <= last && isStray(to + distance)) return true;
  }
  return false;
}
