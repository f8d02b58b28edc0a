import { wordsFor } from '../core/cures.ts';
import { errorCode, InputError, inputErrorInWords, RefusedError } from '../core/errors.ts';
import { fileOf, isDiskFull } from '../files/disk-errors.ts';
import { WorkerEndedError } from '../files/worker.ts';
import { CONTROLS, PAGE_WORDS } from './cures.ts';

export class HttpError extends Error {
  override readonly name: string = 'HttpError';
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** What the page is told of anything that was thrown. */
export function asHttpError(error: unknown): HttpError {
  // One from a worker has its name and keys, and not its class.
  if (error instanceof Error && error.name === 'HttpError') return error as HttpError;
  if (error instanceof WorkerEndedError) return new HttpError(503, 'The work was cut short.\nTry again.');
  if (error instanceof InputError) {
    const { where, problem, cure } = error;
    return new HttpError(400, inputErrorInWords({ where: CONTROLS.get(where) ?? where, problem, cure }, PAGE_WORDS));
  }
  if (error instanceof RefusedError) return new HttpError(409, `${error.problem}\n${wordsFor(error.cure, PAGE_WORDS)}`);
  const message = error instanceof Error ? error.message : String(error);
  if (!errorCode(error)?.match(/^E[A-Z]+$/)) return new HttpError(500, message);
  const told = isDiskFull(error) ? `${fileOf(error) ?? 'A file'}: the disk is full` : message;
  return new HttpError(400, `${told}\nCheck the path, its permissions and the free space on that disk.`);
}
