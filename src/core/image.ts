import { contains, formatRect, formatSize, type Point, type Rect, type Size, sameSize, wholeOf } from './geometry.ts';

/** Rows of 8-bit RGBA with no padding. An image is never changed once shared, so the same object means the same pixels. */
export interface Image extends Size {
  data: Uint8Array;
}

export function createImage({ width, height }: Size): Image {
  return { width, height, data: new Uint8Array(width * height * 4) };
}

/** Copies the `part` of `source` into `target`, with its top left corner at `to`. */
export function copyPixels(source: Image, part: Rect, target: Image, to: Point): void {
  const rowBytes = part.width * 4;
  if (part.width === source.width && part.width === target.width) {
    target.data.set(source.data.subarray(part.y * rowBytes, (part.y + part.height) * rowBytes), to.y * rowBytes);
    return;
  }
  for (let row = 0; row < part.height; row++) {
    const from = ((part.y + row) * source.width + part.x) * 4;
    target.data.set(source.data.subarray(from, from + rowBytes), ((to.y + row) * target.width + to.x) * 4);
  }
}

export function cropImage(image: Image, rect: Rect): Image {
  if (!contains(wholeOf(image), rect)) {
    throw new RangeError(`The region ${formatRect(rect)} is not inside the ${formatSize(image)} image.`);
  }
  if (sameSize(image, rect)) return image;
  const part = createImage(rect);
  copyPixels(image, rect, part, { x: 0, y: 0 });
  return part;
}

export function samePixels(a: Image, b: Image): boolean {
  return a === b || (sameSize(a, b) && Buffer.compare(a.data, b.data) === 0);
}
