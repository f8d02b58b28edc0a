import { formatSize, type Size, sameSize } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { resizeImage } from '../../core/resample.ts';
import { SizedTemplate } from './sized.ts';

/** Resized copies are kept up to this many pixels in all, each counted as at least a small one. */
const KEPT_PIXELS = 8_000_000;
const SMALLEST_COUNTED_PIXELS = 32_000;

const weightOf = ({ width, height }: Size): number => Math.max(SMALLEST_COUNTED_PIXELS, width * height);

/** A picture to look for, prepared once. Pixels with alpha under 255 are not part of it. */
export class Template implements Size {
  readonly image: Image;
  readonly width: number;
  readonly height: number;
  readonly #original: SizedTemplate;
  /** The least recently used comes first. */
  readonly #resized = new Map<string, SizedTemplate>();
  #keptPixels = 0;

  constructor(image: Image) {
    if (!image.data.some((value, at) => at % 4 === 3 && value === 255)) {
      throw new RangeError(`The ${formatSize(image)} template has no fully opaque pixel.`);
    }
    this.image = image;
    this.width = image.width;
    this.height = image.height;
    this.#original = new SizedTemplate(image);
  }

  sizeAt(scale: number): Size {
    return { width: Math.max(1, Math.round(this.width * scale)), height: Math.max(1, Math.round(this.height * scale)) };
  }

  /** For the matcher's own use. */
  preparedAt(size: Size): SizedTemplate {
    if (sameSize(size, this)) return this.#original;
    const key = formatSize(size);
    const sized = this.#resized.get(key) ?? new SizedTemplate(resizeImage(this.image, size));
    if (!this.#resized.delete(key)) this.#keptPixels += weightOf(size);
    for (const [oldKey, old] of this.#resized) {
      if (this.#keptPixels <= KEPT_PIXELS) break;
      this.#resized.delete(oldKey);
      this.#keptPixels -= weightOf(old.image);
    }
    this.#resized.set(key, sized);
    return sized;
  }
}
