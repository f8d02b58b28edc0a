import { errorCode } from '../core/errors.ts';

export const isDiskFull = (error: unknown): boolean => ['ENOSPC', 'EDQUOT', 'EFBIG'].includes(errorCode(error) ?? '');

/** The system names no file when a write to an open one fails, as on a full disk. This has its error name `path`. */
export function writingTo<Result>(path: string, write: () => Result): Result {
  try {
    return write();
  } catch (error) {
    if (errorCode(error)?.match(/^E[A-Z]+$/)) (error as NodeJS.ErrnoException).path ??= path;
    throw error;
  }
}

/** The file that an error of the system is about. A file is written under a temporary name first, which the user never gave. */
export function fileOf(error: unknown): string | undefined {
  const { path, dest } = (error ?? {}) as { path?: string; dest?: string };
  return (dest ?? path)?.replace(/\.\d+(\.old)?\.tmp$/, '');
}
