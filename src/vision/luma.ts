import type { Image } from '../core/image.ts';

/** One byte a pixel: (77 R + 150 G + 29 B) >> 8. */
export function lumaOf({ data }: Image): Uint8Array {
  const luma = new Uint8Array(data.length / 4);
  for (let pixel = 0, at = 0; pixel < luma.length; pixel++, at += 4) {
    luma[pixel] = (77 * data[at] + 150 * data[at + 1] + 29 * data[at + 2]) >> 8;
  }
  return luma;
}
