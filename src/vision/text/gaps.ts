import type { Image } from '../../core/image.ts';
import { percentile } from '../../core/statistics.ts';

/** A column with weaker edges than this share of the line's strong ones holds no ink. */
const BLANK = 0.3;

/** The strongest change of colour down each column, within the rows that letters fill. */
function edgesOf({ width, height, data }: Image): number[] {
  const [top, bottom, step] = [Math.round(height * 0.12), Math.round(height * 0.88), 3 * 4 * width];
  return Array.from({ length: width }, (_, x) => {
    let most = 0;
    for (let at = 4 * (top * width + x), end = 4 * bottom * width - step; at < end; at += 4 * width) {
      const change =
        Math.abs(data[at] - data[at + step]) +
        Math.abs(data[at + 1] - data[at + step + 1]) +
        Math.abs(data[at + 2] - data[at + step + 2]);
      most = Math.max(most, change);
    }
    return most;
  });
}

/** The widest run of blank columns between each character's middle and the one before, in pixels of the line. */
export function gapsBefore(line: Image, middles: readonly number[]): number[] {
  const edges = edgesOf(line);
  const blank = BLANK * percentile(edges, 0.75);
  return middles.map((middle, at) => {
    let [run, widest] = [0, 0];
    for (let x = Math.round(middles[at - 1] ?? middle); x < middle; x++) {
      run = edges[x] < blank ? run + 1 : 0;
      widest = Math.max(widest, run);
    }
    return widest;
  });
}
