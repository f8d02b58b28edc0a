import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Rect, Size } from '../core/geometry.ts';
import { createImage, type Image } from '../core/image.ts';

const DEFLATE_LEVEL = 3;

/**
 * Stores a part of an opaque image without loss. Each pixel becomes its difference from the one on its left
 * (or above, in the first column), with green's change taken out of red and blue, which deflate packs well.
 */
export function packPixels({ data, width }: Image, part: Rect): Buffer {
  const residuals = Buffer.allocUnsafe(part.width * part.height * 3);
  let out = 0;
  for (let y = 0; y < part.height; y++) {
    const start = ((part.y + y) * width + part.x) * 4;
    const above = start - width * 4;
    let red = y === 0 ? 0 : data[above];
    let green = y === 0 ? 0 : data[above + 1];
    let blue = y === 0 ? 0 : data[above + 2];
    for (let at = start; at < start + part.width * 4; at += 4) {
      const greenChange = data[at + 1] - green;
      residuals[out++] = data[at] - red - greenChange;
      residuals[out++] = greenChange;
      residuals[out++] = data[at + 2] - blue - greenChange;
      red = data[at];
      green = data[at + 1];
      blue = data[at + 2];
    }
  }
  return deflateRawSync(residuals, { level: DEFLATE_LEVEL });
}

export function unpackPixels(payload: Uint8Array, size: Size): Image {
  const length = size.width * size.height * 3;
  const residuals = inflateRawSync(payload, { maxOutputLength: length, chunkSize: length + 64 });
  if (residuals.length !== length) throw new Error(`a part holds ${residuals.length} bytes in place of ${length}`);
  const image = createImage(size);
  const { data } = image;
  const rowBytes = size.width * 4;
  let next = 0;
  for (let start = 0; start < data.length; start += rowBytes) {
    let red = start === 0 ? 0 : data[start - rowBytes];
    let green = start === 0 ? 0 : data[start - rowBytes + 1];
    let blue = start === 0 ? 0 : data[start - rowBytes + 2];
    for (let at = start; at < start + rowBytes; at += 4, next += 3) {
      const greenChange = residuals[next + 1];
      red += residuals[next] + greenChange;
      green += greenChange;
      blue += residuals[next + 2] + greenChange;
      data[at] = red;
      data[at + 1] = green;
      data[at + 2] = blue;
      data[at + 3] = 255;
    }
  }
  return image;
}
