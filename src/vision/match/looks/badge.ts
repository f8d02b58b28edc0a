// A badge on a corner: a vivid dot or pill, perhaps with a count in it, that hides nothing the picture is known by.
import { centreOf, contains, growRect, intersect, type Point, type Rect, wholeOf } from '../../../core/geometry.ts';
import type { Image } from '../../../core/image.ts';

/** In levels, between a pixel's strongest primary and its weakest. */
const LEAST_VIVIDNESS = 90;
/** Colours are alike when no primary differs by more. */
const ALIKE = 48;
/** A badge's middle is within this share of the picture's shorter side from both edges of a corner. */
const CORNER_SHARE = 0.36;
const SIZE = { leastPx: 5, mostOfShorterSide: 0.8, mostAspect: 2.6 };
/** Its outline and its own colour each fill this share of its box. Unlike a padlock, it is the same upside down. */
const SHAPE = { outline: 0.7, colour: 0.45, mostLopsided: 0.12 };
/** For a ring or a shadow round it. */
const RING_PX = 3;
const MOST_HIDDEN_SHARE = 0.2;
/** This share of what it hides must go on beside it. Otherwise it stands in place of something, such as a green light. */
const LEAST_CONTINUED_SHARE = 0.8;
const SEED_STEP_PX = 2;

/** A patch of one colour, as the first and last column of each of its rows. */
interface Patch {
  box: Rect;
  spans: Map<number, [number, number]>;
  pixels: number;
}

function areAlike(a: Uint8Array, at: number, b: Uint8Array, other: number): boolean {
  return (
    Math.abs(a[at] - b[other]) <= ALIKE &&
    Math.abs(a[at + 1] - b[other + 1]) <= ALIKE &&
    Math.abs(a[at + 2] - b[other + 2]) <= ALIKE
  );
}

const isVivid = (data: Uint8Array, at: number): boolean =>
  Math.max(data[at], data[at + 1], data[at + 2]) - Math.min(data[at], data[at + 1], data[at + 2]) >= LEAST_VIVIDNESS;

/** `visited` has a byte for each pixel of `bounds`. */
function patchAt({ data, width }: Image, seed: Point, bounds: Rect, visited: Uint8Array): Patch {
  const spans: Patch['spans'] = new Map();
  const queue = [seed.x, seed.y];
  let [left, right, pixels] = [seed.x, seed.x, 0];
  for (let next = 0; next < queue.length; next += 2) {
    const [x, y] = [queue[next], queue[next + 1]];
    if (x < bounds.x || y < bounds.y || x >= bounds.x + bounds.width || y >= bounds.y + bounds.height) continue;
    const index = (y - bounds.y) * bounds.width + x - bounds.x;
    if (visited[index] || !areAlike(data, (y * width + x) * 4, data, (seed.y * width + seed.x) * 4)) continue;
    visited[index] = 1;
    pixels++;
    const [first, last] = spans.get(y) ?? [x, x];
    spans.set(y, [Math.min(first, x), Math.max(last, x)]);
    [left, right] = [Math.min(left, x), Math.max(right, x)];
    queue.push(x - 1, y, x + 1, y, x, y - 1, x, y + 1);
  }
  return { box: { x: left, y: Math.min(...spans.keys()), width: right - left + 1, height: spans.size }, spans, pixels };
}

function isBadgeShaped({ box, spans, pixels }: Patch, mostPx: number, isCutOff: boolean): boolean {
  const [shorter, longer, area] = [
    Math.min(box.width, box.height),
    Math.max(box.width, box.height),
    box.width * box.height,
  ];
  if (shorter < SIZE.leastPx || shorter > mostPx || longer > SIZE.mostAspect * shorter) return false;
  const widths = [...spans].sort(([a], [b]) => a - b).map(([, [first, last]]) => last - first + 1);
  const outlined = widths.reduce((sum, width) => sum + width);
  const lopsided = widths.reduce((sum, width, row) => sum + Math.abs(width - widths[widths.length - 1 - row]), 0);
  const isUpright = isCutOff || lopsided <= SHAPE.mostLopsided * area + box.height;
  return isUpright && outlined >= SHAPE.outline * area && pixels >= SHAPE.colour * area;
}

/** The offsets of the picture's pixels that are within `reach` of a patch. */
function pixelsUnder({ spans }: Patch, reach: number, picture: Image, region: Rect): Set<number> {
  const under = new Set<number>();
  for (const [row, [first, last]] of spans) {
    for (let y = Math.max(0, row - region.y - reach); y <= Math.min(region.height - 1, row - region.y + reach); y++) {
      const end = Math.min(region.width - 1, last - region.x + reach);
      for (let x = Math.max(0, first - region.x - reach); x <= end; x++) {
        const at = (y * region.width + x) * 4;
        if (picture.data[at + 3] === 255) under.add(at);
      }
    }
  }
  return under;
}

/** The pixels that a badge hides, or null if they matter. */
function hiddenBy(badge: Patch, picture: Image, region: Rect): Set<number> | null {
  const [own, hidden, wider] = [0, RING_PX, RING_PX + 1].map((reach) => pixelsUnder(badge, reach, picture, region));
  if (hidden.size > MOST_HIDDEN_SHARE * region.width * region.height) return null;
  const beside = [...wider].filter((at) => !hidden.has(at));
  const continued = [...own].filter((at) => beside.some((other) => areAlike(picture.data, at, picture.data, other)));
  return continued.length >= LEAST_CONTINUED_SHARE * own.size ? hidden : null;
}

function badgeIn(corner: Rect, picture: Image, image: Image, region: Rect): Set<number> | null {
  const mostPx = SIZE.mostOfShorterSide * Math.min(region.width, region.height);
  const bounds = intersect(growRect(corner, Math.ceil(mostPx)), wholeOf(image)) as Rect;
  let visited: Uint8Array | undefined;
  for (let y = corner.y; y < corner.y + corner.height; y += SEED_STEP_PX) {
    for (let x = corner.x; x < corner.x + corner.width; x += SEED_STEP_PX) {
      const at = (y * image.width + x) * 4;
      const own = ((y - region.y) * region.width + x - region.x) * 4;
      if (!isVivid(image.data, at) || picture.data[own + 3] < 255 || areAlike(image.data, at, picture.data, own))
        continue;
      visited ??= new Uint8Array(bounds.width * bounds.height);
      // A seed on a badge's soft edge would be of neither colour.
      const isSolid = [-4, 4, -4 * image.width, 4 * image.width].every(
        (step) => image.data[at + step] === undefined || areAlike(image.data, at, image.data, at + step),
      );
      if (!isSolid || visited[(y - bounds.y) * bounds.width + x - bounds.x]) continue;
      const patch = patchAt(image, { x, y }, bounds, visited);
      const middle = centreOf(patch.box);
      const [across, down] = [middle.x - region.x, middle.y - region.y];
      const isOnCorner =
        Math.min(across, region.width - across) <= corner.width &&
        Math.min(down, region.height - down) <= corner.height;
      const isCutOff = !contains(growRect(wholeOf(image), -1), patch.box);
      const hidden = isOnCorner && isBadgeShaped(patch, mostPx, isCutOff) && hiddenBy(patch, picture, region);
      if (hidden) return hidden;
    }
  }
  return null;
}

/** `seen`, which is of `region`, with the picture's own pixels in place of a badge, if it has one. */
export function withoutBadge(picture: Image, seen: Image, image: Image, region: Rect): Image | null {
  const side = Math.ceil(CORNER_SHARE * Math.min(region.width, region.height));
  for (const y of [region.y, region.y + region.height - side]) {
    for (const x of [region.x + region.width - side, region.x]) {
      const hidden = badgeIn({ x, y, width: side, height: side }, picture, image, region);
      if (!hidden) continue;
      const data = new Uint8Array(seen.data);
      for (const at of hidden) data.set(picture.data.subarray(at, at + 3), at);
      return { ...seen, data };
    }
  }
  return null;
}
