/** Input that cannot be used. The command line prints it without a stack trace and exits 2. */
export class InputError extends Error {
  override readonly name: string = 'InputError';

  /** `where` is a file, a file and line, or a flag. `nextStep` tells the user what to do about it. */
  constructor(where: string, cause: string, nextStep: string) {
    super(`${where}: ${cause}\n${nextStep}`);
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

/** The first line of whatever was thrown. */
export function describeError(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).split('\n')[0];
}

export function errorCode(error: unknown): string | undefined {
  return (error as { code?: string } | null)?.code;
}
