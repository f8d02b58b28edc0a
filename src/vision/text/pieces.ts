// Cuts a picture into the pieces that could hold text. The cuts depend on the pixels alone, so a piece that was searched
// before need not be searched again, and the answer is still that of a fresh search.
import { boundsOf, growRect, intersect, overlaps, type Rect, wholeOf } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { boxOf, patchesOf } from '../patches.ts';
import { SIDE_STEP } from './boxes.ts';

/** All lengths are at the size that the detector sees. Those below this one are in cells. */
const CELL_PX = 8;
/** A longer straight edge is a panel's or a row's, and no letter's. */
const LONGEST_STROKE = 14;
/** Ink is joined across this many blank cells, as the words of a line are. */
const WIDEST_GAP = 2;
/** A patch of ink that is larger than the first of each pair is cut on a fixed grid of the second. */
const [ACROSS, DOWN] = [
  [48, 24],
  [20, 12],
];
/** The detector is shown this much more round a patch, and this much more beyond a cut. */
const [MARGIN, OVERLAP] = [1, 2];
/** In levels. Fainter text than this is not looked for. */
const EDGE = 32;
const [SIDE_EDGE, TOP_EDGE] = [1, 2];

export interface Piece {
  /** What the detector is shown. */
  seen: Rect;
  /** The part of that whose text counts. No two pieces share any. */
  kept: Rect;
}

/** For each cell, whether its colour changes sharply from left to right, from top to bottom, or both. */
function edgesIn({ width, height, data }: Image, cellPx: number, columns: number): Uint8Array {
  const edges = new Uint8Array(columns * Math.ceil(height / cellPx));
  const step = Math.max(1, Math.round(cellPx / CELL_PX));
  const reach = Math.max(2, step);
  const differ = (a: number, b: number): boolean =>
    Math.abs(data[a] - data[b]) >= EDGE ||
    Math.abs(data[a + 1] - data[b + 1]) >= EDGE ||
    Math.abs(data[a + 2] - data[b + 2]) >= EDGE;
  for (let y = 0; y + reach < height; y += step) {
    for (let left = 0, cell = Math.floor(y / cellPx) * columns; left < width; left += cellPx, cell++) {
      let found = edges[cell];
      const end = 4 * (y * width + Math.min(left + cellPx, width - reach));
      for (let at = 4 * (y * width + left); at < end && found !== SIDE_EDGE + TOP_EDGE; at += 4 * step) {
        if (differ(at, at + 4 * reach)) found |= SIDE_EDGE;
        if (differ(at, at + 4 * reach * width)) found |= TOP_EDGE;
      }
      edges[cell] = found;
    }
  }
  return edges;
}

function inkIn(edges: Uint8Array, columns: number): Uint8Array {
  const ink = edges.map((found) => Number(found > 0));
  for (const straight of [SIDE_EDGE, TOP_EDGE]) {
    const isStraight = edges.map((found) => Number(found === straight));
    for (const { members, box } of patchesOf(isStraight, columns))
      if ((straight === SIDE_EDGE ? box.height : box.width) > LONGEST_STROKE) for (const cell of members) ink[cell] = 0;
  }
  return ink;
}

/** The boxes round each group of ink, of which none overlap. */
function groupsIn(ink: Uint8Array, columns: number): Rect[] {
  const linked = ink.slice();
  for (const [cell, isInk] of ink.entries())
    if (isInk) linked.fill(1, cell, cell + Math.min(WIDEST_GAP + 1, columns - (cell % columns)));
  let groups: Rect[] = [];
  for (const { members } of patchesOf(linked, columns)) {
    let box = boxOf(
      members.filter((cell) => ink[cell]),
      columns,
    );
    for (let met = [box]; met.length > 0; ) {
      met = groups.filter((other) => overlaps(other, box));
      groups = groups.filter((other) => !met.includes(other));
      box = boundsOf([box, ...met]);
    }
    groups.push(box);
  }
  return groups;
}

function cutsOf(start: number, length: number, [longest, grid]: number[]): [start: number, length: number][] {
  if (length <= longest) return [[start, length]];
  const [end, cuts] = [start + length, [start]];
  // A sliver costs as much as a wider piece.
  for (let cut = Math.ceil((start + grid / 3) / grid) * grid; cut <= end - grid / 3; cut += grid) cuts.push(cut);
  return cuts.map((from, at) => [from, (cuts[at + 1] ?? end) - from]);
}

function trimmed(part: Rect, ink: Uint8Array, columns: number): Rect | null {
  const cells: number[] = [];
  for (let y = part.y; y < part.y + part.height; y++)
    for (let x = part.x; x < part.x + part.width; x++) if (ink[y * columns + x]) cells.push(y * columns + x);
  return cells.length > 0 ? boxOf(cells, columns) : null;
}

/** The detector takes whole steps of pixels, so those that it would be padded with may as well be real. */
function roundedUp(start: number, length: number, limit: number, scale: number): [start: number, length: number] {
  const wanted = Math.min(limit, Math.floor((Math.ceil((length * scale) / SIDE_STEP - 0.1) * SIDE_STEP) / scale));
  return [Math.max(0, Math.min(limit - wanted, start - Math.floor((wanted - length) / 2))), wanted];
}

/** `scale` is the size at which the detector will see the picture. */
export function piecesOf(image: Image, scale: number): Piece[] {
  const cellPx = Math.round(CELL_PX / scale);
  const columns = Math.ceil(image.width / cellPx);
  const ink = inkIn(edgesIn(image, cellPx, columns), columns);
  const inPixels = ({ x, y, width, height }: Rect): Rect =>
    intersect({ x: x * cellPx, y: y * cellPx, width: width * cellPx, height: height * cellPx }, wholeOf(image)) as Rect;
  const pieceOf = (part: Rect, group: Rect): Piece => {
    const needed = inPixels(intersect(growRect(part, OVERLAP), growRect(group, MARGIN)) as Rect);
    const [x, width] = roundedUp(needed.x, needed.width, image.width, scale);
    const [y, height] = roundedUp(needed.y, needed.height, image.height, scale);
    return { seen: { x, y, width, height }, kept: inPixels(part) };
  };
  return groupsIn(ink, columns).flatMap((group) =>
    cutsOf(group.y, group.height, DOWN).flatMap(([y, height]) =>
      cutsOf(group.x, group.width, ACROSS).flatMap(([x, width]) => {
        const part = trimmed({ x, y, width, height }, ink, columns);
        return part ? pieceOf(part, group) : [];
      }),
    ),
  );
}
