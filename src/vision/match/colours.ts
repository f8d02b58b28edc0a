import type { Point, Rect } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { heapBytes, kernel, Scratch, uploadStrip } from './kernel.ts';
import type { Stencil } from './stencil.ts';

/** Colour is compared in blocks, since JPEG and video keep it at a lower resolution than brightness. */
const BLOCK_PX = 8;
/** A block with fewer pixels than this is noisy, and weighs less. */
const FULL_WEIGHT_PIXELS = 48;

/** What is allowed, in levels out of 255 plus a share of the template's own value. */
const BRIGHTNESS = { levels: 9, share: 0.07 };
const OVERALL_COLOUR = { levels: 9, share: 0.12 };
const BLOCK_COLOUR = { levels: 26, share: 0.2 };
const BLOCK_BRIGHTNESS_LEVELS = 64;

/** A way in which a place differs from the template. An `excess` of 1 is at the default limit. */
export interface Difference {
  excess: number;
  reason: string;
}

const [maskMemory, blockMemory] = [new Scratch(), new Scratch()];

/** Four numbers a block: the sums of red, blue and green under the mask, and the count. Valid until the next call. */
export function blockColours(image: Image, at: Point, { width, height, mask, maskStride }: Stencil): Uint16Array {
  const rowLength = Math.ceil(width / BLOCK_PX) * 4;
  const length = rowLength * Math.ceil(height / BLOCK_PX);
  const out = blockMemory.reserve(length * 2);
  const maskAddress = maskMemory.hold(mask);
  for (let top = 0; top < height; top += BLOCK_PX) {
    const rows = Math.min(BLOCK_PX, height - top);
    const strip = uploadStrip(image, { x: at.x, y: at.y + top, width, height: rows });
    const outRow = out + (top / BLOCK_PX) * rowLength * 2;
    kernel().blockSums(strip, width, rows, maskAddress + top * maskStride, maskStride, outRow);
  }
  return new Uint16Array(heapBytes().buffer, out, length);
}

function greyOf(blocks: Uint16Array, at: number): number {
  return 0.299 * blocks[at] + 0.114 * blocks[at + 1] + 0.587 * blocks[at + 2];
}

/** Bright blocks weigh more, because dimming shows most in them. */
function brightnessDifference(wanted: Uint16Array, seen: Uint16Array): Difference {
  let [weights, wantedTotal, seenTotal] = [0, 0, 0];
  for (let at = 0; at < wanted.length; at += 4) {
    const count = wanted[at + 3];
    if (count === 0) continue;
    const grey = greyOf(wanted, at);
    const weight = grey / count + 1;
    weights += weight * count;
    wantedTotal += weight * grey;
    seenTotal += weight * greyOf(seen, at);
  }
  const [level, change] = [wantedTotal / weights, (seenTotal - wantedTotal) / weights];
  return {
    excess: Math.abs(change) / (BRIGHTNESS.levels + BRIGHTNESS.share * level),
    reason: `it is ${change < 0 ? 'darker' : 'brighter'} than the template`,
  };
}

/** Compares the blocks of a template with those of the image at `region`: overall, and block by block. */
export function colourDifferences(wanted: Uint16Array, seen: Uint16Array, region: Rect): Difference[] {
  let [pixels, totalChange, totalColour, worst, worstAt] = [0, 0, 0, 0, 0];
  for (let at = 0; at < wanted.length; at += 4) {
    const grey = greyOf(wanted, at);
    const greyChange = greyOf(seen, at) - grey;
    const colour = Math.max(Math.abs(wanted[at] - grey), Math.abs(wanted[at + 1] - grey));
    const redChange = Math.abs(seen[at] - wanted[at] - greyChange);
    const change = Math.max(redChange, Math.abs(seen[at + 1] - wanted[at + 1] - greyChange));
    const weight = Math.max(wanted[at + 3], FULL_WEIGHT_PIXELS);
    const excess = Math.max(
      change / (BLOCK_COLOUR.levels * weight + BLOCK_COLOUR.share * colour),
      Math.abs(greyChange) / (BLOCK_BRIGHTNESS_LEVELS * weight),
    );
    if (excess > worst) [worst, worstAt] = [excess, at / 4];
    pixels += wanted[at + 3];
    totalChange += change;
    totalColour += colour;
  }
  const across = Math.ceil(region.width / BLOCK_PX);
  const [x, y] = [region.x + (worstAt % across) * BLOCK_PX, region.y + Math.floor(worstAt / across) * BLOCK_PX];
  const overall = totalChange / (OVERALL_COLOUR.levels * pixels + OVERALL_COLOUR.share * totalColour);
  return [
    brightnessDifference(wanted, seen),
    { excess: overall, reason: 'its colours differ from the template' },
    { excess: worst, reason: `its colour differs near ${x},${y}` },
  ];
}

/** Correlation over red, green and blue together, each about its own mean. Brightness and a colour cast do not move it. */
export function colourCorrelation(template: Image, image: Image, at: Point): number {
  const [wanted, seen] = [template.data, image.data];
  let [covariance, wantedSpread, seenSpread] = [0, 0, 0];
  for (let channel = 0; channel < 3; channel++) {
    let [count, wantedSum, seenSum, wantedSquares, seenSquares, products] = [0, 0, 0, 0, 0, 0];
    for (let y = 0, from = 0; y < template.height; y++) {
      for (let x = 0, to = ((at.y + y) * image.width + at.x) * 4; x < template.width; x++, from += 4, to += 4) {
        if (wanted[from + 3] < 255) continue;
        const a = wanted[from + channel];
        const b = seen[to + channel];
        count++;
        wantedSum += a;
        seenSum += b;
        wantedSquares += a * a;
        seenSquares += b * b;
        products += a * b;
      }
    }
    covariance += count * products - wantedSum * seenSum;
    wantedSpread += count * wantedSquares - wantedSum * wantedSum;
    seenSpread += count * seenSquares - seenSum * seenSum;
  }
  return wantedSpread * seenSpread >= 1 ? covariance / Math.sqrt(wantedSpread * seenSpread) : 0;
}
