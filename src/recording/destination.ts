import {
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { errorCode, InputError } from '../core/errors.ts';
import { isRecording, MANIFEST_FILE } from './manifest.ts';

const LOCK_FILE = 'writer.lock';
const LONGEST_LOCK_BYTES = 16;
/** A lock is empty between being made and being written. */
const NEW_LOCK_MS = 2000;

function isHeld(lock: string): boolean {
  const entry = lstatSync(lock, { throwIfNoEntry: false });
  if (!entry?.isFile() || entry.size > LONGEST_LOCK_BYTES) return false;
  if (entry.size === 0) return Date.now() - entry.mtimeMs < NEW_LOCK_MS;
  try {
    const pid = Number(readFileSync(lock, 'utf8'));
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    // The process is another user's.
    return errorCode(error) === 'EPERM';
  }
}

function busy(dir: string): InputError {
  const nextStep = `Stop it, or choose another folder. If none is running, delete ${join(dir, LOCK_FILE)}.`;
  return new InputError(dir, 'another process is writing this recording', nextStep);
}

const contentsOf = (dir: string): string[] => readdirSync(dir).filter((name) => name !== LOCK_FILE);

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
  if (statSync(dir).isDirectory() && isHeld(join(dir, LOCK_FILE))) throw busy(dir);
  refuseLoss(dir, force);
}

/** Makes or empties the folder, and takes it for this process. Returns the function that lets it go. */
export function claimDestination(dir: string, force: boolean): () => void {
  checkDestination(dir, force);
  mkdirSync(dir, { recursive: true });
  const lock = join(dir, LOCK_FILE);
  const release = (): void => rmSync(lock, { recursive: true, force: true });
  if (lstatSync(lock, { throwIfNoEntry: false }) && !isHeld(lock)) release();
  try {
    writeFileSync(lock, String(process.pid), { flag: 'wx' });
  } catch (error) {
    throw errorCode(error) === 'EEXIST' ? busy(dir) : error;
  }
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

/** Has a recording written beside its destination, and puts it there only once it is whole. */
export async function draftRecording<Result>(
  dir: string,
  force: boolean,
  write: (draft: string) => Promise<Result>,
): Promise<Result> {
  checkDestination(dir, force);
  const target = existsSync(dir) ? realpathSync(dir) : resolve(dir);
  mkdirSync(dirname(target), { recursive: true });
  const draft = mkdtempSync(join(dirname(target), `.${basename(target)}-`));
  try {
    const result = await write(draft);
    const release = claimDestination(dir, force);
    // The manifest goes last, since it is what makes the folder a recording.
    const names = [...contentsOf(draft).filter((name) => name !== MANIFEST_FILE), MANIFEST_FILE];
    try {
      for (const name of names) renameSync(join(draft, name), join(dir, name));
    } finally {
      release();
    }
    return result;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
