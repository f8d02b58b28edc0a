// Signs that part of a number is hidden. Lengths are shares of the digits' height unless they say otherwise.
import { centreOf, gapBetween, intersect, type Rect, wholeOf } from '../../../core/geometry.ts';
import type { Image } from '../../../core/image.ts';
import { percentile } from '../../../core/statistics.ts';
import { bottomOf, type Colour, colourGap, colourOf, type Piece, rightOf } from './ink.ts';

/** What hides the next digit begins within this distance. */
const NEXT_DIGIT = 0.36;
/** A sliver at the side of the box is too narrow to hide a digit. */
const SLIVER = 0.3;
/** A cover's edge runs on above and below the digits, and a stroke's does not. */
const OVERHANG = 0.25;
const [LEAST_STEP, STEP_SPAN_PX] = [16, 2];
const STRANGE_COLOUR = 45;
/** The shares of a digit's room that are a strange colour on a plain ground, and under a blot. */
const [PLAIN_SHARE, BLOT_SHARE] = [0.02, 0.1];
/** An icon that belongs to a number is centred on its line, or stands on it. */
const [MOST_RAISED, MOST_SUNK, TALLEST_ICON] = [0.18, 0.1, 1.7];

interface Colours {
  ink: Colour;
  ground: Colour;
  contrast: number;
}

const colourAt = ({ data }: Image, at: number): Colour => [data[4 * at], data[4 * at + 1], data[4 * at + 2]];

function pixelsIn(image: Image, rect: Rect): number[] {
  const { x, y, width, height } = intersect(rect, wholeOf(image)) ?? { ...rect, width: 0 };
  return Array.from(
    { length: width * height },
    (_, at) => (y + Math.floor(at / width)) * image.width + x + (at % width),
  );
}

/** Whether a row or column of pixels is a straight edge, with one colour on the side that is a `step` away. */
function isEdge(image: Image, pixels: readonly number[], step: number): boolean {
  const colour = colourOf(
    image,
    pixels.map((at) => at + step),
  );
  const isOnEdge = (at: number): boolean => {
    const outside = colourAt(image, at + step);
    return colourGap(outside, colour) < STRANGE_COLOUR && colourGap(outside, colourAt(image, at - step)) > LEAST_STEP;
  };
  return pixels.filter(isOnEdge).length >= 0.92 * pixels.length;
}

/** Whether an edge runs down past either end of the line, as a panel's does. */
function hasEdgeBeside(image: Image, line: Rect): boolean {
  const [overhang, sliver, reach] = [OVERHANG, SLIVER, NEXT_DIGIT].map((share) => Math.ceil(share * line.height));
  return [-1, 1].some((side) =>
    Array.from({ length: reach + 3 }, (_, away) => (side < 0 ? line.x : rightOf(line)) + side * (away - 2)).some(
      (x) => {
        const column = pixelsIn(image, { x, y: line.y - overhang, width: 1, height: line.height + 2 * overhang });
        const isInside = x >= sliver && x < image.width - sliver;
        return isInside && column.length > 1.2 * line.height && isEdge(image, column, side * STEP_SPAN_PX);
      },
    ),
  );
}

/** Whether one runs along the very top or foot of the line. */
function hasEdgeAlong(image: Image, line: Rect): boolean {
  const overhang = Math.ceil(line.height / 2);
  const isEdgeAt = (y: number, side: number): boolean => {
    const row = pixelsIn(image, { x: line.x - overhang, y, width: line.width + 2 * overhang, height: 1 });
    return (
      y >= STEP_SPAN_PX && y < image.height - STEP_SPAN_PX && isEdge(image, row, side * STEP_SPAN_PX * image.width)
    );
  };
  return isEdgeAt(line.y, -1) || isEdgeAt(bottomOf(line) - 1, 1);
}

/** How far a colour is from every blend of two others. */
function gapFromBlends(colour: Colour, a: Colour, b: Colour): number {
  const along = a.reduce((sum, level, at) => sum + (colour[at] - level) * (b[at] - level), 0);
  const share = Math.min(1, Math.max(0, along / (colourGap(a, b) ** 2 + 1)));
  return colourGap(
    colour,
    a.map((level, at) => level + share * (b[at] - level)),
  );
}

/** The colours of a line's ink and of its ground, and how far apart they are. */
function coloursOf(image: Image, pieces: readonly Piece[], line: Rect): Colours {
  const ink = pieces[pieces.length >> 1].colour;
  const pixels = pixelsIn(image, line);
  const gaps = pixels.map((at) => colourGap(colourAt(image, at), ink));
  const contrast = percentile(gaps, 0.85);
  return {
    ink,
    contrast,
    ground: colourOf(
      image,
      pixels.filter((_, at) => gaps[at] >= 0.7 * contrast),
    ),
  };
}

/** What looks like an icon may lie over the next digit: it is too near, too large or off the line, or a stroke sticks out. */
function mayBeCover(image: Image, icon: Piece, line: Rect, closest: number, { ink, contrast }: Colours): boolean {
  const gap = gapBetween(icon, line).x;
  if (gap >= NEXT_DIGIT * line.height) return false;
  const sunk = (centreOf(icon).y - centreOf(line).y) / line.height;
  if (gap < closest || sunk < -MOST_RAISED || sunk > MOST_SUNK || icon.height > TALLEST_ICON * line.height) return true;
  const width = Math.round(line.height / 5);
  const nearSide = pixelsIn(image, { ...line, x: icon.x < line.x ? rightOf(icon) - width : icon.x, width });
  const inked = nearSide.filter((at) => colourGap(colourAt(image, at), ink) < contrast / 4);
  return colourGap(icon.colour, ink) > contrast / 3 && inked.length > nearSide.length / 10;
}

/** Whether one digit has a colour over it that the plain ground of another lacks. */
function hasBlot(image: Image, pieces: readonly Piece[], line: Rect, { ground }: Colours): boolean {
  const rows = [
    Math.max(0, line.y - Math.round(OVERHANG * line.height)),
    Math.min(image.height - 1, bottomOf(line) + Math.round(OVERHANG * line.height)),
  ];
  const isStrange = (at: number, ink: Colour): boolean => {
    // A ground that changes along the line is the same above it and below it.
    const [above, below] = rows.map((y) => colourAt(image, y * image.width + (at % image.width)));
    const blends =
      colourGap(above, below) < STRANGE_COLOUR
        ? [
            [ink, ground],
            [ink, above],
            [ground, above],
          ]
        : [[ink, ground]];
    return blends.every(([a, b]) => gapFromBlends(colourAt(image, at), a, b) > STRANGE_COLOUR);
  };
  const shares = pieces.map(({ x, width, colour }) => {
    const pixels = pixelsIn(image, { ...line, x: x - 1, width: width + 2 });
    return pixels.filter((at) => isStrange(at, colour)).length / pixels.length;
  });
  return Math.min(...shares) < PLAIN_SHARE && Math.max(...shares) > BLOT_SHARE;
}

/** Why the number that `pieces` draw along `line` may be partly hidden, if it may. */
export function coverOf(image: Image, pieces: readonly Piece[], icons: readonly Piece[], line: Rect): string | null {
  if (line.x <= 1 || line.y <= 0 || rightOf(line) >= image.width - 1 || bottomOf(line) >= image.height)
    return 'it touches the edge of its box';
  if (hasEdgeBeside(image, line)) return 'the edge of something may hide an end of it';
  if (hasEdgeAlong(image, line)) return 'the edge of something may hide its top or its foot';
  const colours = coloursOf(image, pieces, line);
  const apart = pieces.slice(1).map(({ x }, at) => x - rightOf(pieces[at]));
  const closest = Math.max(1, Math.min(line.height / 10, ...apart));
  if (icons.some((icon) => mayBeCover(image, icon, line, closest, colours))) return 'something may hide an end of it';
  return hasBlot(image, pieces, line, colours) ? 'something lies over a digit' : null;
}
