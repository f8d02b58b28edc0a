import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import type { Size } from '../../core/geometry.ts';
import { findFfmpeg } from '../ffmpeg.ts';
import type { VideoManifest } from '../manifest.ts';
import { keepsSlots, rawFrameFlags, toLayout } from './filters.ts';
import { exactReader, FrameLog } from './output.ts';
import { inputFlags, QUIET_FLAGS } from './probe.ts';
import { frameBytes } from './yuv-picture.ts';

/** Cutting a file can move a frame's time by a rounding. */
export const SAME_TIME_US = 400;
/** By ffmpeg's name for each. These give every frame a time, and none can name another file. */
export const CONTAINERS: Record<string, string> = { mov: 'mp4', matroska: 'mkv', flv: 'flv', mpegts: 'ts' };

export const storedInputFlags = (path: string): string[] => [
  ...['-copyts', '-format_whitelist', Object.keys(CONTAINERS).join()],
  ...inputFlags(path),
];

/** To the keyframe at or before a time in the file. */
export const seekFlags = (us: number): string[] =>
  Number.isFinite(us) ? ['-seek_timestamp', '1', '-noaccurate_seek', '-ss', `${Math.round(us)}us`] : [];

export interface DecodedFrame {
  timeUs: number;
  bytes: Uint8Array;
}

/** One run of ffmpeg through a compact recording's video. It keeps no process alive while nothing is asked of it. */
export class Decoder {
  /** Of the last frame given. */
  timeUs = Number.POSITIVE_INFINITY;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #log: FrameLog;
  readonly #fill: (target: Uint8Array) => Promise<boolean>;
  readonly #frameBytes: number;
  readonly #shiftUs: number;

  /** Gives the frames from `fromUs` on, and begins to decode `leadUs` before that. */
  constructor(path: string, video: VideoManifest, size: Size, fromUs: number, leadUs: number, keyframesOnly = false) {
    const { layout, shiftUs, thinning, lossy } = video;
    const { width, height } = size;
    const kept = thinning ? `*${keepsSlots(thinning.fps, thinning.firstUs + shiftUs, SAME_TIME_US / 8)}` : '';
    // Reelbot's own videos are padded to even sides.
    const unpadded = [`crop=${width}:${height}:0:0:exact=1`, `format=${layout}`];
    const filters = lossy && layout !== 'rgba' ? unpadded : toLayout(size, video);
    this.#child = spawn(
      findFfmpeg(),
      [
        ...[...QUIET_FLAGS, ...(keyframesOnly ? ['-skip_frame', 'nokey'] : [])],
        ...[...seekFlags(fromUs + shiftUs - leadUs), ...storedInputFlags(path)],
        ...rawFrameFlags(`gte(pts,${fromUs + shiftUs - SAME_TIME_US})${kept}`, filters),
      ],
      { windowsHide: true },
    );
    this.#log = new FrameLog(this.#child.stderr);
    this.#fill = exactReader(this.#child.stdout);
    this.#frameBytes = frameBytes(size, video);
    this.#shiftUs = shiftUs;
    this.#child.unref();
  }

  get complaint(): string | undefined {
    return this.#log.firstError;
  }

  /** The next frame, or null at the end. */
  async next(bytes: Uint8Array = Buffer.allocUnsafeSlow(this.#frameBytes)): Promise<DecodedFrame | null> {
    const pipes = [this.#child.stdout, this.#child.stderr] as Socket[];
    for (const pipe of pipes) pipe.ref();
    try {
      const frame = await this.#log.next();
      if (!frame || !(await this.#fill(bytes))) return null;
      this.timeUs = frame.microseconds - this.#shiftUs;
      return { timeUs: this.timeUs, bytes };
    } finally {
      for (const pipe of pipes) pipe.unref();
    }
  }

  /** The frame at this time, or null if the video goes past it or ends. */
  async frameAt(timeUs: number): Promise<DecodedFrame | null> {
    let frame = await this.next();
    while (frame && frame.timeUs < timeUs - SAME_TIME_US) frame = await this.next(frame.bytes);
    return frame && frame.timeUs <= timeUs + SAME_TIME_US ? { timeUs, bytes: frame.bytes } : null;
  }

  stop(): void {
    this.#child.kill('SIGKILL');
    this.#child.stdout.destroy();
  }
}
