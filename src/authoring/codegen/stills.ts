import { InputError } from '../../core/errors.ts';
import { PatchFrame } from '../../core/frame.ts';
import { type Size, wholeOf } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { fitFrame } from '../../core/resample.ts';
import type { StoredFrame } from '../../recording/frame-decoder.ts';
import type { Recording } from '../../recording/recording.ts';
import { activityGrid, changedShare } from '../../vision/motion/activity.ts';

const MOST_STILLS = 30;

export interface Shot {
  ms: number;
  image: Image;
  frame: PatchFrame;
}

export const shareChanged = (a: Shot, b: Shot): number => changedShare(activityGrid(a.image), activityGrid(b.image));

async function shotOf(recording: Recording, size: Size, ms: number, stored: StoredFrame): Promise<Shot> {
  const image = fitFrame(await stored.load(), size).crop(wholeOf(size));
  if (image) return { ms, image, frame: PatchFrame.of(image) };
  throw new InputError(recording.dir, 'it holds only parts of the picture', { kind: 'recordWholePicture' });
}

/** The frames that led up to `toMs`, oldest first: the last few seconds of them, and at least one. */
export async function shotsBefore(recording: Recording, size: Size, fromMs: number, toMs: number): Promise<Shot[]> {
  const last = recording.frameAt(toMs);
  const firstMs = Math.min(last.ms, Math.max(fromMs, last.ms - 3000));
  const shots: Shot[] = [];
  const stepMs = (last.ms - firstMs) / MOST_STILLS;
  for (const { ms, stored } of recording.storedFrames(recording.positionBefore(firstMs))) {
    if (ms >= last.ms) break;
    if (ms >= firstMs && !(ms < (shots.at(-1)?.ms ?? Number.NaN) + stepMs))
      shots.push(await shotOf(recording, size, ms, stored));
  }
  return [...shots, await shotOf(recording, size, last.ms, last.stored)];
}
