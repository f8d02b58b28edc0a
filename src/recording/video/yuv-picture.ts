import { type Patch, patchOf } from '../../core/frame.ts';
import type { Rect, Size } from '../../core/geometry.ts';
import { wholeOf } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { createImage, cropImage } from '../../core/image.ts';
import type { VideoManifest } from '../manifest.ts';
import { HDR_LAYOUT, hdrMappingFor } from './hdr.ts';
import type { Colours } from './probe.ts';

/** The shares of red and of blue in brightness. */
const WEIGHTS = { bt601: [0.299, 0.114], bt709: [0.2126, 0.0722], bt2020: [0.2627, 0.0593] };
const FRACTION_BITS = 16;
/** Interpolated colour is the sum of eight parts. */
const CHROMA_PARTS = 8;

/** How a frame comes from ffmpeg. */
export type Layout = Colours & Pick<VideoManifest, 'layout'>;

export function frameBytes({ width, height }: Size, { layout }: Layout): number {
  if (layout === 'rgba') return 4 * width * height;
  return (layout === HDR_LAYOUT ? 2 : 1) * (width * height + 2 * ((width + 1) >> 1) * ((height + 1) >> 1));
}

/** `bytes` must have a buffer of their own. */
export function pictureFrom(bytes: Uint8Array, size: Size, how: Layout): Patch {
  const { width, height } = size;
  if (how.layout === 'rgba') return patchOf(wholeOf(size), { width, height, data: bytes });
  return new YuvPicture(how.layout === HDR_LAYOUT ? new Uint16Array(bytes.buffer) : bytes, size, how);
}

function factorsFor({ matrix, isFullRange }: Colours): Int32Array {
  const [red, blue] = WEIGHTS[matrix];
  const [luma, chroma] = isFullRange ? [1, 2 / CHROMA_PARTS] : [255 / 219, (2 * 255) / 224 / CHROMA_PARTS];
  const [toRed, toBlue, green] = [chroma * (1 - red), chroma * (1 - blue), 1 - red - blue];
  const factors = [luma, toRed, (toBlue * blue) / green, (toRed * red) / green, toBlue];
  return Int32Array.from(factors, (factor) => Math.round(factor * 2 ** FRACTION_BITS));
}

/** A 4:2:0 frame. Only what is looked at is turned into RGB, in whole numbers, and so alike on every machine. */
class YuvPicture implements Patch {
  readonly rect: Rect;
  readonly #planes: Uint8Array | Uint16Array;
  readonly #colours: Colours;
  #whole: Image | undefined;

  constructor(planes: Uint8Array | Uint16Array, size: Size, colours: Colours) {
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
    const mapHdr = planes instanceof Uint16Array ? hdrMappingFor(this.#colours) : null;
    const depth = mapHdr ? 4 : 1;
    const [black, neutral] = [this.#colours.isFullRange ? 0 : 16 * depth, 128 * depth * CHROMA_PARTS];
    const half = 1 << (FRACTION_BITS - 1);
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
        const red = (luma + redOfV * v) >> FRACTION_BITS;
        const green = (luma - greenOfU * u - greenOfV * v) >> FRACTION_BITS;
        const blue = (luma + blueOfU * u) >> FRACTION_BITS;
        if (mapHdr) mapHdr(out, at, red, green, blue);
        else {
          out[at] = red;
          out[at + 1] = green;
          out[at + 2] = blue;
        }
        out[at + 3] = 255;
      }
    }
    return image;
  }
}
