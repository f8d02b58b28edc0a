import {
  closeSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readSync,
  rmdirSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { errorCode, InputError } from '../core/errors.ts';
import { writingTo } from './disk-errors.ts';
import { writeDurably } from './durable.ts';

const HEAD_BYTES = 1024;

/** A kind of file that a command writes again on every run. */
export interface OutputKind {
  name: string;
  /** Matches the start of such a file, and of no file that a user would miss. */
  start: RegExp;
}

function headOf(path: string): string {
  const descriptor = openSync(path, 'r');
  try {
    const head = Buffer.alloc(HEAD_BYTES);
    return head.toString('utf8', 0, readSync(descriptor, head));
  } finally {
    closeSync(descriptor);
  }
}

/**
 * Refuses a path whose content would be lost, and makes its folder. Nothing is lost with an empty file, a pipe, or an
 * earlier output of the same `kind`.
 */
export function prepareOutput(path: string, force = false, kind?: OutputKind): void {
  const entry = statSync(path, { throwIfNoEntry: false });
  if (entry?.isDirectory())
    throw new InputError(path, 'this is a folder, and a file is needed', 'Name a file inside it.');
  if (entry?.isFile() && entry.size > 0 && !force && !kind?.start.test(headOf(path))) {
    const cause = kind ? `it already exists, and is not an earlier ${kind.name}` : 'it already exists';
    throw new InputError(path, cause, { kind: 'chooseAnother', what: 'name' });
  }
  mkdirSync(dirname(path), { recursive: true });
}

export function refuseToReplace(dir: string, files: readonly string[]): void {
  const taken = files.map((file) => join(dir, file)).find((path) => existsSync(path));
  if (taken) throw new InputError(taken, 'it already exists', { kind: 'chooseAnother', what: 'folder' });
}

/** Writes a file that the user named. A pipe or a device is written to, since a rename would replace it. */
export function writeOutput(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  if (statSync(path, { throwIfNoEntry: false })?.isFile() === false)
    writingTo(path, () => writeFileSync(path, content));
  else writeDurably(path, content);
}

/** Refuses a folder that could not be made or written in, and leaves nothing behind. */
export function checkWritable(dir: string): void {
  let existing = resolve(dir);
  while (!existsSync(existing)) existing = dirname(existing);
  try {
    rmdirSync(mkdtempSync(join(existing, '.reelbot-')));
  } catch (error) {
    const cause = errorCode(error) === 'ENOTDIR' ? `${existing} is a file` : `the system says ${errorCode(error)}`;
    throw new InputError(dir, `this folder cannot be written (${cause})`, 'Check its permissions, or choose another.');
  }
}
