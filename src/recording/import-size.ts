import { statfsSync, statSync } from 'node:fs';
import type { Cure } from '../core/cures.ts';
import { InputError } from '../core/errors.ts';
import { PatchFrame } from '../core/frame.ts';
import type { Image } from '../core/image.ts';
import { encodeJpeg, readImage } from '../vision/image-file.ts';
import { FrameEncoder } from './frame-encoder.ts';
import { BEST_QUALITY, BUDGET_BYTES_PER_MS, regionsToKeep, WORST_QUALITY } from './frame-storage.ts';
import type { ImportOptions } from './import-options.ts';
import { videoFrames } from './video/frames.ts';
import type { VideoFacts } from './video/probe.ts';

/** An import of fewer pixels than this is over before an estimate would help. */
const LEAST_SAMPLED_PIXELS = 1e9;
const LARGE_BYTES = 200e6;
const INDEX_BYTES_A_FRAME = 130;

/** From what a change of picture costs in the middle of the footage, as `BudgetedStorage` would keep it. */
async function sizeFrom(
  [first, second = first]: Image[],
  frames: number,
  fps: number,
  { watched }: ImportOptions,
): Promise<number> {
  if (!first) return 0;
  const encoder = new FrameEncoder();
  const [, exact] = [first, second].map((image) => encoder.encode(PatchFrame.of(image)).length);
  const allowed = (1000 * BUDGET_BYTES_PER_MS) / fps;
  const regions = regionsToKeep(watched?.(first) ?? [], first);
  if (exact <= allowed || !regions) return frames * exact;
  const share = regions.reduce((sum, { width, height }) => sum + width * height, 0) / (first.width * first.height);
  const [least, most] = await Promise.all([WORST_QUALITY, BEST_QUALITY].map((quality) => encodeJpeg(second, quality)));
  return frames * (share * exact + Math.max(least.length, Math.min(allowed - share * exact, most.length)));
}

export async function sizeOfVideoImport(path: string, facts: VideoFacts, options: ImportOptions): Promise<number> {
  const { durationMs = 0, size, fps: ownFps = 30 } = facts;
  const fps = Math.min(ownFps, options.fps ?? ownFps);
  const frames = (durationMs * fps) / 1000;
  if (options.compact) return statSync(path).size + frames * INDEX_BYTES_A_FRAME;
  if (frames * size.width * size.height < LEAST_SAMPLED_PIXELS) return 0;
  const sample: Image[] = [];
  for await (const { image } of videoFrames(path, facts, { fps, fromMs: Math.round(durationMs / 2) }))
    if (sample.push(image) === 3) break;
  return sizeFrom(sample.slice(1), frames, fps, options);
}

export async function sizeOfFolderImport(files: string[], fps: number, options: ImportOptions): Promise<number> {
  const sample = await Promise.all(
    files.slice(files.length >> 1, (files.length >> 1) + 2).map((file) => readImage(file)),
  );
  const [{ width, height }] = sample;
  return files.length * width * height < LEAST_SAMPLED_PIXELS ? 0 : sizeFrom(sample, files.length, fps, options);
}

/** Says how large a large import will be, and refuses one that the disk of `dir` cannot hold. */
export function checkRoom(bytes: number, dir: string, { out, compact, onEstimate }: ImportOptions): void {
  if (bytes >= LARGE_BYTES) onEstimate?.(bytes);
  const { bavail, bsize } = statfsSync(dir);
  if (bytes <= bavail * bsize) return;
  const [needed, free] = [bytes, bavail * bsize].map((count) => `${Math.round(count / 1e6)} MB`);
  const cure: Cure = compact ? 'Free some space.' : { kind: 'keepLess' };
  throw new InputError(out, `it would take about ${needed}, and its disk has ${free} free`, cure);
}
