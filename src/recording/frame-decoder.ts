import { describeError } from '../core/errors.ts';
import { flatten, type Patch, PatchFrame } from '../core/frame.ts';
import { contains, type Rect, type Size, sameSize } from '../core/geometry.ts';
import type { Image } from '../core/image.ts';
import { resizeImage } from '../core/resample.ts';
import { decodeImage } from '../vision/image-file.ts';
import { type Part, type Slot, slotKey, unpackRecord } from './frame-record.ts';
import { damaged } from './journal.ts';
import { pictureOf } from './known-pictures.ts';
import { timeIn, type VideoTrack } from './video/track.ts';

let lastJpeg: { bytes: Uint8Array; image: Image } | undefined;

/** Each seek decodes afresh, yet a preview lasts for many frames and is slow to scale, so the last one is kept. */
async function scaledJpeg(bytes: Uint8Array, size: Size): Promise<Image> {
  if (lastJpeg && sameSize(lastJpeg.image, size) && Buffer.compare(lastJpeg.bytes, bytes) === 0) return lastJpeg.image;
  // The decoder goes by content, and would as readily draw an SVG.
  if (bytes[0] !== 0xff || bytes[1] !== 0xd8) throw new Error('its picture is not a JPEG');
  const image = resizeImage(await decodeImage(bytes), size);
  lastJpeg = { bytes, image };
  return image;
}

/** A stored part, which is decoded when it is first looked at and then kept for as long as it stays unchanged. */
export class StoredPart implements Patch, Part {
  readonly kind: Slot['kind'];
  readonly rect: Rect;
  readonly payload: Uint8Array;
  readonly #where: string;
  readonly #video: VideoTrack | undefined;
  #image: Image | undefined;

  constructor({ kind, rect }: Slot, payload: Uint8Array, where: string, video?: VideoTrack) {
    this.#video = video;
    this.kind = kind;
    this.rect = rect;
    this.payload = payload;
    this.#where = where;
  }

  pixels(): Image {
    try {
      this.#image ??= pictureOf(this.payload, this.rect);
      return this.#image;
    } catch (error) {
      throw damaged(this.#where, describeError(error));
    }
  }

  /** The part, ready to give its pixels. */
  async decode(): Promise<Patch> {
    if (this.kind === 'exact') return this;
    if (this.kind === 'video' && this.#video) return this.#video.picture(timeIn(this.payload), this.rect);
    try {
      this.#image ??= await scaledJpeg(this.payload, this.rect);
      return this;
    } catch (error) {
      throw damaged(this.#where, describeError(error));
    }
  }
}

/** One frame of a recording. It costs almost nothing until its pixels are asked for. */
export class StoredFrame {
  readonly size: Size;
  readonly parts: readonly StoredPart[];

  constructor(size: Size, parts: readonly StoredPart[]) {
    this.size = size;
    this.parts = parts;
  }

  /** The frame as a bot sees it. Given `regions` in the frame's own pixels, a JPEG that none of them needs is skipped. */
  async load(regions?: () => Rect[]): Promise<PatchFrame> {
    const [backdrop] = this.parts;
    if (!backdrop || backdrop.kind === 'exact') return new PatchFrame(this.size, this.parts);
    const exact = this.parts.slice(1);
    const isExact = (region: Rect): boolean => exact.some(({ rect }) => contains(rect, region));
    const needed = backdrop.kind !== 'preview' && !regions?.().every(isExact);
    return new PatchFrame(this.size, needed ? [await backdrop.decode(), ...exact] : exact);
  }

  /** The whole canvas for a person to look at: the preview, if there is one, under all that was captured. */
  async picture(): Promise<Image> {
    return flatten(this.size, await this.layers());
  }

  /** Every part, the preview too, ready to give its pixels. */
  layers(): Promise<readonly Patch[]> {
    return Promise.all(this.parts.map((part) => part.decode()));
  }
}

/** Follows a frame file's records from its start, or from a keyframe. */
export class FrameDecoder {
  #parts: StoredPart[] = [];
  #size: Size = { width: 0, height: 0 };

  readonly #video: VideoTrack | undefined;

  constructor(video?: VideoTrack) {
    this.#video = video;
  }

  decode(bytes: Buffer, where: string): StoredFrame {
    try {
      const { size, slots, changes } = unpackRecord(bytes);
      if (!slots && !sameSize(size, this.#size)) throw new Error('its size changed without new slots');
      const parts = slots ? this.#carriedInto(slots) : [...this.#parts];
      for (const { slot, payload } of changes) {
        if (slot >= parts.length) throw new Error(`it changes slot ${slot}, and has ${parts.length}`);
        parts[slot] = new StoredPart((slots ?? this.#parts)[slot], payload, where, this.#video);
      }
      if (parts.includes(undefined)) throw new Error('it leans on a frame that is not there');
      this.#parts = parts as StoredPart[];
      this.#size = size;
      return new StoredFrame(size, this.#parts);
    } catch (error) {
      throw damaged(where, describeError(error));
    }
  }

  #carriedInto(slots: readonly Slot[]): (StoredPart | undefined)[] {
    const byKey = new Map(this.#parts.map((part) => [slotKey(part), part]));
    return slots.map((slot) => byKey.get(slotKey(slot)));
  }
}
