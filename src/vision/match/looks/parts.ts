// A layout places and rounds each thing in it by itself, so an icon and its caption may stand a little apart from before.
import { boundsOf, type Point, type Rect } from '../../../core/geometry.ts';
import type { Image } from '../../../core/image.ts';
import { greyAt, greyBetween } from './tones.ts';

const MOST_SHIFT_PX = 2;
/** Neighbours that differ by this many levels are on an edge. */
const EDGE_LEVELS = 24;
const MOST_SAMPLES = 128;
/** A part has moved only if that explains a good share of how it differs. Otherwise another letter could creep into place. */
const MOST_LEFT_SHARE = 2 / 3;
/** In levels a pixel. A part that differs more wherever it is put is something else. */
const MOST_MEAN_DIFFERENCE = 40;
/** A part this large either way is no small letter, and may also be drawn a pixel longer or shorter. */
const LEAST_STRETCHED_PX = 20;

type Sample = Point & { grey: number };

/** Where a part is. Scaling may have dropped or doubled one line of it, beyond which it is a pixel further. */
interface Move {
  shift: Point;
  stretch?: { isBeyond: (at: Point) => boolean; shift: Point };
}

/** Edges that touch, such as those of an icon or a word. */
interface Part {
  edges: number[];
  /** The plain pixels that are nearest to it. */
  surround: number[];
  samples: Sample[];
  box: Rect;
}

const SHIFTS: Point[] = Array.from({ length: (2 * MOST_SHIFT_PX + 1) ** 2 }, (_, index) => ({
  x: (index % (2 * MOST_SHIFT_PX + 1)) - MOST_SHIFT_PX,
  y: Math.floor(index / (2 * MOST_SHIFT_PX + 1)) - MOST_SHIFT_PX,
})).sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y));

const HALF_STEPS = SHIFTS.slice(1, 9).map(({ x, y }) => ({ x: x / 2, y: y / 2 }));

export function partsOf(picture: Image): Part[] {
  const { width, height, data } = picture;
  const visitNeighbours = (pixel: number, visit: (other: number) => void): void => {
    if (pixel % width > 0) visit(pixel - 1);
    if (pixel % width < width - 1) visit(pixel + 1);
    if (pixel >= width) visit(pixel - width);
    if (pixel < width * (height - 1)) visit(pixel + width);
  };
  const isEdge = new Uint8Array(width * height);
  for (let pixel = 0; pixel < isEdge.length; pixel++) {
    if (data[pixel * 4 + 3] < 255) continue;
    visitNeighbours(pixel, (other) => {
      const isStep = Math.abs(greyAt(picture, pixel) - greyAt(picture, other)) >= EDGE_LEVELS;
      if (isStep && data[other * 4 + 3] === 255) isEdge[pixel] = 1;
    });
  }
  const parts: Part[] = [];
  const owners = new Int32Array(isEdge.length).fill(-1);
  for (let first = 0; first < isEdge.length; first++) {
    if (!isEdge[first] || owners[first] >= 0) continue;
    const edges = [first];
    owners[first] = parts.length;
    for (const pixel of edges) {
      visitNeighbours(pixel, (other) => {
        if (!isEdge[other] || owners[other] >= 0) return;
        owners[other] = parts.length;
        edges.push(other);
      });
    }
    const samples = edges
      .filter((_, index) => index % Math.ceil(edges.length / MOST_SAMPLES) === 0)
      .map((pixel) => ({ x: pixel % width, y: Math.floor(pixel / width), grey: greyAt(picture, pixel) }));
    parts.push({
      edges,
      surround: [],
      samples,
      box: boundsOf(samples.map(({ x, y }) => ({ x, y, width: 1, height: 1 }))),
    });
  }
  const spreading = parts.flatMap(({ edges }) => edges);
  for (const pixel of spreading) {
    visitNeighbours(pixel, (other) => {
      if (owners[other] >= 0 || data[other * 4 + 3] < 255) return;
      owners[other] = owners[pixel];
      parts[owners[pixel]].surround.push(other);
      spreading.push(other);
    });
  }
  return parts;
}

function differenceAt({ x, y, grey }: Sample, seen: Image, shift: Point): number {
  if (shift.x % 1 || shift.y % 1) return Math.abs(greyBetween(seen, x + shift.x, y + shift.y) - grey);
  const column = Math.max(0, Math.min(seen.width - 1, x + shift.x));
  const row = Math.max(0, Math.min(seen.height - 1, y + shift.y));
  return Math.abs(greyAt(seen, row * seen.width + column) - grey);
}

/** It stops counting once it is past `most`. */
function differenceOf(samples: Sample[], seen: Image, shift: Point, most: number): number {
  let total = 0;
  for (let index = 0; index < samples.length && total <= most; index++)
    total += differenceAt(samples[index], seen, shift);
  return total;
}

/** Null if the part is nowhere near. */
function shiftOf({ samples }: Part, seen: Image): Point | null {
  const unmoved = differenceOf(samples, seen, SHIFTS[0], Infinity);
  let [best, least] = [SHIFTS[0], unmoved];
  const tryShift = (shift: Point): void => {
    const difference = differenceOf(samples, seen, shift, least);
    if (difference < least) [best, least] = [shift, difference];
  };
  for (const shift of SHIFTS) tryShift(shift);
  const { x, y } = best;
  for (const half of HALF_STEPS) tryShift({ x: x + half.x, y: y + half.y });
  if (least > MOST_MEAN_DIFFERENCE * samples.length) return null;
  return least < MOST_LEFT_SHARE * unmoved ? best : SHIFTS[0];
}

function stretchOf({ samples, box }: Part, seen: Image, shift: Point): Move['stretch'] {
  if (Math.min(box.width, box.height) < LEAST_STRETCHED_PX) return undefined;
  let [best, bestGain]: [Move['stretch'], number] = [undefined, 0];
  for (const axis of ['x', 'y'] as const) {
    for (const side of [-1, 1]) {
      const inwards = samples.toSorted((a, b) => side * (b[axis] - a[axis]));
      for (const further of [-1, 1].map((step) => ({ ...shift, [axis]: shift[axis] + step }))) {
        let [before, after] = [0, 0];
        for (const [index, sample] of inwards.entries()) {
          before += differenceAt(sample, seen, shift);
          after += differenceAt(sample, seen, further);
          const endsLine = inwards[index + 1]?.[axis] !== sample[axis];
          if (!endsLine || after > MOST_LEFT_SHARE * before || before - after <= bestGain) continue;
          bestGain = before - after;
          best = { isBeyond: (at) => side * (at[axis] - sample[axis]) >= 0, shift: further };
        }
      }
    }
  }
  return best;
}

/**
 * The picture with its parts where the crop has them, if any has moved. It is the picture that is redrawn, with every
 * edge kept, so that neither a mark of its own nor one on the screen can be lost between two parts.
 */
export function withPartsMoved(picture: Image, parts: Part[], seen: Image): Image | null {
  const shifts: Point[] = [];
  for (const part of parts) {
    const shift = shiftOf(part, seen);
    if (!shift) return null;
    shifts.push(shift);
  }
  const moves = shifts.map((shift, index): Move => ({ shift, stretch: stretchOf(parts[index], seen, shift) }));
  if (moves.every(({ shift, stretch }) => shift === SHIFTS[0] && !stretch)) return null;
  const { width, height, data: from } = picture;
  const data = new Uint8Array(from);
  const paint = (pixels: number[], shift: Point): void => {
    // For half a pixel, each is blended with the next.
    const [right, down] = [Math.floor(shift.x), Math.floor(shift.y)];
    for (const pixel of pixels) {
      const x = pixel % width;
      const y = Math.floor(pixel / width);
      if (x + right < 0 || y + down < 0 || x + right >= width || y + down >= height) continue;
      const before = shift.x > right && x > 0 ? 4 : 0;
      const above = shift.y > down && y > 0 ? 4 * width : 0;
      for (let at = pixel * 4; at < pixel * 4 + 3; at++)
        data[at + 4 * (down * width + right)] =
          (from[at] + from[at - before] + from[at - above] + from[at - before - above] + 2) >> 2;
    }
  };
  for (const layer of ['surround', 'edges'] as const) {
    for (const [index, { shift, stretch }] of moves.entries()) {
      const pixels = parts[index][layer];
      paint(pixels, shift);
      if (stretch)
        paint(
          pixels.filter((pixel) => stretch.isBeyond({ x: pixel % width, y: Math.floor(pixel / width) })),
          stretch.shift,
        );
    }
  }
  return { width, height, data };
}
