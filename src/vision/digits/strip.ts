import type { Image } from '../../core/image.ts';
import { loadKernel } from '../wasm.ts';
import type { Ink, Pose, Template } from './font.ts';
import { RED, TWO_INKS, withBothInksRed } from './two-inks.ts';

// These mirror ../kernels/digits/layout.ts.
export const DIGIT_HEIGHT = 16;
export const ROWS = 28;
export const PAD = 12;
export const CELL_ROWS = 10;
export const DIRECTIONS = 8;
export const COLUMN_VALUES: number = CELL_ROWS * DIRECTIONS;
export const MAX_COLUMNS = 10;
export const MAX_GLYPHS = 128;
export const MAX_WIDTH = 640;
export const LINE: number = MAX_WIDTH + 32;
const MAX_SOURCE_SIDE = 4096;
const GLYPH_BYTES = 16 + MAX_COLUMNS * COLUMN_VALUES * 2;
const PAGE_BYTES = 65536;

type Address = 'INK_WEIGHTS' | 'PEAK' | 'FEATURES' | 'GLYPHS' | 'SCORES' | 'ENERGY' | 'SOURCE';

interface Kernel extends Record<Address, WebAssembly.Global> {
  prepare(w: number, h: number, width: number, centreY: number, stepX: number, stepY: number, slant: number): void;
  scan(count: number, reach: number): void;
  correlate(index: number, x: number, shift: number): number;
  climb(index: number, x: number, shift: number, reach: number): void;
}

/** A departure from what was taught, for text that is resized, moved or recoloured. `drop` is in strip pixels. */
export interface View {
  zoom: number;
  squeeze: number;
  drop: number;
  ink?: Ink;
}

export const ZOOM_STEP = 1.09;
export const MAX_ZOOM_STEPS = 5;
export const AS_TAUGHT: View = { zoom: 1, squeeze: 1, drop: 0 };

/** A glyph at its best place. `contrast` is how strong the edges there are, beside the template's. */
export interface Hit {
  index: number;
  fit: number;
  x: number;
  shift: number;
  contrast: number;
}

/** Templates in the kernel's own layout. */
export class GlyphSet {
  readonly count: number;
  readonly bytes: Uint8Array;

  constructor(templates: readonly Template[], leastContrast = 0) {
    this.count = templates.length;
    this.bytes = new Uint8Array(templates.length * GLYPH_BYTES);
    for (const [index, { cells }] of templates.entries()) {
      let sum = 0;
      let squares = 0;
      for (const value of cells) {
        sum += value;
        squares += value * value;
      }
      const norm = Math.sqrt(Math.max(squares - (sum * sum) / cells.length, 1));
      const header = [cells.length / COLUMN_VALUES, sum, 1 / norm, 1 / Math.max(leastContrast, 0.01)];
      new Float32Array(this.bytes.buffer, index * GLYPH_BYTES).set(header);
      new Int16Array(this.bytes.buffer, index * GLYPH_BYTES + 16).set(cells);
    }
  }
}

/** One crop at a time, warped so that its digits are upright and 16 high, as edge directions. */
export class Strip {
  width = 0;
  /** Source pixels for each strip pixel. */
  stepX = 1;
  stepY = 1;
  centreY = 0;
  /** Strip pixels as taught, for each strip pixel of this view. */
  stretch = 1;
  image: Image = { width: 0, height: 0, data: new Uint8Array() };
  /** Indexed by `(x * ROWS + row) * DIRECTIONS + direction`. */
  features!: Int16Array;
  /** Indexed by `glyph * LINE + x`, after `scan`. */
  scores!: Float32Array;
  /** Each column's sum of squares, after `scan`. */
  energy!: Float32Array;

  readonly #kernel = loadKernel<Kernel>('digits');
  readonly #sourceAt: number = this.#kernel.SOURCE.value;
  readonly #glyphsAt: number = this.#kernel.GLYPHS.value;
  #bytes = new Uint8Array();
  #inkWeights!: Float32Array;
  #peak!: Float32Array;
  #glyphSet: GlyphSet | null = null;

  constructor() {
    this.#reserve(0);
  }

  /** False if the crop is too large or too small to hold digits in this pose. */
  prepare(image: Image, pose: Pose, ink: Ink, view: View = AS_TAUGHT): boolean {
    const size = pose.growsWithBox ? image.height / pose.boxHeight : 1;
    const taughtStep = (pose.digitHeight * size) / DIGIT_HEIGHT;
    this.stretch = view.zoom * view.squeeze;
    this.stepY = taughtStep * view.zoom;
    this.stepX = taughtStep * pose.aspect * this.stretch;
    this.centreY = image.height / 2 + pose.drop * size + view.drop * taughtStep;
    this.width = Math.ceil(image.width / this.stepX) + 2 * PAD;
    const longest = Math.max(image.width, image.height);
    if (!(this.width <= MAX_WIDTH) || longest > MAX_SOURCE_SIDE || image.width * image.height === 0) return false;
    this.#reserve(image.data.length);
    this.image = image;
    const mix = view.ink ?? ink;
    this.#bytes.set((mix === TWO_INKS ? withBothInksRed(image) : image).data, this.#sourceAt);
    this.#inkWeights.set(mix === TWO_INKS ? RED : mix);
    const slant = pose.slant * view.squeeze;
    this.#kernel.prepare(image.width, image.height, this.width, this.centreY, this.stepX, this.stepY, slant);
    return true;
  }

  use(glyphSet: GlyphSet): void {
    if (glyphSet !== this.#glyphSet) this.#bytes.set(glyphSet.bytes, this.#glyphsAt);
    this.#glyphSet = glyphSet;
  }

  scan(glyphSet: GlyphSet, reach: number): void {
    this.use(glyphSet);
    this.#kernel.scan(glyphSet.count, reach);
  }

  /** The normalised correlation coefficient of a glyph of the glyph set in use with the window centred at `x`. */
  correlate(index: number, x: number, shift: number): number {
    return this.#kernel.correlate(index, x, shift);
  }

  climb(index: number, x: number, shift: number, reach: number): Hit {
    this.#kernel.climb(index, Math.round(x), Math.round(shift), reach);
    const peak = this.#peak;
    return { index, fit: peak[0], x: peak[1], shift: peak[2], contrast: peak[3] };
  }

  #reserve(imageBytes: number): void {
    const kernel = this.#kernel;
    const needed = this.#sourceAt + 2 * imageBytes + 64;
    if (needed <= this.#bytes.length) return;
    kernel.memory.grow(Math.ceil((needed - kernel.memory.buffer.byteLength) / PAGE_BYTES));
    const { buffer } = kernel.memory;
    this.#bytes = new Uint8Array(buffer);
    this.#inkWeights = new Float32Array(buffer, kernel.INK_WEIGHTS.value, 10);
    this.#peak = new Float32Array(buffer, kernel.PEAK.value, 4);
    this.features = new Int16Array(buffer, kernel.FEATURES.value, LINE * ROWS * DIRECTIONS);
    this.scores = new Float32Array(buffer, kernel.SCORES.value, MAX_GLYPHS * LINE);
    this.energy = new Float32Array(buffer, kernel.ENERGY.value, LINE);
  }
}

let shared: Strip | undefined;

/** Reading and teaching are synchronous and prepare the strip before each use, so one serves them all. */
export function sharedStrip(): Strip {
  shared ??= new Strip();
  return shared;
}
