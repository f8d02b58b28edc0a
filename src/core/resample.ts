import type { Frame } from './frame.ts';
import { formatRect, formatSize, type Rect, type Size, sameSize, wholeOf } from './geometry.ts';
import { createImage, type Image } from './image.ts';

/** Weights are whole numbers that add up to this, so that every machine gives the same pixels. */
const WEIGHT_BITS = 11;
const WEIGHT_SUM = 1 << WEIGHT_BITS;

/** For each output pixel along one axis: the first source pixel, and `count` weights from there on. */
interface Taps {
  first: Int32Array;
  weights: Int32Array;
  count: number;
}

/** Averages by area when shrinking. When enlarging, a window one source pixel wide makes that bilinear. */
function tapsFor(start: number, length: number, sourceLength: number, targetLength: number): Taps {
  const scale = sourceLength / targetLength;
  const window = Math.max(1, scale);
  const count = Math.min(sourceLength, Math.ceil(window) + 1);
  const taps = { first: new Int32Array(length), weights: new Int32Array(length * count), count };
  for (let index = 0; index < length; index++) {
    const from = Math.max(0, Math.min(sourceLength - window, (start + index + 0.5) * scale - window / 2));
    const first = Math.min(Math.floor(from), sourceLength - count);
    taps.first[index] = first;
    let given = 0;
    for (let tap = 0; tap < count; tap++) {
      const upToHere = Math.round(Math.max(0, Math.min(1, (first + tap + 1 - from) / window)) * WEIGHT_SUM);
      taps.weights[index * count + tap] = upToHere - given;
      given = upToHere;
    }
  }
  return taps;
}

function spanOf(across: Taps, down: Taps): Rect {
  const [x, y] = [across.first[0], down.first[0]];
  const end = ({ first, count }: Taps): number => first[first.length - 1] + count;
  return { x, y, width: end(across) - x, height: end(down) - y };
}

/** Blends the source rows that make output row `y`. */
function blendRows(row: Int32Array, from: Uint8Array, down: Taps, y: number): void {
  const { length } = row;
  row.fill(0);
  for (let tap = 0; tap < down.count; tap++) {
    const weight = down.weights[y * down.count + tap];
    const start = (down.first[y] - down.first[0] + tap) * length;
    if (weight) for (let at = 0; at < length; at++) row[at] += Math.imul(weight, from[start + at]);
  }
}

function blendColumns(to: Uint8Array, start: number, row: Int32Array, { first, weights, count }: Taps): void {
  const half = 1 << (2 * WEIGHT_BITS - 1);
  for (let x = 0, out = start, tap = 0; x < first.length; x++, out += 4) {
    let red = half;
    let green = half;
    let blue = half;
    let alpha = half;
    for (let at = (first[x] - first[0]) * 4, end = tap + count; tap < end; tap++, at += 4) {
      const weight = weights[tap];
      red = (red + Math.imul(weight, row[at])) | 0;
      green = (green + Math.imul(weight, row[at + 1])) | 0;
      blue = (blue + Math.imul(weight, row[at + 2])) | 0;
      alpha = (alpha + Math.imul(weight, row[at + 3])) | 0;
    }
    to[out] = red >> (2 * WEIGHT_BITS);
    to[out + 1] = green >> (2 * WEIGHT_BITS);
    to[out + 2] = blue >> (2 * WEIGHT_BITS);
    to[out + 3] = alpha >> (2 * WEIGHT_BITS);
  }
}

/** `source` holds the pixels of `spanOf(across, down)`. */
function applyTaps(source: Image, across: Taps, down: Taps): Image {
  const target = createImage({ width: across.first.length, height: down.first.length });
  const row = new Int32Array(source.width * 4);
  for (let y = 0; y < target.height; y++) {
    blendRows(row, source.data, down, y);
    blendColumns(target.data, y * target.width * 4, row, across);
  }
  return target;
}

const MOST_KNOWN_TAPS = 512;
const knownTaps = new Map<string, Taps>();

/** A bot asks for the same regions in every frame. */
function keptTaps(...axis: Parameters<typeof tapsFor>): Taps {
  const key = axis.join();
  const taps = knownTaps.get(key) ?? tapsFor(...axis);
  if (knownTaps.size >= MOST_KNOWN_TAPS) knownTaps.clear();
  knownTaps.set(key, taps);
  return taps;
}

function tapsForRegion(region: Rect, source: Size, target: Size): [across: Taps, down: Taps] {
  return [
    keptTaps(region.x, region.width, source.width, target.width),
    keptTaps(region.y, region.height, source.height, target.height),
  ];
}

export function resizeImage(image: Image, size: Size): Image {
  return sameSize(image, size) ? image : applyTaps(image, ...tapsForRegion(wholeOf(size), image, size));
}

/** The part of a `source`-sized canvas that must be captured to see `region` of it at the `target` size. */
export function sourceRegion(region: Rect, source: Size, target: Size): Rect {
  return sameSize(source, target) ? region : spanOf(...tapsForRegion(region, source, target));
}

/** What each source image has been scaled to, so that a region which did not change is not scaled again. */
const scaledFrom = new WeakMap<Image, Map<string, Image>>();

/** The frame as it looks at another size. Only the regions that are asked for are scaled. */
export function fitFrame(frame: Frame, size: Size): Frame {
  if (sameSize(frame.size, size)) return frame;
  const sizes = `${formatSize(frame.size)} to ${formatSize(size)}`;
  return {
    size,
    unscaled: frame,
    crop(region: Rect): Image | null {
      const taps = tapsForRegion(region, frame.size, size);
      const source = frame.crop(spanOf(...taps));
      if (!source) return null;
      const scaled = scaledFrom.get(source) ?? new Map<string, Image>();
      const key = `${sizes}, ${formatRect(region)}`;
      const image = scaled.get(key) ?? applyTaps(source, ...taps);
      scaledFrom.set(source, scaled.set(key, image));
      return image;
    },
  };
}
