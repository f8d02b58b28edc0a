import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../../core/errors.ts';
import { PatchFrame } from '../../core/frame.ts';
import { imageFolderId } from '../../recording/import.ts';
import { footageId } from '../../recording/manifest.ts';
import { openRecording } from '../../recording/recording.ts';
import { readImage } from '../../vision/image-file.ts';
import type { Still } from './still.ts';

async function stillOfRecording(dir: string, atMs: number | undefined): Promise<Still> {
  const recording = openRecording(dir);
  const { durationMs, manifest } = recording;
  if (atMs === undefined || atMs > durationMs) {
    const cause = atMs === undefined ? 'a recording needs a time' : `it ends before ${atMs} ms`;
    throw new InputError(dir, cause, `Give --at, from 0 to ${durationMs} milliseconds.`);
  }
  return { where: dir, frame: await recording.frameAt(atMs).stored.load(), footage: [footageId(manifest)], recording };
}

async function stillOfImage(path: string): Promise<Still> {
  const frame = PatchFrame.of(await readImage(path));
  // Its folder may later be imported as a recording. One that cannot be read through cannot be imported either.
  const folderId = await (async () => imageFolderId(dirname(path)))().catch(() => null);
  return { where: path, frame, footage: folderId ? [folderId] : [] };
}

/** An image file, or the frame of a recording at `atMs`. */
export async function stillFrom(path: string, atMs?: number): Promise<Still> {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return stillOfRecording(path, atMs);
  const still = await stillOfImage(path);
  if (atMs !== undefined) throw new InputError('--at', `${path} is an image, which has no times`, 'Leave --at out.');
  return still;
}

export async function stillsFrom(paths: string[], atMs?: number): Promise<Still[]> {
  const stills: Still[] = [];
  for (const path of paths) stills.push(await stillFrom(path, atMs));
  return stills;
}
