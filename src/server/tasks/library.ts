// Making, moving and deleting the workspace's recordings.

import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join, posix, sep } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../core/errors.ts';
import { ownFolder } from '../../files/cache.ts';
import { writeJsonDurably } from '../../files/durable.ts';
import { onceFree } from '../../files/held.ts';
import { looksLikeRecording } from '../../gate/project.ts';
import { refuseIfLocked } from '../../recording/writer-lock.ts';
import { cutClip } from '../../tools/clip/clip.ts';
import { exportRecording } from '../../tools/export.ts';
import { importRecording } from '../../tools/import.ts';
import { HttpError } from '../http.ts';
import { freePlace, outsideRecordings, recordingPlace } from '../places.ts';
import { UPLOADED } from '../uploads.ts';
import { inWorkspace, readIfSound } from '../workspace.ts';
import { forgetRecording } from './recordings.ts';

const TRASH = posix.join('.reelbot', 'trash');
const ORIGIN_FILE = 'deleted-from.json';
const originSchema = z.object({ version: z.literal(1), path: z.string(), epochMs: z.number() });

export interface Deleted {
  id: string;
  path: string;
  epochMs: number;
}

function move(from: string, to: string): void {
  if (existsSync(to)) throw new InputError(to, 'something is there already', 'Choose another name.');
  outsideRecordings(to);
  // Its manifest is not read, so that a damaged one can be put away.
  if (!looksLikeRecording(from)) throw new InputError(from, 'there is no such recording', 'Choose one from the list.');
  refuseIfLocked(from);
  forgetRecording(from);
  mkdirSync(dirname(to), { recursive: true });
  onceFree(() => renameSync(from, to));
}

/** Returns its new path. `isBack` is for an undo, which may return it to any place that it came from. */
export function renameRecording({
  recording,
  to,
  isBack,
}: {
  recording: string;
  to: string;
  isBack?: boolean;
}): string {
  const path = isBack ? to : recordingPlace(to, posix.dirname(recording));
  move(recording, path);
  return path;
}

/** Returns the id by which it can be brought back. One that was brought back goes again under its `id`. */
export function deleteRecording({ recording, id = randomUUID() }: { recording: string; id?: string }): string {
  const holder = join(ownFolder('trash'), id);
  if (existsSync(join(holder, 'recording'))) throw new HttpError(409, 'That recording is deleted already.');
  mkdirSync(holder, { recursive: true });
  writeJsonDurably(join(holder, ORIGIN_FILE), { version: 1, path: recording, epochMs: Date.now() });
  move(recording, join(holder, 'recording'));
  return id;
}

/** Newest first. */
export function deleted(_: object): Deleted[] {
  const ids = existsSync(TRASH) ? readdirSync(TRASH).filter((id) => existsSync(join(TRASH, id, 'recording'))) : [];
  const found = ids.flatMap((id) => {
    const origin = readIfSound(originSchema, posix.join(TRASH, id, ORIGIN_FILE));
    return { id, path: origin?.path ?? `recordings/${id}`, epochMs: origin?.epochMs ?? 0 };
  });
  return found.sort((a, b) => b.epochMs - a.epochMs);
}

/** Returns where it is now, which is beside its old place if that has been taken. */
export function restoreRecording({ id }: { id: string }): string {
  const entry = deleted({}).find((one) => one.id === id);
  if (!entry) throw new HttpError(410, 'That recording is no longer among the deleted ones.');
  let path = inWorkspace(entry.path);
  while (existsSync(path)) path += '-restored';
  move(join(TRASH, id, 'recording'), path);
  purgeRecording({ id });
  return path;
}

export function purgeRecording({ id }: { id: string }): void {
  rmSync(inWorkspace(join(TRASH, id)), { recursive: true, force: true, maxRetries: 5 });
}

/** It is made among the uploaded files, so that one which is cancelled leaves nothing once those are gone. */
export async function importUpload(
  input: { folder: string; name: string; isPictures: boolean; fps?: number; compact?: boolean },
  onProgress: (share: number) => void,
): Promise<{ path: string; warnings: string[] }> {
  const { folder, name, isPictures, fps, compact } = input;
  const out = freePlace(name);
  const [files, made, warnings] = [join(folder, UPLOADED), join(folder, 'recording'), [] as string[]];
  // The user knows their files by their own names.
  const plain = (text: string): string =>
    text
      .replaceAll(files + sep, '')
      .replaceAll(files, 'The folder')
      .replaceAll(made, out);
  await importRecording(isPictures ? files : join(files, readdirSync(files)[0]), {
    out: made,
    fps,
    compact,
    onProgress: (_, share) => onProgress(share ?? 0),
    onWarning: (text) => warnings.push(plain(text)),
  }).catch((error) => {
    throw error instanceof InputError
      ? new InputError(
          plain(error.where),
          plain(error.problem),
          typeof error.cure === 'string' ? plain(error.cure) : error.cure,
        )
      : error;
  });
  move(made, out);
  return { path: out, warnings };
}

interface Span {
  recording: string;
  out: string;
  from: number;
  to: number;
  profile?: string;
}

export async function clip({
  recording,
  ...options
}: Span): Promise<Awaited<ReturnType<typeof cutClip>> & { path: string }> {
  const out = recordingPlace(options.out);
  return { ...(await cutClip(recording, { ...options, out })), path: out };
}

export async function exportSpan(
  { recording, ...options }: Span & { overlays: boolean },
  onProgress: (share: number) => void,
): Promise<{ frames: number; warnings: string[] }> {
  const warnings: string[] = [];
  outsideRecordings(options.out);
  const frames = await exportRecording(recording, { ...options, onProgress, onWarning: (text) => warnings.push(text) });
  return { frames, warnings };
}
