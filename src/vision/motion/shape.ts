import type { Point, Size } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { median } from '../../core/statistics.ts';
import { EDGE_VALUES, edgeField, edgePoints, measureEdge, STRENGTH } from './edges.ts';

/** An edge counts in full down to this share of its contrast in the picture. Fainter ones, such as ripples, count less. */
const DIMMEST_SHARE = 0.3;
/** A place is given up once it is this many points behind the pace. */
const PATIENCE_POINTS = 4;

/** A picture as the places and directions of its edges. */
export interface Shape extends Size {
  points: Point[];
  /** For each point: the direction of its edge, then the strength from which an edge counts in full. */
  edges: Float32Array;
  /** That strength for its middling point. */
  fullStrength: number;
}

/** Scores a shape with its corner at a pixel. A place that falls too far behind the score `pace` gets 0. */
export type Scorer = (corner: number, pace: number) => number;

export function shapeOf(picture: Image, cutout?: Image): Shape {
  const points = edgePoints(picture, cutout);
  const edges = new Float32Array(points.length * EDGE_VALUES);
  for (const [index, { edge }] of points.entries()) {
    for (let slope = 0; slope < STRENGTH; slope++) edges[index * EDGE_VALUES + slope] = edge[slope] / edge[STRENGTH];
    edges[index * EDGE_VALUES + STRENGTH] = edge[STRENGTH] * DIMMEST_SHARE;
  }
  const fullStrength = median(points.map(({ edge }) => edge[STRENGTH])) * DIMMEST_SHARE;
  return {
    fullStrength,
    width: picture.width,
    height: picture.height,
    points: points.map(({ x, y }) => ({ x, y })),
    edges,
  };
}

/** The score is the mean cosine between the shape's edges and the image's. */
export function scorerOf({ points, edges }: Shape, image: Image): Scorer {
  const field = edgeField(image);
  const offsets = Int32Array.from(points, ({ x, y }) => y * field.image.width + x);
  const seen = field.values;
  return (corner, pace) => {
    let sum = 0;
    let due = -PATIENCE_POINTS;
    for (let point = 0, own = 0; point < offsets.length; point++, own += EDGE_VALUES) {
      const pixel = corner + offsets[point];
      const at = pixel * EDGE_VALUES;
      const strength = seen[at + STRENGTH] || measureEdge(field, pixel);
      const full = edges[own + STRENGTH];
      // Open water has next to no vote, and is most of the work.
      if (strength * 4 > full) {
        const across = edges[own] * seen[at] + edges[own + 1] * seen[at + 1] + edges[own + 2] * seen[at + 2];
        const down = edges[own + 3] * seen[at + 3] + edges[own + 4] * seen[at + 4] + edges[own + 5] * seen[at + 5];
        sum += (across + down) / Math.max(strength, full);
      }
      due += pace;
      if (sum < due) return 0;
    }
    return Math.min(1, sum / offsets.length);
  };
}
