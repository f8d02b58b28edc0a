import { type Cure, type CureWords, TERMINAL_WORDS, wordsFor } from './cures.ts';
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
  /** A file, a file and line, or a flag. */
  readonly where: string;
  readonly problem: string;
  readonly cure: Cure;

  constructor(where: string, problem: string, cure: Cure) {
    super(inputErrorInWords({ where, problem, cure }, TERMINAL_WORDS));
    this.where = where;
    this.problem = problem;
    this.cure = cure;
  }
}

export function inputErrorInWords(
  { where, problem, cure }: Pick<InputError, 'where' | 'problem' | 'cure'>,
  words: CureWords,
): string {
  return `${printable(where)}: ${printable(problem)}\n${printable(wordsFor(cure, words))}`;
}

/** A run that was refused although its input is sound. The command line exits 1. */
export class RefusedError extends Error {
  override readonly name: string = 'RefusedError';
  readonly problem: string;
  readonly cure: Cure;

  constructor(problem: string, cure: Cure) {
    super(`${problem}\n${wordsFor(cure, TERMINAL_WORDS)}`);
    this.problem = problem;
    this.cure = cure;
  }
}

/** An error as plain data, to pass between threads and processes. */
export type PackedError =
  | { kind: 'input'; where: string; problem: string; cure: Cure }
  | { kind: 'refused'; problem: string; cure: Cure }
  | { kind: 'other'; keys: Record<string, unknown>; cause?: PackedError };

export function packError(error: unknown): PackedError {
  if (error instanceof InputError)
    return { kind: 'input', where: error.where, problem: error.problem, cure: error.cure };
  if (error instanceof RefusedError) return { kind: 'refused', problem: error.problem, cure: error.cure };
  if (!(error instanceof Error)) return { kind: 'other', keys: { message: String(error) } };
  const { name, message, stack, cause } = error;
  // Such as a system error's code and path.
  const own = Object.entries(error).filter(([, value]) => typeof value === 'string' || typeof value === 'number');
  const keys = { ...Object.fromEntries(own), name, message, stack };
  return { kind: 'other', keys, ...(cause !== undefined && { cause: packError(cause) }) };
}

export function unpackError(packed: PackedError): Error {
  if (packed.kind === 'input') return new InputError(packed.where, packed.problem, packed.cure);
  if (packed.kind === 'refused') return new RefusedError(packed.problem, packed.cure);
  return Object.assign(new Error('', packed.cause && { cause: unpackError(packed.cause) }), packed.keys);
}

/** The first line of whatever was thrown. A browser's errors quote addresses, and this goes into recordings. */
export function describeError(error: unknown): string {
  return withoutUrlSecrets((error instanceof Error ? error.message : String(error)).split('\n')[0]);
}

export function errorCode(error: unknown): string | undefined {
  return (error as { code?: string } | null)?.code;
}
