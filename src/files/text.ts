import { isUtf8 } from 'node:buffer';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import iconv from 'iconv-lite';
import { describeError, errorCode, InputError } from '../core/errors.ts';
import { refuseLfsPointer } from './git.ts';

const MEGABYTE = 2 ** 20;
const MAX_TEXT_BYTES = 64 * MEGABYTE;
const PIPE_CHUNK_BYTES = 1 << 16;
export const LINE_END = /\r\n|\r|\n/;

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

/** Null past the limit. A pipe or a device states no size, so its bytes are counted as they come. */
function readUpTo(descriptor: number, maxBytes: number): Buffer | null {
  const { size } = fstatSync(descriptor);
  const chunks: Buffer[] = [];
  for (let total = 0; Math.max(size, total) <= maxBytes; ) {
    const chunk = Buffer.allocUnsafe(total < size ? size - total : PIPE_CHUNK_BYTES);
    const count = readSync(descriptor, chunk);
    if (count === 0) return chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
    chunks.push(count === chunk.length ? chunk : Buffer.from(chunk.subarray(0, count)));
    total += count;
  }
  return null;
}

export function readBytes(path: string, maxBytes: number): Buffer {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    const bytes = readUpTo(descriptor, maxBytes);
    if (bytes) {
      refuseLfsPointer(path, bytes);
      return bytes;
    }
    throw new InputError(path, `it is over the limit of ${maxBytes / MEGABYTE} MB`, 'Use a smaller file.');
  } catch (error) {
    throw unreadableFile(path, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Reads text as editors and spreadsheets save it: UTF-8 or UTF-16, with or without a BOM, or else Windows-1252. */
export function readText(path: string): string {
  const bytes = readBytes(path, MAX_TEXT_BYTES);
  if (['504b0304', 'd0cf11e0'].includes(bytes.toString('hex', 0, 4)))
    throw new InputError(path, 'this is a workbook or an archive, and not text', 'Save it as CSV or plain text.');
  return iconv.decode(bytes, bytes.subarray(0, 256).includes(0) ? 'utf-16' : isUtf8(bytes) ? 'utf-8' : 'windows-1252');
}

/** The same for every way of typing a word: any letter case, stray spaces, full-width letters or separate accents. */
export function folded(word: string): string {
  return word.normalize('NFKC').trim().toLowerCase();
}
