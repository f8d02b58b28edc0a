import { CommanderError } from 'commander';
import { errorCode, InputError, RefusedError } from '../core/errors.ts';
import { fileOf } from '../files/disk-errors.ts';

const FILE_IN_THE_WAY = ['a file stands where a folder is needed', 'Check the path.'] as const;
const FORBIDDEN = ['permission was denied', 'Check its owner and permissions, or choose another place.'] as const;
const DISK_FULL = ['the disk is full', 'Free some space, or choose another disk.'] as const;

/** The cause and the next step, for each way in which the system can refuse a path. */
const FILE_PROBLEMS: Record<string, readonly [string, string]> = {
  EACCES: FORBIDDEN,
  EBUSY: ['another program is using it', 'Close it there, and try again.'],
  EDQUOT: DISK_FULL,
  EEXIST: ['a file of that name is in the way', 'Choose another name.'],
  EFBIG: ['it is too large for this disk', 'Choose another disk.'],
  EISDIR: ['this is a folder, and a file is needed', 'Name a file inside it.'],
  ELOOP: ['its links lead in a circle', 'Check the path.'],
  ENAMETOOLONG: ['the name is too long', 'Choose a shorter one.'],
  ENOENT: ['there is no such file or folder', 'Check the path.'],
  ENOSPC: DISK_FULL,
  ENOTDIR: FILE_IN_THE_WAY,
  ENOTEMPTY: ['the folder is not empty', 'Choose a new or empty one.'],
  EPERM: FORBIDDEN,
  EROFS: ['the disk is read-only', 'Choose another place.'],
};

function inPlainWords(error: unknown): unknown {
  const code = errorCode(error) ?? '';
  if (!Object.hasOwn(FILE_PROBLEMS, code)) return error;
  return new InputError(fileOf(error) ?? 'A file', ...FILE_PROBLEMS[code]);
}

/** Tells the user what stopped a command, and returns the exit code. Only a fault of ours shows its stack. */
export function reportFailure(thrown: unknown): number {
  // Commander has already printed its own message.
  if (thrown instanceof CommanderError) return thrown.exitCode === 0 ? 0 : 2;
  const error = inPlainWords(thrown);
  if (error instanceof InputError || error instanceof RefusedError) {
    console.error(error.message);
    return error instanceof InputError ? 2 : 1;
  }
  console.error(error, '\nThis is a fault in Reelbot. Please report it, with the command and these lines.');
  return 1;
}
