// Cuts a picture into the pieces that could hold text. The cuts depend on the pixels alone, so a piece that was searched
// before need not be searched again, and the answer is still that of a fresh search.
import { contains, growRect, intersect, type Rect, wholeOf } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { boxOf, patchesOf } from '../patches.ts';
import { SIDE_STEP } from './boxes.ts';
import { inkIn, strokesIn } from './ink.ts';

/** All lengths are at the size that the detector sees. Those below this one are in cells. */
const CELL_PX = 8;
/** Ink is joined across this many blank cells, as the words of a line are. */
const WIDEST_GAP = 2;
/** A patch of ink that is larger than the first of each pair is cut on a fixed grid of the second. */
const [ACROSS, DOWN] = [
  [48, 24],
  [20, 12],
];
/** The detector is shown this much more round a patch, and this much more beyond a cut. */
const [MARGIN, OVERLAP] = [1, 2];

export interface Piece {
  /** What the detector is shown. */
  seen: Rect;
  /** The part of that whose text counts. */
  kept: Rect;
}

/** The box round each group of ink. */
function groupsIn(ink: Uint8Array, columns: number): Rect[] {
  const linked = ink.slice();
  for (const [cell, isInk] of ink.entries())
    if (isInk) linked.fill(1, cell, cell + Math.min(WIDEST_GAP + 1, columns - (cell % columns)));
  const boxes = patchesOf(linked, columns).map(({ members }) =>
    boxOf(
      members.filter((cell) => ink[cell]),
      columns,
    ),
  );
  return boxes.filter((box) => !boxes.some((other) => other !== box && contains(other, box)));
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
  const ink = inkIn(image, cellPx, columns);
  const inPixels = ({ x, y, width, height }: Rect): Rect =>
    intersect({ x: x * cellPx, y: y * cellPx, width: width * cellPx, height: height * cellPx }, wholeOf(image)) as Rect;
  const within = (box: Rect): Rect => intersect(box, wholeOf(image)) as Rect;
  const pieceOf = (kept: Rect, needed: Rect): Piece => {
    const [x, width] = roundedUp(needed.x, needed.width, image.width, scale);
    const [y, height] = roundedUp(needed.y, needed.height, image.height, scale);
    return { seen: { x, y, width, height }, kept };
  };
  return groupsIn(ink, columns).flatMap((group) => {
    const parts = cutsOf(group.y, group.height, DOWN).flatMap(([y, height]) =>
      cutsOf(group.x, group.width, ACROSS).flatMap(
        ([x, width]) => trimmed({ x, y, width, height }, ink, columns) ?? [],
      ),
    );
    if (parts.length > 1)
      return parts.map((part) =>
        pieceOf(inPixels(part), inPixels(intersect(growRect(part, OVERLAP), growRect(group, MARGIN)) as Rect)),
      );
    // Placed by its own strokes, a caption that has moved is still the same piece.
    const strokes = strokesIn(image, inPixels(group));
    return strokes
      ? pieceOf(within(growRect(strokes, cellPx >> 1)), within(growRect(strokes, MARGIN * cellPx + (cellPx >> 1))))
      : [];
  });
}
