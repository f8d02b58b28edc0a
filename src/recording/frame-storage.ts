import type { FrameInput } from '../core/bot.ts';
import { PatchFrame, patchOf } from '../core/frame.ts';
import { areaOf, contains, type Rect, type Size, sameRect, wholeOf } from '../core/geometry.ts';
import { type Image, samePixels } from '../core/image.ts';
import { encodeJpeg } from '../vision/image-file.ts';
import { FrameEncoder } from './frame-encoder.ts';
import type { Part } from './frame-record.ts';

/** How frames become records. */
export interface FrameStorage {
  store(input: FrameInput): Buffer | Promise<Buffer>;
  keyframe(): Buffer;
}

/** Keeps every captured pixel, as it must when a bot has acted on them. */
export class ExactStorage implements FrameStorage {
  readonly #encoder = new FrameEncoder();
  #preview: Part | undefined;

  /** A JPEG of the whole canvas, at any scale, to show around the watched regions from the next frame on. */
  setPreview(jpeg: Uint8Array, size: Size): void {
    this.#preview = { kind: 'preview', rect: wholeOf(size), payload: jpeg };
  }

  store({ frame }: FrameInput): Buffer {
    const fits = this.#preview && sameRect(this.#preview.rect, wholeOf(frame.size));
    return this.#encoder.encode(frame, fits ? this.#preview : undefined);
  }

  keyframe(): Buffer {
    return this.#encoder.keyframe();
  }
}

export const BUDGET_BYTES_PER_MS = 2000;
const BURST_BYTES = 16_000_000;
const LOSSY_SPELL_MS = 30_000;
export const BEST_QUALITY = 95;
export const WORST_QUALITY = 75;

/** The watched regions, each once. Null if together they would cost as much as the whole frame without loss. */
export function regionsToKeep(watched: Rect[], { width, height }: Size): Rect[] | null {
  const kept: Rect[] = [];
  for (const region of watched.toSorted((a, b) => areaOf(b) - areaOf(a)))
    if (!kept.some((larger) => contains(larger, region))) kept.push(region);
  return kept.reduce((sum, region) => sum + areaOf(region), 0) < width * height ? kept : null;
}

/**
 * Keeps whole frames without loss while that costs under 120 MB a minute. Video-like footage costs far more,
 * so it is kept as JPEG, with the watched regions still exact.
 */
export class BudgetedStorage implements FrameStorage {
  lossyFrames = 0;
  readonly #encoder = new FrameEncoder();
  readonly #watched: (size: Size) => Rect[];
  #creditBytes = BURST_BYTES;
  #lastMs = 0;
  #lossyUntilMs = 0;
  #quality = BEST_QUALITY;
  #lastLossy: { image: Image; part: Part } | undefined;

  constructor(watched: (size: Size) => Rect[]) {
    this.#watched = watched;
  }

  async store({ frame, ms }: FrameInput): Promise<Buffer> {
    this.#creditBytes = Math.min(BURST_BYTES, this.#creditBytes + (ms - this.#lastMs) * BUDGET_BYTES_PER_MS);
    this.#lastMs = ms;
    if (this.#creditBytes < 0) this.#lossyUntilMs = ms + LOSSY_SPELL_MS;
    const regions = ms < this.#lossyUntilMs ? regionsToKeep(this.#watched(frame.size), frame.size) : null;
    const record = regions ? await this.#storeLossy(frame, regions) : this.#encoder.encode(frame);
    this.#creditBytes = Math.max(-BURST_BYTES, this.#creditBytes - record.length);
    return record;
  }

  keyframe(): Buffer {
    return this.#encoder.keyframe();
  }

  async #storeLossy(frame: PatchFrame, regions: Rect[]): Promise<Buffer> {
    const whole = wholeOf(frame.size);
    const image = frame.crop(whole) as Image;
    const step = this.#creditBytes < -BURST_BYTES / 2 ? -1 : 1;
    this.#quality = Math.max(WORST_QUALITY, Math.min(BEST_QUALITY, this.#quality + step));
    if (!this.#lastLossy || !samePixels(this.#lastLossy.image, image)) {
      this.#lastLossy = {
        image,
        part: { kind: 'lossy', rect: whole, payload: await encodeJpeg(image, this.#quality) },
      };
    }
    const patches = regions.flatMap((region) => {
      const pixels = frame.crop(region);
      return pixels ? patchOf(region, pixels) : [];
    });
    this.lossyFrames++;
    return this.#encoder.encode(new PatchFrame(frame.size, patches), this.#lastLossy.part);
  }
}
