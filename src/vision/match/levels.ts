import type { Rect } from '../../core/geometry.ts';
import type { Channel } from './channels.ts';
import { DEEPEST_LEVEL } from './pyramid.ts';
import { createStencil, deviationOf, type Stencil, scoreOf } from './stencil.ts';

/** Below this standard deviation, in levels, noise would decide a correlation. */
export const FLAT_DEVIATION = 3;
const FEWEST_CELLS = 48;
const LEAST_COARSE_DEVIATION = 2;
/** A level leaves out a border. The rest must hold this share of the variation, or a strong pattern of its own. */
const LEAST_COVERED_VARIATION = 0.4;
const STRONG_DEVIATION = 16;
/** The more cells there are, the weaker the correlation that still stands out from chance. */
const SLACK_LIMITS = [
  { cells: 1000, slack: 0.8 },
  { cells: 300, slack: 0.6 },
  { cells: 100, slack: 0.45 },
  { cells: FEWEST_CELLS, slack: 0.35 },
];

/** A template with its pixels merged into square cells of 2^depth. */
export interface Level extends Stencil {
  depth: number;
  /** The cells start half a cell in, so that they lie on the template however it falls on the image's cells. */
  insetPx: number;
  /** Each cell is averaged with three neighbours, which steadies thin strokes. Such a level can only be scanned. */
  isSmoothed: boolean;
  /** The most that a perfect copy scores below 1 here, when it falls between the image's cells. */
  slack: number;
}

/** One channel of a template, at full size and then at each coarser level where it can still be recognised. */
export interface Pattern {
  channel: Channel;
  isFlat: boolean;
  levels: Level[];
}

type BoxSum = (x: number, y: number, side: number) => number;

function boxSums(bytes: Uint8Array, stride: number, { width, height }: Stencil): BoxSum {
  const across = width + 1;
  // Totals may wrap, since the differences between them are small.
  const totals = new Int32Array(across * (height + 1));
  for (let y = 0; y < height; y++) {
    for (let x = 0, row = 0; x < width; x++) {
      row += bytes[y * stride + x];
      totals[(y + 1) * across + x + 1] = totals[y * across + x + 1] + row;
    }
  }
  return (x, y, side) => {
    const [top, bottom] = [y * across + x, (y + side) * across + x];
    return (totals[bottom + side] - totals[bottom] - totals[top + side] + totals[top]) | 0;
  };
}

function shiftedScore(level: Stencil, isFlat: boolean, valueAt: (x: number, y: number) => number): number {
  let [sum, squares, products] = [0, 0, 0];
  for (let y = 0; y < level.height; y++) {
    for (let x = 0; x < level.width; x++) {
      if (!level.mask[y * level.maskStride + x]) continue;
      const value = valueAt(x, y);
      sum += value;
      squares += value * value;
      products += value * level.values[y * level.stride + x];
    }
  }
  return scoreOf(level, isFlat, sum, squares, products);
}

/** The summed squared deviation of the pixels in a part of a stencil. */
function variationIn({ values, stride, mask, maskStride }: Stencil, part: Rect): number {
  let [count, sum, squares] = [0, 0, 0];
  for (let y = part.y; y < part.y + part.height; y++) {
    for (let x = part.x; x < part.x + part.width; x++) {
      const value = values[y * stride + x];
      count += mask[y * maskStride + x] & 1;
      sum += value;
      squares += value * value;
    }
  }
  return squares - (sum * sum) / Math.max(1, count);
}

interface Source {
  full: Stencil;
  isFlat: boolean;
  values: BoxSum;
  mask?: BoxSum;
}

function coarseLevel({ full, isFlat, values, mask }: Source, depth: number, isSmoothed: boolean): Level | null {
  const [cell, span] = [2 ** depth, isSmoothed ? 2 : 1];
  const size = { width: (full.width >> depth) - span, height: (full.height >> depth) - span };
  if (Math.min(size.width, size.height) < 2) return null;
  const [side, insetPx] = [cell * span, cell / 2];
  const meanAt = (x: number, y: number): number => (values(x, y, side) / (side * side) + 0.5) | 0;
  const stencil = createStencil(size, (x, y) =>
    mask && mask(x * cell, y * cell, side + cell) < 255 * (side + cell) * (side + cell)
      ? -1
      : meanAt(x * cell + insetPx, y * cell + insetPx),
  );
  if (stencil.count < FEWEST_CELLS || (!isFlat && deviationOf(stencil) < LEAST_COARSE_DEVIATION)) return null;
  if (deviationOf(stencil) < STRONG_DEVIATION) {
    const covered = variationIn(full, { x: insetPx, y: insetPx, width: size.width * cell, height: size.height * cell });
    if (covered < LEAST_COVERED_VARIATION * (full.squares - full.sum ** 2 / full.count)) return null;
  }
  const scores = [0, cell].flatMap((left) =>
    [0, cell].map((top) => shiftedScore(stencil, isFlat, (x, y) => meanAt(x * cell + left, y * cell + top))),
  );
  const slack = 1 - Math.min(...scores);
  const standsOut = SLACK_LIMITS.some((limit) => stencil.count >= limit.cells && slack <= limit.slack);
  return standsOut ? { ...stencil, depth, insetPx, isSmoothed, slack } : null;
}

export const fullLevel = (full: Stencil): Level => ({ ...full, depth: 0, insetPx: 0, isSmoothed: false, slack: 0 });

export function patternOf(full: Stencil, channel: Channel): Pattern {
  const isFlat = deviationOf(full) < FLAT_DEVIATION;
  const values = boxSums(full.values, full.stride, full);
  const mask = full.maskStride > 0 ? boxSums(full.mask, full.maskStride, full) : undefined;
  const source = { full, isFlat, values, mask };
  const levels = [fullLevel(full)];
  for (let depth = 1; depth <= DEEPEST_LEVEL; depth++) {
    const level = coarseLevel(source, depth, false) ?? coarseLevel(source, depth, true);
    if (level) levels.push(level);
  }
  return { channel, isFlat, levels };
}
