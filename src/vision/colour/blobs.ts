import type { Rect } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import type { Rgb } from './colour.ts';

export interface Blob extends Rect {
  pixels: number;
}

/** Each patch of touching pixels that are within `tolerance` levels of the colour in every channel, largest first. */
export function blobsOf({ width, height, data }: Image, [red, green, blue]: Rgb, tolerance: number): Blob[] {
  const isLeft = new Uint8Array(width * height);
  for (let at = 0; at < isLeft.length; at++) {
    const [r, g, b] = [data[4 * at] - red, data[4 * at + 1] - green, data[4 * at + 2] - blue];
    if (Math.max(r, -r, g, -g, b, -b) <= tolerance) isLeft[at] = 1;
  }
  const blobs: Blob[] = [];
  for (let start = isLeft.indexOf(1); start >= 0; start = isLeft.indexOf(1, start)) {
    const members = [start];
    isLeft[start] = 0;
    let [left, right, last] = [width, 0, start];
    for (const at of members) {
      const x = at % width;
      [left, right, last] = [Math.min(left, x), Math.max(right, x), Math.max(last, at)];
      for (const next of [x > 0 ? at - 1 : at, x + 1 < width ? at + 1 : at, at - width, at + width]) {
        if (!isLeft[next]) continue;
        isLeft[next] = 0;
        members.push(next);
      }
    }
    const [top, bottom] = [start, last].map((at) => Math.floor(at / width));
    blobs.push({ x: left, y: top, width: right - left + 1, height: bottom - top + 1, pixels: members.length });
  }
  return blobs.sort((a, b) => b.pixels - a.pixels);
}
