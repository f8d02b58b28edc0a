import { lstatSync, readFileSync, rmSync, utimes, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode, InputError } from '../core/errors.ts';
import { writingTo } from '../files/disk-errors.ts';

export const LOCK_FILE = 'writer.lock';
const LONGEST_LOCK_BYTES = 16;
/** A lock is empty between being made and being written. */
const NEW_LOCK_MS = 2000;
/** A process id is soon given to another process, so a writer also keeps its lock's time fresh. */
const HEARTBEAT = { everyMs: 3000, missedAfterMs: 30_000 };

function isHeld(lock: string): boolean {
  const entry = lstatSync(lock, { throwIfNoEntry: false });
  if (!entry?.isFile() || entry.size > LONGEST_LOCK_BYTES) return false;
  if (entry.size === 0) return Date.now() - entry.mtimeMs < NEW_LOCK_MS;
  if (Date.now() - entry.mtimeMs > HEARTBEAT.missedAfterMs) return false;
  try {
    const pid = Number(readFileSync(lock, 'utf8'));
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    // The process is another user's.
    return errorCode(error) === 'EPERM';
  }
}

function busy(dir: string, cause = 'another process is writing this recording'): InputError {
  const nextStep = `Stop it, or choose another folder. If none is running, delete ${join(dir, LOCK_FILE)}.`;
  return new InputError(dir, cause, nextStep);
}

export const isLocked = (dir: string): boolean => isHeld(join(dir, LOCK_FILE));

export function refuseIfLocked(dir: string): void {
  if (isLocked(dir)) throw busy(dir);
}

/** Takes the folder for this process. Returns the function that lets it go. `ifBusy` is the cause to give if another has it. */
export function takeLock(dir: string, ifBusy?: string): () => void {
  const lock = join(dir, LOCK_FILE);
  const remove = (): void => rmSync(lock, { recursive: true, force: true, maxRetries: 5 });
  if (lstatSync(lock, { throwIfNoEntry: false }) && !isHeld(lock)) remove();
  try {
    writingTo(lock, () => writeFileSync(lock, String(process.pid), { flag: 'wx' }));
  } catch (error) {
    throw errorCode(error) === 'EEXIST' ? busy(dir, ifBusy) : error;
  }
  const beat = (): void => utimes(lock, new Date(), new Date(), () => {});
  const heartbeat = setInterval(beat, HEARTBEAT.everyMs).unref();
  return () => {
    clearInterval(heartbeat);
    remove();
  };
}
