import { InputError } from '../../core/errors.ts';
import { PatchFrame } from '../../core/frame.ts';
import { wholeOf } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { fitFrame } from '../../core/resample.ts';
import type { Footage } from '../../gate/play/footage.ts';
import type { StoredFrame } from '../../recording/frame-decoder.ts';
import { activityGrid, changedShare } from '../../vision/motion/activity.ts';

const MOST_STILLS = 30;
const LEAD_UP_MS = 3000;

export interface Shot {
  ms: number;
  image: Image;
  frame: PatchFrame;
}

export const shareChanged = (a: Shot, b: Shot): number => changedShare(activityGrid(a.image), activityGrid(b.image));

async function shotOf({ recording, size }: Footage, ms: number, stored: StoredFrame): Promise<Shot> {
  const image = fitFrame(await stored.load(), size).crop(wholeOf(size));
  if (image) return { ms, image, frame: PatchFrame.of(image) };
  throw new InputError(recording.dir, 'it holds only parts of the picture', { kind: 'recordWholePicture' });
}

/** The frame on show at a time. */
export function shotAt(footage: Footage, ms: number): Promise<Shot> {
  const frame = footage.recording.frameAt(Math.max(0, ms));
  return shotOf(footage, frame.ms, frame.stored);
}

/** The frames that led up to `toMs`, oldest first: the last few seconds of them, and at least one. */
export async function shotsBefore(footage: Footage, fromMs: number, toMs: number): Promise<Shot[]> {
  const [{ recording }, last] = [footage, await shotAt(footage, toMs)];
  const firstMs = Math.min(last.ms, Math.max(fromMs, last.ms - LEAD_UP_MS));
  const shots: Shot[] = [];
  const stepMs = (last.ms - firstMs) / MOST_STILLS;
  for (const { ms, stored } of recording.storedFrames(recording.positionBefore(firstMs))) {
    if (ms >= last.ms) break;
    if (ms >= firstMs && !(ms < (shots.at(-1)?.ms ?? Number.NaN) + stepMs))
      shots.push(await shotOf(footage, ms, stored));
  }
  return [...shots, last];
}
