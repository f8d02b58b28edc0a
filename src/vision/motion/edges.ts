import type { Point } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';

/** For each pixel: the slopes of red, green and blue across and down, then the length of those six. */
export const EDGE_VALUES = 7;
export const STRENGTH = 6;

const MOST_POINTS = 96;
/** An edge weaker than this share of the strong ones is taken for the picture's background. */
const WEAKEST_SHARE = 0.22;
/** A step of 6 levels. */
const FAINTEST_EDGE = 24;
const GOLDEN_SHARE = 0.618034;

export interface EdgePoint extends Point {
  /** Its `EDGE_VALUES` numbers. */
  edge: Int16Array;
}

/** An image's edges, each measured when it is first wanted. Until then its strength is 0. */
export interface EdgeField {
  image: Image;
  values: Int16Array;
}

export function edgeField(image: Image): EdgeField {
  return { image, values: new Int16Array(image.width * image.height * EDGE_VALUES) };
}

/** Writes the Sobel slopes of one pixel, which may not lie on the border, and returns their strength. */
export function measureEdge({ image: { data, width }, values: edges }: EdgeField, pixel: number): number {
  const row = width * 4;
  const out = pixel * EDGE_VALUES;
  let energy = 0;
  for (let channel = 0; channel < 3; channel++) {
    const at = pixel * 4 + channel;
    const falling = data[at + row + 4] - data[at - row - 4];
    const rising = data[at - row + 4] - data[at + row - 4];
    const across = falling + rising + 2 * (data[at + 4] - data[at - 4]);
    const down = falling - rising + 2 * (data[at + row] - data[at - row]);
    edges[out + channel] = across;
    edges[out + channel + 3] = down;
    energy += across * across + down * down;
  }
  edges[out + STRENGTH] = Math.sqrt(energy) || 1;
  return edges[out + STRENGTH];
}

function strongestOfEachCell(points: EdgePoint[], side: number): EdgePoint[] {
  const cells = new Map<number, EdgePoint>();
  for (const point of points) {
    const cell = (Math.floor(point.y / side) << 16) + Math.floor(point.x / side);
    if (!cells.has(cell)) cells.set(cell, point);
  }
  return [...cells.values()];
}

/** Any few points in a row lie all over the picture, so a place is not given up because one part of it is hidden. */
function mingled(points: EdgePoint[]): EdgePoint[] {
  return points
    .toSorted((a, b) => a.y - b.y || a.x - b.x)
    .map((point, rank) => ({ point, turn: (rank * GOLDEN_SHARE) % 1 }))
    .sort((a, b) => a.turn - b.turn)
    .map(({ point }) => point);
}

/** The picture's clear edges, spread over all of it, or over what is not transparent in `cutout`. */
export function edgePoints(image: Image, cutout?: Image): EdgePoint[] {
  const field = edgeField(image);
  const all: EdgePoint[] = [];
  for (let y = 1; y < image.height - 1; y++) {
    for (let x = 1; x < image.width - 1; x++) {
      const pixel = y * image.width + x;
      if (cutout?.data[4 * pixel + 3] === 0 || measureEdge(field, pixel) < FAINTEST_EDGE) continue;
      all.push({ x, y, edge: field.values.subarray(pixel * EDGE_VALUES, (pixel + 1) * EDGE_VALUES) });
    }
  }
  if (all.length === 0) return [];
  all.sort((a, b) => b.edge[STRENGTH] - a.edge[STRENGTH]);
  const strong = all[Math.floor(all.length / 20)].edge[STRENGTH];
  const clear = all.filter(({ edge }) => edge[STRENGTH] >= strong * WEAKEST_SHARE);
  let points = clear;
  for (let side = 2; points.length > MOST_POINTS; side++) points = strongestOfEachCell(clear, side);
  return mingled(points);
}
