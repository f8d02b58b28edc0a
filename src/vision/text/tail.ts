import type { Image } from '../../core/image.ts';
import { median } from '../../core/statistics.ts';

/** As shares of the line's height: half of a digit's width, how far digits stray from their baseline, and a Q's tail. */
const REACH = 0.18;
const LEVEL = 0.045;
const [SHORTEST_TAIL, LONGEST_TAIL] = [0.06, 0.22];
const [INK, SCENERY] = [0.5, 0.15];

/** The lowest row under a character with an edge of this share of its strongest, as a share of the line's height. */
function footOf({ width, height, data }: Image, middle: number, strength: number): number {
  const [from, to] = [-1, 1].map((side) => Math.min(width, Math.max(0, Math.round(middle + side * REACH * height))));
  const edges = Array.from({ length: height - 2 }, (_, y) => {
    let most = 0;
    for (let at = 4 * (y * width + from); at < 4 * (y * width + to); at++)
      most = Math.max(most, Math.abs(data[at] - data[at + 8 * width]));
    return most;
  });
  const strong = strength * Math.max(...edges);
  return edges.findLastIndex((edge) => edge >= strong) / height;
}

/**
 * Whether the last of a number's digits reaches below the rest, as Q does. In a font with a narrow Q the recogniser
 * is sure that it is a zero, and `8.54Q` would be read as `8.540`.
 */
export function endsInTail(line: Image, middles: readonly number[]): boolean {
  const digits = middles.slice(0, -1);
  const baseline = median(digits.map((middle) => footOf(line, middle, INK)));
  const tail = footOf(line, middles[digits.length], INK) - baseline;
  // Scenery could pass for a tail, so there must be none under the other digits.
  const isClear = digits.every((middle) => footOf(line, middle, SCENERY) - baseline <= LEVEL);
  return isClear && tail >= SHORTEST_TAIL && tail <= LONGEST_TAIL;
}
