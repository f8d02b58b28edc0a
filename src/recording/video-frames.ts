import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { InputError } from '../core/errors.ts';
import type { Size } from '../core/geometry.ts';
import { createImage, type Image } from '../core/image.ts';
import { MAX_PIXELS, refuseOversize } from '../vision/image-file.ts';
import { findFfmpeg, passthroughFlags } from './ffmpeg.ts';

export interface TimedImage {
  /** Counted from the first one. */
  ms: number;
  image: Image;
  /** From 0 to 1, where the length is known. */
  progress?: number;
  /** Where in a video's file its first frame lies, which lines it up with the sound. */
  startMs?: number;
}

/** What ffmpeg's log says of the frames that it writes. The log can run behind them, so each is waited for. */
export class FrameLog {
  durationMs: number | undefined;
  firstError: string | undefined;
  readonly #frames: { microseconds: number; size: Size }[] = [];
  #ended = false;
  #wake = (): void => {};

  constructor(log: Readable) {
    createInterface({ input: log })
      .on('line', (line) => this.#take(line))
      .on('close', () => {
        this.#ended = true;
        this.#wake();
      });
  }

  async next(): Promise<{ microseconds: number; size: Size } | undefined> {
    while (this.#frames.length === 0 && !this.#ended) await new Promise<void>((wake) => (this.#wake = wake));
    return this.#frames.shift();
  }

  #take(line: string): void {
    const frame = /^\[Parsed_showinfo.*\bn: *\d+ pts: *(-?\d+) .* s:(\d+)x(\d+)/.exec(line);
    if (frame) {
      this.#frames.push({
        microseconds: Number(frame[1]),
        size: { width: Number(frame[2]), height: Number(frame[3]) },
      });
      this.#wake();
    }
    const duration = /Duration: (\d+):(\d+):([\d.]+)/.exec(line)?.slice(1).map(Number);
    if (duration) this.durationMs ??= ((duration[0] * 60 + duration[1]) * 60 + duration[2]) * 1000;
    this.firstError ??= /\[(?:error|fatal)\] (.*)/.exec(line)?.[1];
  }
}

/** Returns a function that fills a buffer from the stream, and is false once the stream has too little left. */
export function exactReader(stream: Readable): (target: Uint8Array) => Promise<boolean> {
  const chunks: AsyncIterator<Buffer> = stream[Symbol.asyncIterator]();
  let chunk: Buffer = Buffer.alloc(0);
  return async (target) => {
    for (let filled = 0; filled < target.length; ) {
      if (chunk.length === 0) {
        const { done, value } = await chunks.next();
        if (done) return false;
        chunk = value;
      }
      const count = chunk.copy(target, filled);
      chunk = chunk.subarray(count);
      filled += count;
    }
    return true;
  };
}

function refuseVideo(path: string, ffmpegError: string): never {
  const [, width, height] = /Picture size (\d+)x(\d+)/.exec(ffmpegError) ?? [];
  if (width) refuseOversize(path, { width: Number(width), height: Number(height) });
  const cause = ffmpegError.includes('matches no streams') ? 'it has no picture track' : ffmpegError;
  const nextStep = 'Check that it plays, or save it as MP4, WebM, MKV or GIF.';
  throw new InputError(path, `ffmpeg cannot read it as a video (${cause})`, nextStep);
}

/** Decodes a video's frames, upright and with their true times. `warn` hears of damage that ffmpeg got past. */
export async function* videoFrames(path: string, warn: (message: string) => void): AsyncGenerator<TimedImage> {
  const ffmpeg = findFfmpeg();
  const child = spawn(ffmpeg, [
    ...['-nostdin', '-hide_banner', '-nostats', '-loglevel', 'level+info'],
    // A playlist dressed as a video must not be able to fetch anything.
    ...['-protocol_whitelist', 'file', '-max_pixels', String(MAX_PIXELS), '-i', `file:${resolve(path)}`],
    // A capital V passes over cover art.
    ...['-map', '0:V:0'],
    // Once the log has their times, frames are numbered afresh, as ffmpeg takes two with one time for damage.
    ...['-vf', 'settb=1/1000000,showinfo=checksum=0,setpts=N*1000', ...passthroughFlags(ffmpeg)],
    ...['-sws_flags', 'bicubic+accurate_rnd+full_chroma_int', '-enc_time_base', '1/1000000'],
    ...['-pix_fmt', 'rgba', '-f', 'rawvideo', 'pipe:1'],
  ]);
  const closed = once(child, 'close');
  const log = new FrameLog(child.stderr);
  const fill = exactReader(child.stdout);
  try {
    const first = await log.next();
    if (first) refuseOversize(path, first.size);
    let ms = 0;
    for (let frame = first; first && frame; frame = await log.next()) {
      // ffmpeg scales every frame to the size of the first.
      const image = createImage(first.size);
      if (!(await fill(image.data))) break;
      ms = Math.max(ms, Math.round((frame.microseconds - first.microseconds) / 1000));
      yield {
        ms,
        image,
        startMs: Math.round(first.microseconds / 1000),
        progress: log.durationMs ? Math.min(1, ms / log.durationMs) : undefined,
      };
    }
    await fill(new Uint8Array(1));
    const [exitCode] = await closed;
    if (exitCode !== 0 || !first) refuseVideo(path, log.firstError ?? 'it has no frames');
    if (log.firstError)
      warn(`${path} is damaged in places (${log.firstError}), so some frames may be wrong or missing.`);
  } finally {
    child.kill('SIGKILL');
    child.stdout.destroy();
  }
}
