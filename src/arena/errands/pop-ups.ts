import type { Rect } from '../../core/geometry.ts';
import { Random } from '../../core/random.ts';

const LEAST_GAP_MS = 2500;

export interface PopUp {
  index: number;
  fromMs: number;
  panel: Rect;
  close: Rect;
  buy: Rect;
}

/** The offer that follows the closing of the one before, after a time that only the seed decides. */
export function popUpAfter(seed: number, index: number, closedMs: number, everyMs: number): PopUp {
  const random = new Random(seed, 1000 + index);
  const leastMs = Math.min(LEAST_GAP_MS, everyMs);
  const fromMs = everyMs === 0 ? Number.POSITIVE_INFINITY : closedMs + random.integer(leastMs, 2 * everyMs - leastMs);
  const panel = { x: random.integer(40, 280), y: random.integer(50, 170), width: 320, height: 180 };
  const lefts = random.chance(0.5) ? [24, 172] : [172, 24];
  const [close, buy] = lefts.map((left) => ({ x: panel.x + left, y: panel.y + 112, width: 124, height: 46 }));
  return { index, fromMs, panel, close, buy };
}
