import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { InputError } from '../../core/errors.ts';
import { formatSize, type Size } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { resizeImage } from '../../core/resample.ts';
import { findFfmpeg } from '../ffmpeg.ts';

/** Players want even sides and 4:2:0 colour. They take untagged HD for BT.709, where ffmpeg would write BT.601. */
export const H264_FLAGS = [
  ...['-vf', 'pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709:flags=accurate_rnd'],
  ...['-colorspace', 'bt709', '-color_primaries', 'bt709', '-color_trc', 'iec61966-2-1', '-color_range', 'tv'],
  ...['-pix_fmt', 'yuv420p', '-c:v', 'libx264', '-crf', '18', '-preset', 'veryfast'],
];

export const VIDEO_FORMATS = {
  mp4: [...H264_FLAGS, '-movflags', '+faststart', '-f', 'mp4'],
  // A palette for each frame lets ffmpeg stream, where one for all would hold every frame in memory.
  gif: ['-vf', 'split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1', '-f', 'gif'],
};

export type VideoFormat = keyof typeof VIDEO_FORMATS;

/** Encodes pictures at a steady rate, through ffmpeg. */
export class VideoWriter {
  readonly #path: string;
  readonly #size: Size;
  readonly #ffmpeg;
  readonly #ended: Promise<[[code: number | null], log: string]>;

  constructor(path: string, flags: string[], size: Size, fps: number | string) {
    const input = ['-f', 'rawvideo', '-pix_fmt', 'rgba', '-s', formatSize(size), '-r', String(fps), '-i', 'pipe:0'];
    this.#path = path;
    this.#size = size;
    // On its own, so that a Ctrl-C in the terminal does not end it before the last frame.
    this.#ffmpeg = spawn(findFfmpeg(), ['-v', 'error', '-y', ...input, ...flags, `file:${resolve(path)}`], {
      detached: true,
      windowsHide: true,
    });
    // If ffmpeg gives up, its own words say more than the broken pipe does.
    this.#ffmpeg.stdin.on('error', () => {});
    this.#ended = Promise.all([once(this.#ffmpeg, 'close') as Promise<[number | null]>, text(this.#ffmpeg.stderr)]);
  }

  async add(image: Image): Promise<void> {
    const failure = await new Promise((written) =>
      this.#ffmpeg.stdin.write(resizeImage(image, this.#size).data, written),
    );
    if (failure) await this.close();
  }

  async close(): Promise<void> {
    this.#ffmpeg.stdin.end();
    const [[code], log] = await this.#ended;
    if (code !== 0)
      throw new InputError(
        this.#path,
        `ffmpeg could not write it (${log.split('\n')[0]})`,
        'Check the folder and its free space.',
      );
  }
}
