import { readFileSync, statSync } from 'node:fs';
import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { describeError, errorCode, InputError } from '../core/errors.ts';

const MAX_TEXT_BYTES = 256 * 2 ** 20;

/** Turns a failed read into a message that a user can act on. */
export function unreadableFile(path: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  switch (errorCode(error)) {
    case 'ENOENT':
    case 'ENOTDIR':
      return new InputError(path, 'there is no such file', 'Check the path.');
    case 'EISDIR':
      return new InputError(path, 'this is a folder, and a file is needed', 'Name a file inside it.');
    default:
      return new InputError(path, `it cannot be read (${describeError(error)})`, 'Check the file and its permissions.');
  }
}

export function readBytes(path: string, maxBytes: number): Buffer {
  try {
    const { size } = statSync(path);
    if (size > maxBytes) {
      throw new InputError(path, `it is ${size} bytes long, over the limit of ${maxBytes}`, 'Use a smaller file.');
    }
    return readFileSync(path);
  } catch (error) {
    throw unreadableFile(path, error);
  }
}

/** Reads text as editors and spreadsheets save it: UTF-8 or UTF-16, with or without a BOM, or else Windows-1252. */
export function readText(path: string): string {
  const bytes = readBytes(path, MAX_TEXT_BYTES);
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return new TextDecoder('utf-16le').decode(bytes);
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

/** Reads JSON, allowing comments and trailing commas. */
export function readJson(path: string): unknown {
  const text = readText(path);
  try {
    return JSON.parse(text);
  } catch {
    return parseLeniently(path, text);
  }
}

function parseLeniently(path: string, text: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  if (errors.length === 0) return value;
  const line = text.slice(0, errors[0].offset).split('\n').length;
  const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&');
  throw new InputError(`${path}:${line}`, `this is not valid JSON (${cause.toLowerCase()})`, 'Correct that line.');
}
