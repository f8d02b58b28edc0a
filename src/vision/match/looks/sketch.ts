// A few of a picture's edges. Trying them at every size and place nearby costs less than one real comparison.
import { growRect, intersect, type Rect, wholeOf } from '../../../core/geometry.ts';
import type { Image } from '../../../core/image.ts';
import { GREY } from '../channels.ts';
import { heapBytes } from '../kernel.ts';
import { planesOf } from '../pyramid.ts';
import { greyAt, spreadSample } from './tones.ts';

const EDGES = 40;
/** An edge is two pixels this far apart, whose step in grey is at least this share of the picture's highest. */
const [SPAN_PX, LEAST_STEP_SHARE] = [2, 0.5];
/** It shows on the screen if this share of its step does. */
const SHOWN_SHARE = 0.2;
/** A try is given up when this many edges, and this share of those so far, do not show. */
const MISSING = { edges: 2, share: 0.2 };
/** From one size to the next, the furthest edge moves by this much. */
const SIZE_STEP_PX = 1.25;

/** From the middle of the picture: its lighter pixel, and the way to its darker one. */
interface Edge {
  x: number;
  y: number;
  right: number;
  down: number;
  step: number;
}

export interface Placing {
  scale: number;
  region: Rect;
}

export function sketchOf(picture: Image, core: Rect): Edge[] {
  const { width, height, data } = picture;
  const eachEdge = (visit: (pixel: number, other: number, step: number) => void): void => {
    for (let y = core.y; y < core.y + core.height - SPAN_PX; y++) {
      for (let pixel = y * width + core.x, end = pixel + core.width - SPAN_PX; pixel < end; pixel++) {
        for (const other of [pixel + SPAN_PX, pixel + SPAN_PX * width]) {
          if (data[pixel * 4 + 3] < 255 || data[other * 4 + 3] < 255) continue;
          visit(pixel, other, greyAt(picture, pixel) - greyAt(picture, other));
        }
      }
    }
  };
  let highest = 1;
  eachEdge((_pixel, _other, step) => {
    highest = Math.max(highest, Math.abs(step));
  });
  const pairs: number[][] = [];
  eachEdge((pixel, other, step) => {
    if (Math.abs(step) >= LEAST_STEP_SHARE * highest) pairs.push(step > 0 ? [pixel, other] : [other, pixel]);
  });
  return spreadSample(pairs, EDGES).map(([lighter, darker]) => ({
    x: (lighter % width) - width / 2,
    y: Math.floor(lighter / width) - height / 2,
    right: (darker % width) - (lighter % width),
    down: Math.floor(darker / width) - Math.floor(lighter / width),
    step: greyAt(picture, lighter) - greyAt(picture, darker),
  }));
}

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
  const radius = Math.max(8, ...edges.map(({ x, y }) => Math.max(Math.abs(x), Math.abs(y))));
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
        Math.min(width - 1 - Math.max(0, edge.right), Math.round(edge.x * scale + width / 2)),
      );
      const y = Math.max(
        -Math.min(0, edge.down),
        Math.min(height - 1 - Math.max(0, edge.down), Math.round(edge.y * scale + height / 2)),
      );
      probes[index * 3] = y * stride + x;
      probes[index * 3 + 1] = (y + edge.down) * stride + x + edge.right;
      probes[index * 3 + 2] = edge.step;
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
