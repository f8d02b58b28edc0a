import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../../core/errors.ts';
import { type Frame, PatchFrame } from '../../core/frame.ts';
import { contains, formatRect, formatSize, type Rect, wholeOf } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { loadProfile } from '../../host/load-bot.ts';
import { hasProfile } from '../../kits/monitor/templates/profile-editor.ts';
import { type Operator, openStage, type StageFlags } from '../../live/run/open-stage.ts';
import { imageFolderId } from '../../recording/import.ts';
import { footageId } from '../../recording/manifest.ts';
import { openRecording } from '../../recording/recording.ts';
import { readImage } from '../../vision/image-file.ts';

/** A picture of the game to teach from. */
export interface Shot {
  /** For messages. */
  where: string;
  frame: Frame;
  /** The footage that it is a part of, which can then earn no pass. */
  footage: string[];
}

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

export async function shotOfPage(profileDir: string, flags: StageFlags, operator: Operator): Promise<Shot> {
  const profile = hasProfile(profileDir) ? loadProfile(profileDir) : null;
  if (!flags.url && !flags.cdp && !profile?.settings.page.url) {
    const nextStep = 'Give an image or a recording with --from, or the page with --url.';
    throw new InputError('--from', 'there is nothing to capture from', nextStep);
  }
  const stage = await openStage(flags, profile, operator);
  try {
    const { frame } = await stage.capture((size) => [wholeOf(size)]);
    return { where: 'The page', frame, footage: [] };
  } finally {
    await stage.close();
  }
}

export function cutFrom({ where, frame }: Shot, region: Rect): Image {
  if (!contains(wholeOf(frame.size), region)) {
    const cause = `the region ${formatRect(region)} is not inside this ${formatSize(frame.size)} picture`;
    throw new InputError(where, cause, "Give --region in the picture's own pixels.");
  }
  const image = frame.crop(region);
  if (image) return image;
  const nextStep = 'Use a recording made by `bot record` without --regions-only.';
  throw new InputError(where, `the region ${formatRect(region)} was not captured in that frame`, nextStep);
}
