import type { Surround } from './font.ts';
import type { Extent } from './layout.ts';
import { DIRECTIONS, PAD, ROWS, type Strip } from './strip.ts';

/** A hidden or unread digit would lie within this distance of the number's ends. */
export const BESIDE = 22;
/** Nearer than this, a column still holds the blur of the end digit. */
export const CLEARANCE = 2;
/** Slivers of neighbouring things come and go in the outermost columns of a box. */
const RIM = 3;
const COLOUR_ROWS = 6;
/** Only columns with weaker edges than this show the box's own colour. */
export const FLAT = 0.5;
const [TOP_EDGE, BOTTOM_EDGE] = [2, 6];

/** Calls `visit` for each column beside the number that lies inside the box, until it returns false. */
export function everyColumnBeside(
  strip: Strip,
  extent: Extent,
  visit: (x: number, distance: number, isAfter: boolean) => boolean,
): boolean {
  const [from, to] = [Math.round(extent.from), Math.round(extent.to)];
  for (let distance = CLEARANCE; distance < BESIDE; distance++) {
    if (from - distance >= PAD && !visit(from - distance, distance, false)) return false;
    if (to + distance < strip.width - PAD - 1 && !visit(to + distance, distance, true)) return false;
  }
  return true;
}

/** The root mean square edge strength of the number's own columns. */
export function edgeStrengthOf(strip: Strip, extent: Extent): number {
  const [from, to] = [Math.max(0, Math.round(extent.from)), Math.min(strip.width - 1, Math.round(extent.to))];
  let sum = 0;
  for (let x = from; x <= to; x++) sum += strip.energy[x];
  return Math.sqrt(Math.max(sum / (to - from + 1), 1));
}

/** The column of the box as taught that a strip column shows. */
export function boxColumn(strip: Strip, x: number): number {
  return Math.round((x - PAD) * strip.stretch);
}

/** The mean colour of a strip column over the digits' height, written into `colour`. */
export function columnColour(strip: Strip, x: number, colour: number[]): void {
  const { width, height, data } = strip.image;
  const sourceX = Math.min(width - 1, Math.floor((x - PAD + 0.5) * strip.stepX));
  let [red, green, blue] = [0, 0, 0];
  for (let row = 0; row < COLOUR_ROWS; row++) {
    const y = Math.floor(strip.centreY + (row - (COLOUR_ROWS - 1) / 2) * 2.5 * strip.stepY);
    const at = (Math.min(height - 1, Math.max(0, y)) * width + sourceX) * 4;
    red += data[at];
    green += data[at + 1];
    blue += data[at + 2];
  }
  colour[0] = red / COLOUR_ROWS;
  colour[1] = green / COLOUR_ROWS;
  colour[2] = blue / COLOUR_ROWS;
}

/** The distance to the nearest of `colours`, or to the first that is within `enough`. */
export function colourDistance(colour: readonly number[], colours: readonly number[], enough = 0): number {
  let least = Number.POSITIVE_INFINITY;
  for (let at = 0; at < colours.length && least > enough * enough; at += 3) {
    const red = colour[0] - colours[at];
    const green = colour[1] - colours[at + 1];
    const blue = colour[2] - colours[at + 2];
    least = Math.min(least, red * red + green * green + blue * blue);
  }
  return Math.sqrt(least);
}

const scratchColour = [0, 0, 0];

export function hasTaughtColours(strip: Strip, extent: Extent, { colours, colourSlack }: Surround): boolean {
  if (colours.length === 0) return true;
  let strange = 0;
  const flat = FLAT * edgeStrengthOf(strip, extent);
  return everyColumnBeside(strip, extent, (x, distance) => {
    if (distance % 2 === 1 || strip.energy[x] > flat * flat) return true;
    columnColour(strip, x, scratchColour);
    // One strange column is a sliver of something, and too narrow to hide a digit.
    return colourDistance(scratchColour, colours, colourSlack) <= colourSlack || ++strange < 2;
  });
}

/** Whether something is drawn beside the number that teaching never showed, such as a letter or part of a digit. */
export function hasStrayInk(strip: Strip, extent: Extent, surround: Surround): boolean {
  const { edgesInBox, edgesBefore, edgesAfter } = surround;
  const strength = edgeStrengthOf(strip, extent);
  return !everyColumnBeside(strip, extent, (x, distance, isAfter) => {
    if (x < PAD + RIM || x >= strip.width - PAD - 1 - RIM) return true;
    const inBox = edgesInBox[Math.min(boxColumn(strip, x), edgesInBox.length - 1)];
    return Math.sqrt(strip.energy[x]) <= strength * Math.max(inBox, (isAfter ? edgesAfter : edgesBefore)[distance]);
  });
}

function strongestEdge({ features }: Strip, x: number, direction: number, firstRow: number): number {
  let most = 0;
  for (let row = firstRow; row < firstRow + 7; row++)
    most = Math.max(most, features[(x * ROWS + row) * DIRECTIONS + direction]);
  return most;
}

/** How strongly a level bar crosses a column and the next but one, at about half the digits' height. */
export function barAt(strip: Strip, x: number, enough = 0): number {
  const top = strongestEdge(strip, x, TOP_EDGE, 10);
  // A caller that only asks whether it is over `enough` needs no more.
  if (top <= enough) return top;
  const bottom = strongestEdge(strip, x, BOTTOM_EDGE, 14);
  return Math.min(top, bottom, strongestEdge(strip, x - 2, TOP_EDGE, 10), strongestEdge(strip, x - 2, BOTTOM_EDGE, 14));
}

/** A minus is small enough to pass for clutter, and missing it gives a wrong number, so it has a check of its own. */
export function hasStrayBar(strip: Strip, extent: Extent, { barsBefore }: Surround): boolean {
  const strength = edgeStrengthOf(strip, extent);
  return !everyColumnBeside(strip, extent, (x, distance, isAfter) => {
    const most = strength * barsBefore[distance];
    return isAfter || barAt(strip, x, most) <= most;
  });
}
