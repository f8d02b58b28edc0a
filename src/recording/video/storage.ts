import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { FrameInput } from '../../core/bot.ts';
import type { Size } from '../../core/geometry.ts';
import { wholeOf } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { hashFiles } from '../../files/hash.ts';
import { findFfmpeg } from '../ffmpeg.ts';
import { PartEncoder } from '../frame-encoder.ts';
import type { FrameStorage } from '../frame-storage.ts';
import type { VideoManifest } from '../manifest.ts';
import { timePayload, VideoTrack } from './track.ts';
import { H264_FLAGS, VideoWriter } from './writer.ts';

/** About 22 MB a minute. */
const MOST_KILOBITS = 3000;
const KEYFRAME_EVERY_SECONDS = 4;

/** Stores only where each frame is in the recording's video. */
export class VideoIndex {
  readonly #encoder = new PartEncoder();

  add(size: Size, timeUs: number): Buffer {
    return this.#encoder.encode(size, [{ kind: 'video', rect: wholeOf(size), payload: timePayload(timeUs) }]);
  }

  keyframe(): Buffer {
    return this.#encoder.keyframe();
  }
}

/** Encodes a game as it is recorded, at a capped rate. The video's clock is steady, and the journal has the true times. */
export class EncodingStorage extends VideoIndex implements FrameStorage {
  readonly video: VideoManifest = {
    file: 'video.mkv',
    layout: 'yuv420p',
    matrix: 'bt709',
    isFullRange: false,
    lossy: true,
    shiftUs: 0,
    checksums: {},
  };
  readonly #dir: string;
  readonly #path: string;
  readonly #stepMs: number;
  readonly #times: number[] = [];
  #writing: { writer: VideoWriter; size: Size } | undefined;

  constructor(dir: string, fps: number) {
    super();
    this.#dir = dir;
    this.#path = join(dir, this.video.file);
    this.#stepMs = Math.round(1000 / fps);
    findFfmpeg();
  }

  get bytes(): number {
    return statSync(this.#path, { throwIfNoEntry: false })?.size ?? 0;
  }

  async store({ frame }: FrameInput): Promise<Buffer> {
    this.#writing ??= {
      size: frame.size,
      writer: new VideoWriter(this.#path, this.#flags(), frame.size, `1000/${this.#stepMs}`),
    };
    await this.#writing.writer.add(frame.crop(wholeOf(frame.size)) as Image);
    const timeUs = this.#times.length * this.#stepMs * 1000;
    this.#times.push(timeUs);
    return this.add(this.#writing.size, timeUs);
  }

  /** Ends the video, and enters its checksums in `video`. */
  async close(): Promise<void> {
    if (!this.#writing) return;
    await this.#writing.writer.close();
    this.video.checksums = await new VideoTrack(this.#dir, this.video).checksums(this.#times, this.#writing.size);
    this.video.hash = await hashFiles([this.#path]);
  }

  /** Nothing is held back, so a power cut loses only the last moment. */
  #flags(): string[] {
    return [
      ...[...H264_FLAGS, '-tune', 'zerolatency', '-maxrate', `${MOST_KILOBITS}k`, '-bufsize', `${2 * MOST_KILOBITS}k`],
      ...['-g', String(Math.ceil((KEYFRAME_EVERY_SECONDS * 1000) / this.#stepMs))],
      ...['-cluster_time_limit', '500', '-flush_packets', '1', '-f', 'matroska'],
    ];
  }
}
