// A control that swells and shrinks. Its size and place are fitted to a fraction of a pixel, and it is scaled back.
import type { Point, Size } from '../../../core/geometry.ts';
import { createImage, type Image } from '../../../core/image.ts';
import { type Edge, radiusOf } from './edges.ts';
import { greyBetween } from './tones.ts';

const STEPS_PX = [1, 0.5, 0.25, 0.125];
const MOST_MOVES = 8;

/** Where a picture's middle lies in an image, and how large it is there. */
export interface Pose extends Point {
  scale: number;
}

function correlationAt(edges: Edge[], image: Image, pose: Pose): number {
  let [wantedSum, seenSum, wantedSquares, seenSquares, products] = [0, 0, 0, 0, 0];
  for (const { x, y, right, down, greys } of edges) {
    for (let along = 0; along < 3; along++) {
      const wanted = greys[along];
      const seen = greyBetween(
        image,
        pose.x + pose.scale * (x + (right * along) / 2),
        pose.y + pose.scale * (y + (down * along) / 2),
      );
      wantedSum += wanted;
      seenSum += seen;
      wantedSquares += wanted * wanted;
      seenSquares += seen * seen;
      products += wanted * seen;
    }
  }
  const count = 3 * edges.length;
  const spreads = (count * wantedSquares - wantedSum * wantedSum) * (count * seenSquares - seenSum * seenSum);
  return spreads >= 1 ? (count * products - wantedSum * seenSum) / Math.sqrt(spreads) : 0;
}

/** Climbs to the pose at which the edges agree best. With `isSized`, the scale stays as it is. */
export function fittedPose(edges: Edge[], image: Image, start: Pose, isSized = false): Pose & { score: number } {
  const radius = radiusOf(edges);
  let best = { ...start, score: correlationAt(edges, image, start) };
  for (const stepPx of STEPS_PX) {
    for (let move = 0, before = -Infinity; move < MOST_MOVES && best.score > before; move++) {
      before = best.score;
      for (const key of isSized ? (['x', 'y'] as const) : (['scale', 'x', 'y'] as const)) {
        for (const step of [stepPx, -stepPx]) {
          const pose = { ...best, [key]: best[key] + (key === 'scale' ? step / radius : step) };
          pose.score = correlationAt(edges, image, pose);
          if (pose.score <= best.score) continue;
          best = pose;
          break;
        }
      }
    }
  }
  return best;
}

/** Four source pixels for each of `length` along one axis, weighted by Catmull and Rom's cubic, which blurs little. */
function tapsOf(
  middle: number,
  scale: number,
  length: number,
  room: number,
): { from: Int32Array; weights: Float64Array } {
  const [from, weights] = [new Int32Array(4 * length), new Float64Array(4 * length)];
  for (let index = 0; index < length; index++) {
    const at = middle + scale * (index - (length - 1) / 2);
    for (let tap = 0; tap < 4; tap++) {
      const source = Math.floor(at) - 1 + tap;
      const gap = Math.abs(source - at);
      from[4 * index + tap] = Math.max(0, Math.min(room - 1, source));
      weights[4 * index + tap] = gap < 1 ? (1.5 * gap - 2.5) * gap * gap + 1 : ((2.5 - 0.5 * gap) * gap - 4) * gap + 2;
    }
  }
  return { from, weights };
}

/** What the image shows at a pose, brought to the picture's size. */
export function scaledBack(image: Image, { x, y, scale }: Pose, size: Size): Image {
  const [across, down] = [tapsOf(x, scale, size.width, image.width), tapsOf(y, scale, size.height, image.height)];
  const first = across.from[0];
  const row = new Float64Array(4 * (across.from[across.from.length - 1] - first + 1));
  const crop = createImage(size);
  const data = new Uint8ClampedArray(crop.data.buffer);
  for (let line = 0, out = 0; line < size.height; line++) {
    row.fill(0);
    for (let tap = 4 * line; tap < 4 * line + 4; tap++) {
      const start = 4 * (down.from[tap] * image.width + first);
      for (let at = 0; at < row.length; at++) row[at] += down.weights[tap] * image.data[start + at];
    }
    for (let at = 0; at < 4 * size.width; at++, out++) {
      let sum = 0;
      for (let tap = at & ~3; tap < (at & ~3) + 4; tap++)
        sum += across.weights[tap] * row[4 * (across.from[tap] - first) + (at & 3)];
      data[out] = sum;
    }
  }
  return crop;
}
