import type { Rect, Size } from '../../../core/geometry.ts';
import { backdropOf, layOver } from './backdrop.ts';

const TILE = 64;
const BLACK = [0, 0, 0];
const PREVIEW_WIDTH = 960;
const PREVIEW_QUALITY = 0.6;
/** How long to wait for a WebGL or WebGPU game to draw. One that takes longer draws only on change. */
const DRAW_WAIT_MS = 200;
const LEAST_FRAMES_WAITED = 3;
/** Rounded corners let less than this through. */
const SEE_THROUGH_SHARE = 0.05;

/** A part of one region, in that region's own pixels. */
export interface Block extends Rect {
  region: number;
}

export interface ReadRequest {
  /** The size that `regions` were worked out for. Nothing is read if the canvas has another. */
  size: Size;
  regions: Rect[];
  /** The last result that the caller has, if it wants only what changed since. */
  since: number | null;
}

export interface ReadResult {
  size: Size;
  serial: number;
  epochMs: number;
  /**
   * All but `opaque` hint that the screen shows something that readback does not. `undrawn` is blank, of a canvas that
   * may keep its pixels only while it draws. `layered` is see-through, over more than a plain colour.
   */
  look: 'opaque' | 'seeThrough' | 'layered' | 'blank' | 'undrawn';
  blocks: Block[];
  /** The blocks' RGBA rows, one after another, in base64. */
  pixels: string;
}

function toBase64(bytes: Uint8Array): string {
  if ('toBase64' in bytes) return (bytes as unknown as { toBase64(): string }).toBase64();
  let text = '';
  for (let at = 0; at < bytes.length; at += 0x8000) text += String.fromCharCode(...bytes.subarray(at, at + 0x8000));
  return btoa(text);
}

/** Runs `work` after the page's own animation callbacks and before the frame is shown, while WebGL pixels still exist. */
function atEndOfFrame<Result>(element: Element, work: () => Result): Promise<Result> {
  return new Promise((resolve, reject) => {
    requestAnimationFrame(() => {
      const observer = new ResizeObserver(() => {
        observer.disconnect();
        try {
          resolve(work());
        } catch (error) {
          reject(error);
        }
      });
      observer.observe(element);
    });
  });
}

/** As a canvas is once it has been cleared: see-through, or black if it has no alpha. */
const isBlank = (pixels: Uint32Array): boolean =>
  (pixels[0] & 0xffffff) === 0 && pixels.every((pixel) => pixel === pixels[0]);

/** Reads a canvas by drawing it onto one of our own, so that the game's context is never touched. */
export class Readback {
  readonly #canvas: HTMLCanvasElement;
  // A GPU canvas is then copied on the GPU, and only the small result is fetched from it.
  readonly #sheet = new OffscreenCanvas(1, 1).getContext('2d', {
    willReadFrequently: false,
  }) as OffscreenCanvasRenderingContext2D;
  #last: { serial: number; layout: string; pixels: Uint32Array } | null = null;
  #readCount = 0;
  #waitsForFrames = false;
  #is2d: boolean | undefined;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
  }

  async read({ size, regions, since }: ReadRequest): Promise<ReadResult> {
    const { width, height } = this.#canvas;
    const serial = ++this.#readCount;
    const result: ReadResult = {
      size: { width, height },
      serial,
      epochMs: Date.now(),
      look: 'opaque',
      blocks: [],
      pixels: '',
    };
    if (width !== size.width || height !== size.height || regions.length === 0) return result;

    const { pixels, epochMs } = await this.#whenDrawn(() => this.#stack(regions));
    const look = this.#makeOpaque(pixels, regions);
    const layout = JSON.stringify(regions);
    const before = this.#last?.serial === since && this.#last.layout === layout ? this.#last.pixels : null;
    this.#last = { serial, layout, pixels };
    return { ...result, epochMs, look, ...changedBlocks(regions, pixels, before) };
  }

  async preview(): Promise<{ size: Size; jpeg: string }> {
    const { width, height } = this.#canvas;
    const scale = Math.min(1, PREVIEW_WIDTH / width);
    const small = new OffscreenCanvas(Math.round(width * scale), Math.round(height * scale));
    const context = small.getContext('2d') as OffscreenCanvasRenderingContext2D;
    await this.#whenDrawn(() => {
      context.drawImage(this.#canvas, 0, 0, small.width, small.height);
      return new Uint32Array(context.getImageData(0, small.height >> 1, small.width, 1).data.buffer);
    });
    context.globalCompositeOperation = 'destination-over';
    context.fillStyle = `rgb(${(backdropOf(this.#canvas) ?? BLACK).slice(0, 3).join()})`;
    context.fillRect(0, 0, small.width, small.height);
    const blob = await small.convertToBlob({ type: 'image/jpeg', quality: PREVIEW_QUALITY });
    return { size: { width, height }, jpeg: toBase64(new Uint8Array(await blob.arrayBuffer())) };
  }

  /** Lays the pixels over what the page shows under them, in place, and says how they looked. */
  #makeOpaque(pixels: Uint32Array, regions: Rect[]): ReadResult['look'] {
    const blank = isBlank(pixels) && (this.#is2d ? 'blank' : 'undrawn');
    let backdrop: ArrayLike<number> | null | undefined;
    let count = 0;
    for (let at = 0; at < pixels.length; at++) {
      if (pixels[at] >>> 24 === 0xff) continue;
      if (count++ === 0) backdrop = backdropOf(this.#canvas);
      pixels[at] = layOver(pixels[at], backdrop ?? BLACK);
    }
    const area = regions.reduce((sum, { width, height }) => sum + width * height, 0);
    if (backdrop === null && count > SEE_THROUGH_SHARE * area) return blank === 'undrawn' ? blank : 'layered';
    return blank || (count > 0 ? 'seeThrough' : 'opaque');
  }

  /** The regions one under another, in rows as wide as the widest. A narrow one's last column fills its rows. */
  #stack(regions: Rect[]): Uint32Array {
    const width = sheetWidth(regions);
    const height = regions.reduce((sum, region) => sum + region.height, 0);
    const sheet = this.#sheet;
    if (sheet.canvas.width !== width || sheet.canvas.height !== height) Object.assign(sheet.canvas, { width, height });
    sheet.clearRect(0, 0, width, height);
    let top = 0;
    for (const region of regions) {
      sheet.drawImage(
        this.#canvas,
        region.x,
        region.y,
        region.width,
        region.height,
        0,
        top,
        region.width,
        region.height,
      );
      top += region.height;
    }
    const pixels = new Uint32Array(sheet.getImageData(0, 0, width, height).data.buffer);
    let end = 0;
    for (const region of regions) {
      for (let row = 0; row < region.height; row++) {
        end += width;
        if (region.width < width) pixels.fill(pixels[end - width + region.width - 1], end - width + region.width, end);
      }
    }
    return pixels;
  }

  /** A WebGL canvas reads blank except in a frame that the game draws, so a blank read is tried again frame by frame. */
  async #whenDrawn(grab: () => Uint32Array): Promise<{ pixels: Uint32Array; epochMs: number }> {
    const attempt = (): { pixels: Uint32Array; epochMs: number } => ({ epochMs: Date.now(), pixels: grab() });
    const giveUpAt = performance.now() + DRAW_WAIT_MS;
    let taken = this.#waitsForFrames ? await atEndOfFrame(this.#canvas, attempt) : attempt();
    for (let frames = 0; isBlank(taken.pixels) && !this.#is2d; frames++) {
      if (frames >= LEAST_FRAMES_WAITED && performance.now() > giveUpAt) break;
      taken = await atEndOfFrame(this.#canvas, attempt);
      this.#waitsForFrames = true;
    }
    // A canvas that has been drawn on has its context, so asking for a 2D one cannot create it.
    if (!isBlank(taken.pixels)) this.#is2d ??= this.#hasContext2d();
    if (this.#is2d) this.#waitsForFrames = false;
    return taken;
  }

  #hasContext2d(): boolean {
    try {
      return this.#canvas.getContext('2d') !== null;
    } catch {
      return false;
    }
  }
}

function sheetWidth(regions: Rect[]): number {
  return Math.max(...regions.map(({ width }) => width));
}

function changedBlocks(
  regions: Rect[],
  pixels: Uint32Array,
  before: Uint32Array | null,
): Pick<ReadResult, 'blocks' | 'pixels'> {
  const stride = sheetWidth(regions);
  const blocks: Block[] = [];
  const out = new Uint32Array(pixels.length);
  let [length, top] = [0, 0];
  for (const [region, { width, height }] of regions.entries()) {
    for (let y = 0; y < height; y += TILE) {
      for (let x = 0; x < width; x += TILE) {
        const block = { region, x, y, width: Math.min(TILE, width - x), height: Math.min(TILE, height - y) };
        let [end, differences] = [length, before ? 0 : 1];
        for (let row = top + y; row < top + y + block.height; row++) {
          for (let at = row * stride + x; at < row * stride + x + block.width; at++) {
            if (before) differences |= pixels[at] ^ before[at];
            out[end++] = pixels[at];
          }
        }
        if (differences === 0) continue;
        blocks.push(block);
        length = end;
      }
    }
    top += height;
  }
  return { blocks, pixels: toBase64(new Uint8Array(out.buffer, 0, length * 4)) };
}
