import type { Patch } from '../../core/frame.ts';
import type { Rect, Size } from '../../core/geometry.ts';
import { wholeOf } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { createImage, cropImage } from '../../core/image.ts';
import type { Colours } from './probe.ts';

/** The shares of red and of blue in brightness. */
const WEIGHTS = { bt601: [0.299, 0.114], bt709: [0.2126, 0.0722], bt2020: [0.2627, 0.0593] };
const FRACTION_BITS = 16;
/** Interpolated colour is the sum of eight parts. */
const CHROMA_PARTS = 8;

export const yuvBytes = ({ width, height }: Size): number =>
  width * height + 2 * ((width + 1) >> 1) * ((height + 1) >> 1);

function factorsFor({ matrix, isFullRange }: Colours): Int32Array {
  const [red, blue] = WEIGHTS[matrix];
  const [luma, chroma] = isFullRange ? [1, 2 / CHROMA_PARTS] : [255 / 219, (2 * 255) / 224 / CHROMA_PARTS];
  const [toRed, toBlue, green] = [chroma * (1 - red), chroma * (1 - blue), 1 - red - blue];
  const factors = [luma, toRed, (toBlue * blue) / green, (toRed * red) / green, toBlue];
  return Int32Array.from(factors, (factor) => Math.round(factor * 2 ** FRACTION_BITS));
}

/** A 4:2:0 frame. Only what is looked at is turned into RGB, in whole numbers, and so alike on every machine. */
export class YuvPicture implements Patch {
  readonly rect: Rect;
  readonly #planes: Uint8Array;
  readonly #colours: Colours;
  #whole: Image | undefined;

  constructor(planes: Uint8Array, size: Size, colours: Colours) {
    this.rect = wholeOf(size);
    this.#planes = planes;
    this.#colours = colours;
  }

  pixels(): Image {
    this.#whole ??= this.cut(this.rect);
    return this.#whole;
  }

  /** A colour sample lies on an even column, and between two rows. */
  cut(region: Rect): Image {
    if (this.#whole) return cropImage(this.#whole, region);
    const { width, height } = this.rect;
    const [across, down] = [(width + 1) >> 1, (height + 1) >> 1];
    const [planes, planeBytes, image] = [this.#planes, across * down, createImage(region)];
    const out = new Uint8ClampedArray(image.data.buffer, image.data.byteOffset, image.data.length);
    const [lumaFactor, redOfV, greenOfU, greenOfV, blueOfU] = factorsFor(this.#colours);
    const [black, neutral, half] = [this.#colours.isFullRange ? 0 : 16, 128 * CHROMA_PARTS, 1 << (FRACTION_BITS - 1)];
    for (let y = region.y, at = 0; y < region.y + region.height; y++) {
      const near = width * height + (y >> 1) * across;
      const far = width * height + Math.max(0, Math.min(down - 1, (y >> 1) + (y & 1 ? 1 : -1))) * across;
      for (let x = region.x; x < region.x + region.width; x++, at += 4) {
        const left = x >> 1;
        const right = Math.min(across - 1, (x + 1) >> 1);
        const a = near + left;
        const b = near + right;
        const c = far + left;
        const d = far + right;
        const u = 3 * (planes[a] + planes[b]) + planes[c] + planes[d] - neutral;
        const v =
          3 * (planes[a + planeBytes] + planes[b + planeBytes]) +
          planes[c + planeBytes] +
          planes[d + planeBytes] -
          neutral;
        const luma = (planes[y * width + x] - black) * lumaFactor + half;
        out[at] = (luma + redOfV * v) >> FRACTION_BITS;
        out[at + 1] = (luma - greenOfU * u - greenOfV * v) >> FRACTION_BITS;
        out[at + 2] = (luma + blueOfU * u) >> FRACTION_BITS;
        out[at + 3] = 255;
      }
    }
    return image;
  }
}
