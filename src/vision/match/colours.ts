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
/** A block's grey may stray this many times further than its colour, since an edge that shifts a little moves it. */
const BLOCK_BRIGHTNESS_LEEWAY = 2.5;

const [maskMemory, blockMemory] = [new Scratch(), new Scratch()];

/** Four numbers a block: the sums of red, blue and green under the mask, and the count. Valid until the next call. */
function blockColours(image: Image, at: Point, { width, height, mask, maskStride }: Stencil): Uint16Array {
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

function greyOf(red: number, blue: number, green: number): number {
  return 0.299 * red + 0.114 * blue + 0.587 * green;
}

/** A template's colours, with how far those of a match may stray from them. */
export class ColourCheck {
  readonly #stencil: Stencil;
  readonly #blocks: Uint16Array;
  /** Bright blocks weigh more in the brightness, because dimming shows most in them. */
  readonly #brightnessWeights: Float32Array;
  readonly #blockLimits: Float32Array;
  readonly #brightnessLimit: number;
  readonly #overallLimit: number;

  constructor(template: Image, stencil: Stencil) {
    const blocks = blockColours(template, { x: 0, y: 0 }, stencil).slice();
    this.#stencil = stencil;
    this.#blocks = blocks;
    this.#brightnessWeights = new Float32Array(blocks.length / 4);
    this.#blockLimits = new Float32Array(blocks.length / 4);
    this.#brightnessLimit = 0;
    this.#overallLimit = 0;
    for (let block = 0; block < blocks.length / 4; block++) {
      const [red, blue, green, count] = blocks.subarray(block * 4, block * 4 + 4);
      const grey = greyOf(red, blue, green);
      const colour = Math.max(Math.abs(red - grey), Math.abs(blue - grey));
      const weight = grey / Math.max(1, count) + 1;
      this.#brightnessWeights[block] = weight;
      this.#blockLimits[block] =
        BLOCK_COLOUR.levels * Math.max(count, FULL_WEIGHT_PIXELS) + BLOCK_COLOUR.share * colour;
      this.#brightnessLimit += weight * (BRIGHTNESS.levels * count + BRIGHTNESS.share * grey);
      this.#overallLimit += OVERALL_COLOUR.levels * count + OVERALL_COLOUR.share * colour;
    }
  }

  /** How the image at `region` differs by more than `tolerance`, if it does: overall, in words, or in the block at a point. */
  objection(image: Image, region: Rect, tolerance: number): string | Point | undefined {
    const { brightness, colour, strayBlock } = this.#changes(blockColours(image, region, this.#stencil), tolerance);
    if (Math.abs(brightness) > this.#brightnessLimit * tolerance) {
      return `it is ${brightness < 0 ? 'darker' : 'brighter'} than the template`;
    }
    if (colour > this.#overallLimit * tolerance) return 'its colours differ from the template';
    if (strayBlock < 0) return undefined;
    const across = Math.ceil(region.width / BLOCK_PX);
    const [column, row] = [strayBlock % across, Math.floor(strayBlock / across)];
    return { x: region.x + column * BLOCK_PX, y: region.y + row * BLOCK_PX };
  }

  #changes(seen: Uint16Array, tolerance: number): { brightness: number; colour: number; strayBlock: number } {
    const wanted = this.#blocks;
    let brightness = 0;
    let colour = 0;
    let strayBlock = -1;
    for (let block = 0, at = 0; at < wanted.length; block++, at += 4) {
      const red = seen[at] - wanted[at];
      const blue = seen[at + 1] - wanted[at + 1];
      const green = seen[at + 2] - wanted[at + 2];
      if ((red | blue | green) === 0) continue;
      const grey = greyOf(red, blue, green);
      // The larger of the changes in red and in blue, each apart from the change in grey.
      const change = (Math.abs(red + blue - 2 * grey) + Math.abs(red - blue)) / 2;
      brightness += this.#brightnessWeights[block] * grey;
      colour += change;
      const limit = this.#blockLimits[block] * tolerance;
      if (change > limit || Math.abs(grey) > limit * BLOCK_BRIGHTNESS_LEEWAY) strayBlock = block;
    }
    return { brightness, colour, strayBlock };
  }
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
