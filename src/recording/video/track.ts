import { existsSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { InputError } from '../../core/errors.ts';
import type { Patch } from '../../core/frame.ts';
import type { Size } from '../../core/geometry.ts';
import { firstWhere } from '../../core/lists.ts';
import { hashFiles } from '../../files/hash.ts';
import { unreadableFile } from '../../files/text.ts';
import { findFfmpeg } from '../ffmpeg.ts';
import { damaged } from '../journal.ts';
import type { VideoManifest } from '../manifest.ts';
import { recordingFile } from '../manifest.ts';
import type { DecodedFrame } from './decoder.ts';
import { Decoder, SAME_TIME_US } from './decoder.ts';
import { pictureFrom } from './yuv-picture.ts';

/** Decoding on through this much costs about what a seek does. */
const READ_ON_US = 2e6;
/** Some files cannot be entered at the keyframe just before a frame, so earlier places are tried in turn. */
const LEADS_US = [0, 3e6, 15e6, 60e6, Number.POSITIVE_INFINITY];
const KEPT_FRAMES = 3;
const IDLE_MS = 10_000;
/** Enough frames in a row to hold every kind that a codec has. */
const CHECKED_IN_A_ROW = 8;
const CHECKED_EVERY_US = 600e6;

export const NOT_EXACT = 'is kept as lossy video, so its pixels are not exactly those that a live run sees.';

/** The payload of a `video` part. */
export const timePayload = (timeUs: number): Uint8Array => new Uint8Array(Float64Array.of(timeUs).buffer);

export const timeIn = (payload: Uint8Array): number =>
  payload.length === 8 ? new DataView(payload.buffer, payload.byteOffset).getFloat64(0, true) : Number.NaN;

/** The pictures of a compact recording. Asking for them in order costs one pass over the video. */
export class VideoTrack {
  readonly path: string;
  readonly #video: VideoManifest;
  readonly #recent = new Map<number, Patch>();
  #decoder: Decoder | undefined;
  #turn: Promise<unknown> = Promise.resolve();
  #idle: NodeJS.Timeout | undefined;
  #damage: Promise<InputError | null> | undefined;

  constructor(dir: string, video: VideoManifest) {
    this.path = recordingFile(dir, video.file);
    this.#video = video;
    if (!existsSync(this.path))
      throw new InputError(
        this.path,
        'there is no such file',
        'Copy the whole recording, and check that git does not ignore it.',
      );
  }

  picture(timeUs: number, size: Size): Promise<Patch> {
    const picture = this.#turn.then(() => this.#recent.get(timeUs) ?? this.#decodePicture(timeUs, size));
    this.#turn = picture.catch(() => {});
    return picture;
  }

  /** Reads the whole file once, since a decoder hides most damage. */
  damage(): Promise<InputError | null> {
    const { hash } = this.#video;
    if (hash === undefined) return Promise.resolve(null);
    this.#damage ??= hashFiles([this.path]).then(
      (found) => (found === hash ? null : damaged(this.path, `its hash should be ${hash} and is ${found}`)),
      (error) => unreadableFile(this.path, error),
    );
    return this.#damage;
  }

  /** Of the first few frames, and as many again every ten minutes. `times` are those of all the frames. */
  async checksums(times: number[], size: Size): Promise<VideoManifest['checksums']> {
    const checksums: VideoManifest['checksums'] = {};
    try {
      for (let from = 0; from < times.length; from = firstWhere(times, (us) => us >= times[from] + CHECKED_EVERY_US))
        for (const timeUs of times.slice(from, from + CHECKED_IN_A_ROW))
          checksums[timeUs] = crc32((await this.#decode(timeUs, size)).bytes);
      return checksums;
    } finally {
      this.close();
    }
  }

  /** Lets go of the file. A later picture opens it again. */
  close(): void {
    this.#decoder?.stop();
    this.#decoder = undefined;
  }

  async #decodePicture(timeUs: number, size: Size): Promise<Patch> {
    const { bytes } = await this.#decode(timeUs, size);
    const expected = this.#video.checksums[timeUs];
    if (expected !== undefined && expected !== crc32(bytes)) {
      const cause = `${findFfmpeg()} gives other pixels for its frame at ${timeUs / 1e6} s than the recording was made with`;
      throw (
        (await this.damage()) ??
        new InputError(this.path, cause, 'Point FFMPEG_PATH at another ffmpeg, or import the video again.')
      );
    }
    const picture = pictureFrom(bytes, size, this.#video);
    this.#recent.set(timeUs, picture);
    for (const old of [...this.#recent.keys()].slice(0, -KEPT_FRAMES)) this.#recent.delete(old);
    return picture;
  }

  async #decode(timeUs: number, size: Size): Promise<DecodedFrame> {
    clearTimeout(this.#idle);
    const aheadUs = timeUs - (this.#decoder?.timeUs ?? timeUs);
    const reachUs = READ_ON_US + 1e6 / (this.#video.thinning?.fps ?? Number.POSITIVE_INFINITY);
    let frame = aheadUs > SAME_TIME_US && aheadUs <= reachUs ? await this.#decoder?.frameAt(timeUs) : null;
    for (const leadUs of LEADS_US) {
      if (frame) break;
      this.close();
      this.#decoder = new Decoder(this.path, this.#video, size, timeUs, leadUs);
      frame = await this.#decoder.frameAt(timeUs);
    }
    this.#idle = setTimeout(() => this.close(), IDLE_MS).unref();
    if (frame) return frame;
    const cause = `ffmpeg gives no frame at ${timeUs / 1e6} s (${this.#decoder?.complaint ?? 'it passes over that time'})`;
    throw new InputError(this.path, cause, { kind: 'importFrames', purpose: 'decode' });
  }
}
