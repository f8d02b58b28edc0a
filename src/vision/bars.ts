import type { Frame } from '../core/frame.ts';
import { offsetRect, type Rect, type Size, wholeOf } from '../core/geometry.ts';
import type { Image } from '../core/image.ts';
import { fitFrame } from '../core/resample.ts';

/** Video that was decoded in the wrong range has a black of 16. */
const BLACK_LEVELS = 20;
/** Compression rings at a bar's edge. */
const RIM_PX = 4;
const THINNEST_BAR_PX = 3;
const SHAPE_SLACK = 0.015;

/** How many black columns or rows the picture has at its left, right, top and bottom. */
function barsOf({ data, width, height }: Image): number[] {
  const isBlack = (first: number, step: number, count: number): boolean => {
    for (let at = 4 * first; count-- > 0; at += 4 * step)
      if (Math.max(data[at], data[at + 1], data[at + 2]) > BLACK_LEVELS) return false;
    return true;
  };
  const depth = (most: number, isBar: (line: number) => boolean): number => {
    let lines = 0;
    while (lines < most && isBar(lines)) lines++;
    return lines;
  };
  return [
    depth(width, (x) => isBlack(x, width, height)),
    depth(width, (x) => isBlack(width - 1 - x, width, height)),
    depth(height, (y) => isBlack(y * width, 1, width)),
    depth(height, (y) => isBlack((height - 1 - y) * width, 1, width)),
  ];
}

/** A dark game may pass for more bar, so the largest centred picture of the right shape comes first. */
function pictureIn(image: Image, shape: Size): Rect | null {
  const [left, right, top, bottom] = barsOf(image);
  if (left === image.width) return null;
  const scale = Math.min(image.width / shape.width, image.height / shape.height);
  const [width, height] = [Math.round(shape.width * scale), Math.round(shape.height * scale)];
  const [x, y] = [(image.width - width) >> 1, (image.height - height) >> 1];
  const covers = (bar: number, needed: number): boolean => bar >= Math.max(needed - RIM_PX, needed / 2);
  if (Math.max(x, y) >= THINNEST_BAR_PX && covers(Math.min(left, right), x) && covers(Math.min(top, bottom), y))
    return { x, y, width, height };
  const inner = { x: left, y: top, width: image.width - left - right, height: image.height - top - bottom };
  const hasShape = Math.abs((inner.width * shape.height) / (inner.height * shape.width) - 1) <= SHAPE_SLACK;
  return hasShape && Math.max(left, right, top, bottom) >= THINNEST_BAR_PX ? inner : null;
}

/** The picture inside a frame's black bars, as a frame of the same size, and its `place` in the captured pixels. */
export function insideBars(frame: Frame): { frame: Frame; place: Rect } | null {
  const captured = frame.unscaled ?? frame;
  const whole = captured.crop(wholeOf(captured.size));
  const place = whole && pictureIn(whole, frame.size);
  if (!place) return null;
  const size = { width: place.width, height: place.height };
  return { frame: fitFrame({ size, crop: (region) => captured.crop(offsetRect(region, place)) }, frame.size), place };
}
