import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Image } from '../../core/image.ts';
import { keepFreedMemory } from '../../files/memory.ts';
import { findFfmpeg } from '../ffmpeg.ts';
import { keepsSlots, rawFrameFlags, toLayout } from './filters.ts';
import { HDR_LAYOUT } from './hdr.ts';
import { exactReader, FrameLog } from './output.ts';
import type { VideoFacts } from './probe.ts';
import { inputFlags, QUIET_FLAGS, refuseVideo } from './probe.ts';
import { frameBytes, type Layout, pictureFrom } from './yuv-picture.ts';

export interface TimedImage {
  /** Counted from the first one. */
  ms: number;
  image: Image;
  /** From 0 to 1, where the length is known. */
  progress?: number;
}

export interface Decoding {
  /** The most frames a second to keep. */
  fps?: number;
  fromMs?: number;
  /** Hears of damage that ffmpeg got past. */
  warn?(message: string): void;
}

/** Decodes a video's frames, upright and with their true times. */
export async function* videoFrames(
  path: string,
  facts: VideoFacts,
  { fps, fromMs, warn }: Decoding,
): AsyncGenerator<TimedImage> {
  const { size, firstUs, durationMs } = facts;
  const how: Layout = { ...facts, layout: facts.hdr ? HDR_LAYOUT : 'rgba' };
  keepFreedMemory();
  const child = spawn(
    findFfmpeg(),
    [
      ...[...QUIET_FLAGS, '-copyts', ...(fromMs ? ['-ss', `${fromMs}ms`] : []), ...inputFlags(path)],
      ...rawFrameFlags(fps ? keepsSlots(fps, firstUs) : null, toLayout(size, how)),
    ],
    { windowsHide: true },
  );
  const closed = once(child, 'close');
  const log = new FrameLog(child.stderr);
  const fill = exactReader(child.stdout);
  // The next frame is read while this one is being stored.
  const read = async (): Promise<{ microseconds: number; image: Image } | null> => {
    const [frame, bytes] = [await log.next(), new Uint8Array(frameBytes(size, how))];
    if (!frame || !(await fill(bytes).catch(() => false))) return null;
    return { ...frame, image: pictureFrom(bytes, size, how).pixels() };
  };
  try {
    let ms = 0;
    for (let frame = await read(); frame; ) {
      const next = read();
      ms = Math.max(ms, Math.round((frame.microseconds - firstUs) / 1000));
      yield { ms, image: frame.image, progress: durationMs && Math.min(1, ms / durationMs) };
      frame = await next;
    }
    await fill(new Uint8Array(1));
    const [exitCode] = await closed;
    if (exitCode !== 0) refuseVideo(path, log.firstError ?? 'ffmpeg stopped');
    if (log.firstError)
      warn?.(`${path} is damaged in places (${log.firstError}), so some frames may be wrong or missing.`);
  } finally {
    child.kill('SIGKILL');
    child.stdout.destroy();
  }
}
