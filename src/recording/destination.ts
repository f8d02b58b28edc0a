import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../core/errors.ts';
import { onceFree } from '../files/held.ts';
import { placeForReplaced, REPLACED_FOLDER } from '../files/replaced.ts';
import { LOSSES } from './losses.ts';
import { FRAMES_FILE, isRecording, JOURNAL_FILE, MANIFEST_FILE, VIDEO_FILE } from './manifest.ts';
import { LOCK_FILE, refuseIfLocked, takeLock } from './writer-lock.ts';

export const DRAFT_PREFIX = '.reelbot-draft-';

export const contentsOf = (dir: string): string[] =>
  readdirSync(dir).filter((name) => name !== LOCK_FILE && name !== REPLACED_FOLDER && !name.startsWith(DRAFT_PREFIX));

const isFootage = (name: string): boolean =>
  [MANIFEST_FILE, JOURNAL_FILE, FRAMES_FILE].includes(name) || VIDEO_FILE.test(name);

/** Only the footage is deleted. Labels and whatever else someone has put there are set aside. */
function clear(dir: string, spared: string[]): void {
  const names = contentsOf(dir).filter((name) => !spared.includes(name));
  const theirs = names.filter((name) => !isFootage(name));
  if (theirs.length > 0) {
    const place = placeForReplaced(dir);
    for (const name of theirs) onceFree(() => renameSync(join(dir, name), join(place, name)));
    LOSSES.publish(`The recording that was in ${dir} had ${theirs.join(', ')}, now kept in ${place}.`);
  }
  for (const name of names.filter(isFootage)) rmSync(join(dir, name), { recursive: true });
}

function refuseLoss(dir: string, force: boolean): void {
  if (statSync(dir).isDirectory() && contentsOf(dir).length === 0) return;
  if (!isRecording(dir))
    throw new InputError(dir, 'this exists and is not a recording', 'Choose a new or empty folder.');
  if (!force) throw new InputError(dir, 'a recording is already here', { kind: 'chooseAnother', what: 'folder' });
}

/** Refuses a folder that a new recording may not take. `force` replaces a recording, and never anything else. */
export function checkDestination(dir: string, force: boolean): void {
  if (!existsSync(dir)) return;
  if (statSync(dir).isDirectory()) refuseIfLocked(dir);
  refuseLoss(dir, force);
}

/** Makes the folder or empties it of all that is not `spared`, and takes it for this process. Returns the function that lets it go. */
export function claimDestination(dir: string, force: boolean, spared: string[] = []): () => void {
  checkDestination(dir, force);
  mkdirSync(dir, { recursive: true });
  const release = takeLock(dir);
  // Only the lock's holder deletes, and it looks again first: another process may have finished in between.
  try {
    refuseLoss(dir, force);
    clear(dir, spared);
  } catch (error) {
    release();
    throw error;
  }
  return release;
}
