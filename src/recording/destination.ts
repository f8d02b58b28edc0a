import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../core/errors.ts';
import { isRecording } from './manifest.ts';
import { LOCK_FILE, refuseIfLocked, takeLock } from './writer-lock.ts';

export const contentsOf = (dir: string): string[] => readdirSync(dir).filter((name) => name !== LOCK_FILE);

function refuseLoss(dir: string, force: boolean): void {
  if (statSync(dir).isDirectory() && contentsOf(dir).length === 0) return;
  if (!isRecording(dir))
    throw new InputError(dir, 'this exists and is not a recording', 'Choose a new or empty folder.');
  if (!force)
    throw new InputError(dir, 'a recording is already here', 'Choose another folder, or add --force to replace it.');
}

/** Refuses a folder that a new recording may not take. `force` replaces a recording, and never anything else. */
export function checkDestination(dir: string, force: boolean): void {
  if (!existsSync(dir)) return;
  if (statSync(dir).isDirectory()) refuseIfLocked(dir);
  refuseLoss(dir, force);
}

/** Makes or empties the folder, and takes it for this process. Returns the function that lets it go. */
export function claimDestination(dir: string, force: boolean): () => void {
  checkDestination(dir, force);
  mkdirSync(dir, { recursive: true });
  const release = takeLock(dir);
  // Only the lock's holder deletes, and it looks again first: another process may have finished in between.
  try {
    refuseLoss(dir, force);
    for (const name of contentsOf(dir)) rmSync(join(dir, name), { recursive: true });
  } catch (error) {
    release();
    throw error;
  }
  return release;
}
