// A few of a picture's edges. Trying them at every size and place nearby costs less than one real comparison.
import { growRect, intersect, type Rect, wholeOf } from '../../../core/geometry.ts';
import type { Image } from '../../../core/image.ts';
import { GREY } from '../channels.ts';
import { heapBytes } from '../kernel.ts';
import { planesOf } from '../pyramid.ts';
import { type Edge, edgesOf, radiusOf, SPAN_PX } from './edges.ts';

/** Each has at least this share of the picture's highest step in grey. */
const EDGES = { count: 40, share: 0.5 };
/** An edge shows on the screen if this share of its step does. */
const SHOWN_SHARE = 0.2;
/** A try is given up when this many edges, and this share of those so far, do not show. */
const MISSING = { edges: 2, share: 0.3 };
/** From one size to the next, the furthest edge moves by this much. */
const SIZE_STEP_PX = 1.25;

export interface Placing {
  scale: number;
  region: Rect;
}

export const sketchOf = (picture: Image, core: Rect): Edge[] => edgesOf(picture, core, EDGES.share, EDGES.count);

/** How strongly the edges show from `origin`, or 0 if too many do not. Each has three numbers in `probes`. */
function strengthAt(grey: Uint8Array, origin: number, probes: Int32Array): number {
  let missing = 0;
  let strength = 0;
  for (let edge = 0, at = 0; at < probes.length; edge++, at += 3) {
    const step = grey[origin + probes[at]] - grey[origin + probes[at + 1]];
    if (step >= SHOWN_SHARE * probes[at + 2]) strength += Math.min(step, probes[at + 2]);
    else if (++missing > MISSING.edges + MISSING.share * edge) return 0;
  }
  return strength;
}

/** Where the edges show best, within `doubtPx` of a region and `furthest` times its size either way. Null if nowhere. */
export function placingOf(
  edges: Edge[],
  image: Image,
  region: Rect,
  doubtPx: number,
  furthest: number,
): Placing | null {
  const [halfWidth, halfHeight] = [region.width / 2, region.height / 2];
  const radius = radiusOf(edges);
  const around = growRect(
    region,
    Math.ceil(2 * (furthest - 1) * Math.max(halfWidth, halfHeight)) + doubtPx + SPAN_PX + 1,
  );
  const [{ address, stride }] = planesOf(image, GREY, intersect(around, wholeOf(image)) as Rect);
  const [grey, probes] = [heapBytes(), new Int32Array(edges.length * 3)];
  const steps = Math.floor(((furthest - 1) * radius) / SIZE_STEP_PX);
  let [best, bestStrength]: [Placing | null, number] = [null, 0];
  for (let step = -steps; step <= steps; step++) {
    const scale = 1 + (step * SIZE_STEP_PX) / radius;
    const [width, height] = [Math.round(region.width * scale), Math.round(region.height * scale)];
    for (let index = 0; index < edges.length; index++) {
      const edge = edges[index];
      const x = Math.max(
        -Math.min(0, edge.right),
        Math.min(width - 1 - Math.max(0, edge.right), Math.round(edge.x * scale + (width - 1) / 2)),
      );
      const y = Math.max(
        -Math.min(0, edge.down),
        Math.min(height - 1 - Math.max(0, edge.down), Math.round(edge.y * scale + (height - 1) / 2)),
      );
      probes[index * 3] = y * stride + x;
      probes[index * 3 + 1] = (y + edge.down) * stride + x + edge.right;
      probes[index * 3 + 2] = edge.greys[0] - edge.greys[2];
    }
    // At another size, some part of the picture still lies where the search put it.
    const [left, right] = spanOf(region.x, region.width, width, doubtPx, image.width);
    const [top, bottom] = spanOf(region.y, region.height, height, doubtPx, image.height);
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const strength = strengthAt(grey, address + y * stride + x, probes);
        if (strength > bestStrength) [best, bestStrength] = [{ scale, region: { x, y, width, height } }, strength];
      }
    }
  }
  return best;
}

/** Along one axis, the first and last place to start at. */
function spanOf(start: number, length: number, newLength: number, doubtPx: number, room: number): [number, number] {
  const other = start + length - newLength;
  return [Math.max(0, Math.min(start, other) - doubtPx), Math.min(room - newLength, Math.max(start, other) + doubtPx)];
}
