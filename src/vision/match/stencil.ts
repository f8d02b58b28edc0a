import type { Size } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { type Channel, channelValue } from './channels.ts';
import { roundUp } from './kernel.ts';

/** A root-mean-square difference of this many levels scores 0. The kernel's scan uses the same figure. */
const WORST_DIFFERENCE = 64;

/** One channel of a template at one size, laid out for the kernel. */
export interface Stencil extends Size {
  stride: number;
  /** 0 wherever the mask is. */
  values: Uint8Array;
  /** 255 for a pixel that counts. With no holes it is one row, and `maskStride` is 0. */
  mask: Uint8Array;
  maskStride: number;
  count: number;
  sum: number;
  squares: number;
}

/** `valueAt` gives -1 for a pixel that does not count. */
export function createStencil({ width, height }: Size, valueAt: (x: number, y: number) => number): Stencil {
  const stride = roundUp(width, 16);
  const values = new Uint8Array(stride * height);
  const mask = new Uint8Array(stride * height);
  let [count, sum, squares] = [0, 0, 0];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const value = valueAt(x, y);
      if (value < 0) continue;
      values[y * stride + x] = value;
      mask[y * stride + x] = 255;
      count++;
      sum += value;
      squares += value * value;
    }
  }
  const holes = count < width * height ? { mask, maskStride: stride } : { mask: mask.slice(0, stride), maskStride: 0 };
  return { width, height, stride, values, ...holes, count, sum, squares };
}

export function stencilOf(image: Image, channel: Channel): Stencil {
  const { data, width } = image;
  return createStencil(image, (x, y) => {
    const at = (y * width + x) * 4;
    return data[at + 3] === 255 ? channelValue(channel, data, at) : -1;
  });
}

export function deviationOf({ count, sum, squares }: Pick<Stencil, 'count' | 'sum' | 'squares'>): number {
  return Math.sqrt(Math.max(0, count * squares - sum * sum)) / count;
}

/** From the sums over an image's pixels under a stencil: their correlation with it, or for a flat one their closeness. */
export function scoreOf(stencil: Stencil, isFlat: boolean, sum: number, squares: number, products: number): number {
  const { count } = stencil;
  if (isFlat) return 1 - Math.sqrt((squares + stencil.squares - 2 * products) / count) / WORST_DIFFERENCE;
  const spreads = (count * squares - sum * sum) * (count * stencil.squares - stencil.sum * stencil.sum);
  return spreads >= 1 ? (count * products - sum * stencil.sum) / Math.sqrt(spreads) : 0;
}
