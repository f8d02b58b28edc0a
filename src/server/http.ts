import { errorCode, InputError, RefusedError } from '../core/errors.ts';
import { fileOf, isDiskFull } from '../files/disk-errors.ts';
import { inPageWords } from './page-words.ts';

export class HttpError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** What the page is told of anything that was thrown. */
export function asHttpError(error: unknown): HttpError {
  if (error instanceof HttpError) return error;
  if (error instanceof InputError) return new HttpError(400, inPageWords(error.message));
  if (error instanceof RefusedError) return new HttpError(409, inPageWords(error.message));
  const message = error instanceof Error ? error.message : String(error);
  if (!errorCode(error)?.match(/^E[A-Z]+$/)) return new HttpError(500, message);
  const told = isDiskFull(error) ? `${fileOf(error) ?? 'A file'}: the disk is full` : message;
  return new HttpError(400, `${told}\nCheck the path, its permissions and the free space on that disk.`);
}
