import { formatSize, sameSize } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { lumaOf } from '../luma.ts';

export interface Motion {
  /** How many pixels changed. */
  count: number;
  /** Their mean row, or null if there are none. */
  centreY: number | null;
}

/** The pixels whose luma differs by `threshold` or more between two pictures of one place. */
export function motionBetween(before: Image, after: Image, threshold: number): Motion {
  if (!sameSize(before, after)) {
    throw new RangeError(`A ${formatSize(before)} image cannot be compared with a ${formatSize(after)} one.`);
  }
  const [old, now] = [lumaOf(before), lumaOf(after)];
  let count = 0;
  let rowSum = 0;
  for (let y = 0, at = 0; y < after.height; y++) {
    for (const end = at + after.width; at < end; at++) {
      if (Math.abs(now[at] - old[at]) < threshold) continue;
      count++;
      rowSum += y;
    }
  }
  return { count, centreY: count > 0 ? rowSum / count : null };
}
