import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { InputError } from '../../core/errors.ts';
import type { Size } from '../../core/geometry.ts';
import { MAX_PIXELS, refuseOversize } from '../../vision/image-file.ts';
import { findFfmpeg } from '../ffmpeg.ts';
import type { VideoManifest } from '../manifest.ts';

export interface Colours extends Pick<VideoManifest, 'matrix' | 'isFullRange' | 'hdr'> {}

/** What a video's file says of itself, and of its first frame. */
export interface VideoFacts extends Colours {
  /** ffmpeg's names for its container. */
  container: string;
  pixelFormat: string;
  /** Upright. */
  size: Size;
  firstUs: number;
  /** Where the earliest of its tracks starts. */
  startUs: number;
  durationMs: number | undefined;
  fps: number | undefined;
}

export const QUIET_FLAGS = ['-nostdin', '-hide_banner', '-nostats', '-loglevel', 'level+info'];

/** A playlist dressed as a video must not be able to fetch anything. */
export function inputFlags(path: string): string[] {
  return ['-protocol_whitelist', 'file', '-max_pixels', String(MAX_PIXELS), '-i', `file:${resolve(path)}`];
}

/** A capital V passes over cover art. */
export const PICTURE_TRACK = ['-map', '0:V:0'];

export function refuseVideo(path: string, ffmpegError: string): never {
  const [, width, height] = /Picture size (\d+)x(\d+)/.exec(ffmpegError) ?? [];
  if (width) refuseOversize(path, { width: Number(width), height: Number(height) });
  const cause = ffmpegError.includes('matches no streams') ? 'it has no picture track' : ffmpegError;
  const nextStep = 'Check that it plays, or save it as MP4, WebM, MKV or GIF.';
  throw new InputError(path, `ffmpeg cannot read it as a video (${cause})`, nextStep);
}

/** A player takes untagged HD for BT.709, where ffmpeg would take it for BT.601. */
function coloursOf(tags: string, pixelFormat: string, { width, height }: Size): Colours {
  const [, named] = /\b(bt709|bt2020|bt470bg|smpte170m)/.exec(tags.split('/')[0]) ?? [];
  const isHd = Math.max(width, height) >= 1280 || Math.min(width, height) > 576;
  const matrix = named ?? (isHd ? 'bt709' : 'bt601');
  return {
    matrix: matrix === 'bt709' || matrix === 'bt2020' ? matrix : 'bt601',
    isFullRange: /\bpc\b/.test(tags) || pixelFormat.startsWith('yuvj'),
    hdr: tags.includes('smpte2084') ? 'pq' : tags.includes('arib-std-b67') ? 'hlg' : undefined,
  };
}

export async function probeVideo(path: string): Promise<VideoFacts> {
  const firstFrame = ['-vf', 'settb=1/1000000,showinfo=checksum=0', '-frames:v', '1', '-f', 'null', '-'];
  const child = spawn(findFfmpeg(), [...QUIET_FLAGS, '-copyts', ...inputFlags(path), ...PICTURE_TRACK, ...firstFrame], {
    stdio: ['ignore', 'ignore', 'pipe'],
    windowsHide: true,
  });
  const log = await text(child.stderr);
  const [, firstUs, pixelFormat, width, height] =
    /\bn: *0 pts: *(-?\d+) .* fmt:(\w+) .*\bs:(\d+)x(\d+)/.exec(log) ?? [];
  if (!pixelFormat) refuseVideo(path, /\[(?:error|fatal)\] (.*)/.exec(log)?.[1] ?? 'it has no frames');
  const size = { width: Number(width), height: Number(height) };
  refuseOversize(path, size);
  const stream = /Stream #0:\d+.*: Video: (?!.*attached pic).*/.exec(log)?.[0] ?? '';
  const [hours, minutes, seconds] = /Duration: (\d+):(\d+):([\d.]+)/.exec(log)?.slice(1).map(Number) ?? [];
  return {
    ...coloursOf(new RegExp(`${pixelFormat}\\((.*?)\\)`).exec(stream)?.[1] ?? '', pixelFormat, size),
    container: /Input #0, (\S+), from/.exec(log)?.[1] ?? '',
    pixelFormat,
    size,
    firstUs: Number(firstUs),
    startUs: Math.round(1e6 * Number(/, start: (-?[\d.]+)/.exec(log)?.[1] ?? 0)),
    durationMs: ((hours * 60 + minutes) * 60 + seconds) * 1000 || undefined,
    fps: Number(/([\d.]+) fps/.exec(stream)?.[1]) || undefined,
  };
}
