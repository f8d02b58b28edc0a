import type { Point, Size } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { firstWhere } from '../../core/lists.ts';
import { resizeImage } from '../../core/resample.ts';
import type { Recording } from '../../recording/recording.ts';
import { type Control, controlAt } from '../../vision/controls/outline.ts';

const PICTURES_KEPT = 6;

/** A recording's frames by their number, counted from 0, as whole pictures at a bot's size. */
export class Footage {
  readonly recording: Recording;
  readonly size: Size;
  readonly #pictures = new Map<number, Image>();
  readonly #controls = new Map<string, Control | null>();

  constructor(recording: Recording, size: Size) {
    this.recording = recording;
    this.size = size;
  }

  /** The frame on show at a time. */
  frameAt(ms: number): number {
    return Math.max(0, firstWhere(this.recording.times, (time) => time > ms) - 1);
  }

  timeOf(frame: number): number {
    return this.recording.times[frame];
  }

  async picture(frame: number): Promise<Image> {
    const image =
      this.#pictures.get(frame) ??
      resizeImage(await this.recording.frameAt(this.timeOf(frame)).stored.picture(), this.size);
    this.#pictures.set(frame, image);
    if (this.#pictures.size > PICTURES_KEPT) this.#pictures.delete(this.#pictures.keys().next().value as number);
    return image;
  }

  async *pictures(from: number, to: number): AsyncGenerator<Image> {
    const [fromMs, toMs] = [this.timeOf(from), this.timeOf(to)];
    for (const { ms, stored } of this.recording.storedFrames(this.recording.positionBefore(fromMs))) {
      if (ms > toMs) return;
      if (ms >= fromMs) yield resizeImage(await stored.picture(), this.size);
    }
  }

  async controlAt(frame: number, at: Point): Promise<Control | null> {
    const key = `${frame} ${at.x} ${at.y}`;
    if (!this.#controls.has(key)) this.#controls.set(key, controlAt(await this.picture(frame), at));
    return this.#controls.get(key) ?? null;
  }
}
