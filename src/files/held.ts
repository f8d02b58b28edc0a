// Windows refuses to replace or delete a file that another program has open, as a virus scanner briefly does.
import { errorCode, InputError } from '../core/errors.ts';

const PAUSES_MS = [10, 20, 40, 80, 150, 300, 400, 500];

/** A file that stayed open elsewhere. Nothing is lost: its new content is beside it. */
export class FileHeldError extends InputError {}

export function isHeld(error: unknown): boolean {
  const code = errorCode(error);
  return code === 'EPERM' || code === 'EBUSY' || (code === 'EACCES' && process.platform === 'win32');
}

/** Tries for up to 1.5 s. */
export function onceFree(change: () => void): void {
  for (const pauseMs of PAUSES_MS) {
    try {
      change();
      return;
    } catch (error) {
      if (!isHeld(error)) throw error;
    }
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
  }
  change();
}
