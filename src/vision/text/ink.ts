// Where a picture has edges that could be letters', found far more cheaply than the detector finds text.
import type { Rect } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { patchesOf } from '../patches.ts';

/** In levels. Fainter text than this is not looked for. */
const EDGE = 32;
/** An edge is a change between pixels this far apart. */
const SPAN_PX = 2;
/** Along a cell's side. */
const SAMPLES = 8;
/** In cells. A longer straight edge is a panel's or a row's, and no letter's. */
const LONGEST_STROKE = 14;
const [SIDE_EDGE, TOP_EDGE] = [1, 2];

/** The largest change of any channel between two pixels, with its sign. */
function changeOf(data: Uint8Array, from: number, to: number): number {
  const red = data[to] - data[from];
  const green = data[to + 1] - data[from + 1];
  const blue = data[to + 2] - data[from + 2];
  const most = Math.max(red, green, blue);
  const least = Math.min(red, green, blue);
  return most > -least ? most : least;
}

/** For each cell, whether its colour changes sharply from left to right, from top to bottom, or both. */
function edgesIn({ width, height, data }: Image, cellPx: number, columns: number): Uint8Array {
  const edges = new Uint8Array(columns * Math.ceil(height / cellPx));
  const pixels = new DataView(data.buffer, data.byteOffset);
  const differ = (a: number, b: number): boolean =>
    pixels.getInt32(4 * a, true) !== pixels.getInt32(4 * b, true) && Math.abs(changeOf(data, 4 * a, 4 * b)) >= EDGE;
  const step = Math.max(1, Math.min(SPAN_PX, Math.floor(cellPx / SAMPLES)));
  const down = SPAN_PX * width;
  for (let y = 0; y + SPAN_PX < height; y += step) {
    for (let left = 0, cell = Math.floor(y / cellPx) * columns; left < width; left += cellPx, cell++) {
      let found = edges[cell];
      const end = y * width + Math.min(left + cellPx, width - SPAN_PX);
      for (let at = y * width + left; at < end && found !== SIDE_EDGE + TOP_EDGE; at += step) {
        if (differ(at, at + SPAN_PX)) found |= SIDE_EDGE;
        if (differ(at, at + down)) found |= TOP_EDGE;
      }
      edges[cell] = found;
    }
  }
  return edges;
}

/** 1 for each cell that may hold part of a letter. */
export function inkIn(image: Image, cellPx: number, columns: number): Uint8Array {
  const edges = edgesIn(image, cellPx, columns);
  const ink = edges.map((found) => Number(found > 0));
  for (const straight of [SIDE_EDGE, TOP_EDGE]) {
    const isStraight = edges.map((found) => Number(found === straight));
    for (const { members, box } of patchesOf(isStraight, columns))
      if ((straight === SIDE_EDGE ? box.height : box.width) > LONGEST_STROKE) for (const cell of members) ink[cell] = 0;
  }
  return ink;
}

/** The box round the strokes in a region: the rows' stretches that have an edge each way. A button's end has only one. */
export function strokesIn({ width, data }: Image, region: Rect): Rect | null {
  let [left, right, top, bottom] = [width, -1, -1, -1];
  const end = Math.min(region.x + region.width, width - SPAN_PX);
  for (let y = region.y; y < region.y + region.height; y++) {
    let first = -1;
    let last = -1;
    let ways = 0;
    for (let x = region.x, at = 4 * (y * width + x); x < end; x++, at += 4) {
      const change = changeOf(data, at, at + 4 * SPAN_PX);
      if (change < EDGE && change > -EDGE) continue;
      ways |= change > 0 ? 1 : 2;
      if (first < 0) first = x;
      last = x;
    }
    if (ways === 3) [left, right, top, bottom] = [Math.min(left, first), Math.max(right, last), top < 0 ? y : top, y];
  }
  return top < 0 ? null : { x: left, y: top, width: right + SPAN_PX - left + 1, height: bottom - top + 1 };
}
