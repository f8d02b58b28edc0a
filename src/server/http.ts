import { errorCode, InputError, RefusedError } from '../core/errors.ts';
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
  return new HttpError(400, `${message}\nCheck the path, its permissions and the free space on that disk.`);
}
