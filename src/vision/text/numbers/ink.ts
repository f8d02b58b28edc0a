// The shapes that are drawn in a box of text, found with no network. They are a witness of what the recogniser says.
import { boundsOf, contains, growRect, type Rect } from '../../../core/geometry.ts';
import type { Image } from '../../../core/image.ts';
import { groupBy } from '../../../core/lists.ts';
import { resizeImage } from '../../../core/resample.ts';
import { median } from '../../../core/statistics.ts';
import { type Patch, patchesOf } from '../../patches.ts';

/** A small box is enlarged, so that a comma has a shape, and a large one is shrunk. */
const [LEAST_HEIGHT, MOST_HEIGHT, MOST_PIXELS] = [48, 128, 80_000];
/** Where ink begins, as shares of the way from the ground to the strongest ink. The first wins a near tie. */
const LEVELS = [0.5, 0.68, 0.3];
const NEAR_TIE = 1.12;
const FAINTEST_INK = 24;
const SHORTEST_ROW_PX = 10;
/** As a share of a row's height, how far the tops and the feet of its characters may differ. */
const IN_LINE = 0.14;

/** Round a row, for the recogniser, as shares of its height. */
const [MARGIN_DOWN, MARGIN_ACROSS] = [0.3, 0.5];
export const OTHER_COLOUR = 55;

export type Colour = number[];

/** A character, several that touch, a mark or an icon. */
export interface Piece extends Rect {
  colour: Colour;
  /** The usual width of its strokes. */
  stroke: number;
  /** The share of its rows that reach its usual left edge: all of a B's, and fewer of an 8's. */
  stem: number;
  /** How wide it is at the top: a 7's whole width, and less of a 1's. */
  cap: number;
  /** How many separate patches it has. */
  parts: number;
}

/** One way to tell ink from ground, and the best row of shapes of one height that it shows. */
interface Tracing {
  patches: Patch[];
  row: Rect;
}

/** A row of text as one tracing shows it. */
export interface InkRow {
  box: Rect;
  pieces: Piece[];
}

export const rightOf = ({ x, width }: Rect): number => x + width;
export const bottomOf = ({ y, height }: Rect): number => y + height;
export const colourGap = (a: Colour, b: Colour): number => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

export function atTracingSize(image: Image): Image {
  const { width, height } = image;
  const wanted = height < LEAST_HEIGHT ? Math.ceil(LEAST_HEIGHT / height) : Math.min(1, MOST_HEIGHT / height);
  const scale = Math.min(wanted, Math.sqrt(MOST_PIXELS / (width * height)));
  return resizeImage(image, { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
}

/** The level that a share of the values do not exceed. */
function levelAt(values: Uint8Array, share: number): number {
  const counts = new Uint32Array(256);
  for (const value of values) counts[value]++;
  let level = 0;
  for (let seen = counts[0]; seen < share * values.length; seen += counts[level]) level++;
  return level;
}

export function colourOf({ data }: Image, pixels: readonly number[]): Colour {
  const channel = new Uint8Array(pixels.length);
  return [0, 1, 2].map((offset) => {
    for (let at = 0; at < pixels.length; at++) channel[at] = data[4 * pixels[at] + offset];
    return levelAt(channel, 0.5);
  });
}

/** Ink may be unlike the ground in any way, or on busy art only lighter or only darker. */
function planesOf(image: Image): Uint8Array[] {
  const { width, height, data } = image;
  const [unlike, light, dark] = [0, 1, 2].map(() => new Uint8Array(width * height));
  const [red, green, blue] = colourOf(
    image,
    Array.from({ length: Math.ceil(unlike.length / 3) }, (_, at) => 3 * at),
  );
  for (let at = 0; at < unlike.length; at++) {
    const r = data[4 * at];
    const g = data[4 * at + 1];
    const b = data[4 * at + 2];
    unlike[at] = Math.sqrt(((r - red) ** 2 + (g - green) ** 2 + (b - blue) ** 2) / 3);
    light[at] = (r + g + b) / 3;
    dark[at] = 255 - light[at];
  }
  return [unlike, light, dark];
}

function isRim(row: Uint8Array, height: number): boolean {
  let inked = 0;
  for (let x = 0; x < row.length; x++) inked += row[x];
  return row.length > 3 * height && inked > 0.92 * row.length;
}

/** A frame round a number would be taken for one large character. */
function withoutFrames(patches: readonly Patch[]): Patch[] {
  const tall = patches.filter(({ box }) => box.height >= SHORTEST_ROW_PX);
  const frames = tall.filter(({ box }) =>
    tall.some(
      ({ box: inner }) =>
        inner.height > 0.3 * box.height && contains(growRect(box, -box.height / 12), inner) && box.width > box.height,
    ),
  );
  return patches.filter((patch) => !frames.includes(patch));
}

function bestRow(patches: readonly Patch[], image: Image): { row: Rect; worth: number } | null {
  const boxes = patches
    .map(({ box }) => box)
    .filter(({ width, height }) => height >= SHORTEST_ROW_PX && height < image.height && width < image.width);
  let best: ReturnType<typeof bestRow> = null;
  for (const seed of boxes) {
    const slack = IN_LINE * seed.height + 1;
    const row = boxes.filter(
      (box) => Math.max(Math.abs(box.y - seed.y), Math.abs(bottomOf(box) - bottomOf(seed))) <= slack,
    );
    const worth = row.reduce((sum, { height }) => sum + height, 0);
    if (worth > (best?.worth ?? 0)) best = { row: boundsOf(row), worth };
  }
  return best;
}

/** The best tracing of each kind of ink, likeliest first. */
function tracingsOf(image: Image): Tracing[] {
  const found = planesOf(image).flatMap((plane) => {
    const [ground, ink] = [levelAt(plane, 0.4), levelAt(plane, 0.992)];
    let best: (Tracing & { worth: number }) | null = null;
    for (const share of ink - ground < FAINTEST_INK ? [] : LEVELS) {
      const [level, isInk] = [ground + share * (ink - ground), new Uint8Array(plane.length)];
      for (let at = 0; at < plane.length; at++) isInk[at] = plane[at] > level ? 1 : 0;
      // The rim of a bar would join the characters that touch it.
      for (let from = 0; from < isInk.length; from += image.width)
        if (isRim(isInk.subarray(from, from + image.width), image.height)) isInk.fill(0, from, from + image.width);
      const patches = withoutFrames(patchesOf(isInk, image.width));
      const one = bestRow(patches, image);
      if (one && one.worth > NEAR_TIE * (best?.worth ?? 0)) best = { ...one, patches };
    }
    return best ?? [];
  });
  return found.sort((a, b) => b.worth - a.worth);
}

function pieceOf(image: Image, patches: readonly Patch[]): Piece {
  const members = patches.flatMap((patch) => patch.members);
  const own = new Set(members);
  const isInside = (at: number): boolean =>
    own.has(at - 1) && own.has(at + 1) && own.has(at - image.width) && own.has(at + image.width);
  const inside = members.filter(isInside);
  const box = boundsOf(patches.map((patch) => patch.box));
  const rowOf = (at: number): number => Math.floor(at / image.width);
  const lefts = [...groupBy(members, rowOf).values()].map((row) => Math.min(...row) % image.width);
  const usualLeft = median(lefts);
  const atTop = members.filter((at) => at / image.width < box.y + box.height / 7);
  return {
    ...box,
    parts: patches.length,
    cap: new Set(atTop.map((at) => at % image.width)).size,
    colour: colourOf(image, inside.length > members.length / 8 ? inside : members),
    stroke: (2 * members.length) / (members.length - inside.length),
    stem: lefts.filter((left) => left <= usualLeft + box.height / 20).length / lefts.length,
  };
}

/** What is drawn along a row, from left to right. Patches above one another are one piece, as a colon's are. */
function piecesAlong(image: Image, { patches, row }: Tracing): Piece[] {
  const speck = (row.height / 14) ** 2;
  const isSliver = (box: Rect): boolean =>
    (box.x === 0 || rightOf(box) === image.width) && box.width < 0.3 * row.height && box.height > 1.15 * row.height;
  const isOnRow = ({ box, members }: Patch): boolean =>
    members.length > speck &&
    Math.min(bottomOf(box), bottomOf(row) + row.height / 4) - Math.max(box.y, row.y) > box.height / 3 &&
    box.y < bottomOf(row) &&
    !isSliver(box) &&
    // A frame, or the rim of a bar.
    box.width < Math.max(0.9 * image.width, row.width + 1);
  const stacks: Patch[][] = [];
  for (const patch of patches.filter(isOnRow).sort((a, b) => a.box.x - b.box.x)) {
    const last = stacks.at(-1);
    const box = last && boundsOf(last.map((one) => one.box));
    const shared = box ? Math.min(rightOf(box), rightOf(patch.box)) - patch.box.x : 0;
    const isMark = (one: Rect): boolean => one.y > row.y + 0.7 * row.height;
    const isKerned =
      box && isMark(patch.box) !== isMark(box) && Math.max(box.height, patch.box.height) > 0.85 * row.height;
    if (last && box && !isKerned && shared > 0.6 * Math.min(box.width, patch.box.width)) last.push(patch);
    else stacks.push([patch]);
  }
  return stacks.map((stack) => pieceOf(image, stack));
}

/** The main row of text as each kind of ink shows it, likeliest first. None if the box is blank. */
export function inkRowsOf(image: Image): InkRow[] {
  return tracingsOf(image).map((tracing) => ({ box: tracing.row, pieces: piecesAlong(image, tracing) }));
}

/** A row with a margin. It takes in all that is drawn to either side, as that may be in an ink that was not traced. */
export function roomAround({ width, data }: Image, row: Rect): Rect {
  const isDrawn = (x: number): boolean => {
    const top = 4 * (Math.max(0, row.y - 1) * width + x);
    for (let at = top; at < 4 * bottomOf(row) * width; at += 4 * width)
      for (let channel = 0; channel < 3; channel++)
        if (Math.abs(data[at + channel] - data[top + channel]) > FAINTEST_INK) return true;
    return false;
  };
  const drawn = Array.from({ length: width }, (_, x) => x).filter(isDrawn);
  const [left, right] = [Math.min(row.x, ...drawn.slice(0, 1)), Math.max(rightOf(row), ...drawn.slice(-1))];
  const [across, down] = [MARGIN_ACROSS, MARGIN_DOWN].map((share) => Math.round(share * row.height));
  return { x: left - across, y: row.y - down, width: right - left + 2 * across, height: row.height + 2 * down };
}
