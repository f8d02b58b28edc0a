import { withoutUrlSecrets } from './secrets.ts';

const LONGEST_PART = 2000;

/** Messages quote files that may come from anyone, which must not steer or flood a terminal. */
function printable(text: string): string {
  const short = text.length > LONGEST_PART ? `${text.slice(0, LONGEST_PART / 2)}…${text.slice(-200)}` : text;
  return short.replace(/[^\P{Cc}\n]/gu, (mark) => `\\x${mark.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/** Input that cannot be used. The command line prints it without a stack trace and exits 2. */
export class InputError extends Error {
  override readonly name: string = 'InputError';

  /** `where` is a file, a file and line, or a flag. `nextStep` tells the user what to do about it. */
  constructor(where: string, cause: string, nextStep: string) {
    super(`${printable(where)}: ${printable(cause)}\n${printable(nextStep)}`);
  }

  /** The same error, from its message, on the other side of a thread or process. */
  static restore(message: string): InputError {
    return Object.assign(new InputError('', '', ''), { message });
  }
}

/** A run that was refused although its input is sound. The command line exits 1. */
export class RefusedError extends Error {
  override readonly name: string = 'RefusedError';

  constructor(cause: string, nextStep: string) {
    super(`${cause}\n${nextStep}`);
  }
}

/** The first line of whatever was thrown. A browser's errors quote addresses, and this goes into recordings. */
export function describeError(error: unknown): string {
  return withoutUrlSecrets((error instanceof Error ? error.message : String(error)).split('\n')[0]);
}

export function errorCode(error: unknown): string | undefined {
  return (error as { code?: string } | null)?.code;
}
