import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../../core/errors.ts';
import { PatchFrame } from '../../core/frame.ts';
import { imageFolderId } from '../../recording/import.ts';
import { footageId } from '../../recording/manifest.ts';
import { openRecording } from '../../recording/recording.ts';
import { readImage } from '../../vision/image-file.ts';
import type { Shot } from './still.ts';

async function shotOfRecording(dir: string, atMs: number | undefined): Promise<Shot> {
  const recording = openRecording(dir);
  const { durationMs, manifest } = recording;
  if (atMs === undefined || atMs > durationMs) {
    const cause = atMs === undefined ? 'a recording needs a time' : `it ends before ${atMs} ms`;
    throw new InputError(dir, cause, `Give --at, from 0 to ${durationMs} milliseconds.`);
  }
  return { where: dir, frame: await recording.frameAt(atMs).stored.load(), footage: [footageId(manifest)] };
}

async function shotOfImage(path: string): Promise<Shot> {
  const frame = PatchFrame.of(await readImage(path));
  // Its folder may later be imported as a recording. One that cannot be read through cannot be imported either.
  const folderId = await (async () => imageFolderId(dirname(path)))().catch(() => null);
  return { where: path, frame, footage: folderId ? [folderId] : [] };
}

/** An image file, or the frame of a recording at `atMs`. */
export async function shotFrom(path: string, atMs?: number): Promise<Shot> {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return shotOfRecording(path, atMs);
  const shot = await shotOfImage(path);
  if (atMs !== undefined) throw new InputError('--at', `${path} is an image, which has no times`, 'Leave --at out.');
  return shot;
}

export async function shotsFrom(paths: string[], atMs?: number): Promise<Shot[]> {
  const shots: Shot[] = [];
  for (const path of paths) shots.push(await shotFrom(path, atMs));
  return shots;
}
