import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../core/errors.ts';
import { writeDurably } from './durable.ts';

export const IGNORE_FILE = '.gitignore';
const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n/;
const LONGEST_POINTER_BYTES = 1024;

/** The folder's `.gitignore` with these rules added, or null if it has them all. */
export function withIgnoreRules(dir: string, rules: string[]): Buffer | null {
  const path = join(dir, IGNORE_FILE);
  const before = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
  const lines = String(before).split(/\r?\n/);
  const missing = rules.filter((rule) => !lines.includes(rule));
  if (missing.length === 0) return null;
  return Buffer.concat([before, Buffer.from(`${lines.at(-1) === '' ? '' : '\n'}${missing.join('\n')}\n`)]);
}

function addIgnoreRule(dir: string, rule: string): void {
  const content = withIgnoreRules(dir, [rule]);
  if (content) writeDurably(join(dir, IGNORE_FILE), content);
}

/** The rule lies in the folder itself, so it holds whatever the project's own `.gitignore` says. */
export const keepFolderOutOfGit = (dir: string): void => addIgnoreRule(dir, '*');

export const keepFileOutOfGit = (path: string): void =>
  addIgnoreRule(dirname(path), `/${basename(path).replace(/[\\*?[ ]/g, '\\$&')}`);

/** A checkout without Git LFS leaves a few lines of text in place of each file that LFS keeps. */
export function refuseLfsPointer(path: string, bytes?: Buffer): void {
  const entry = bytes ? undefined : statSync(path, { throwIfNoEntry: false });
  const content = entry?.isFile() && entry.size <= LONGEST_POINTER_BYTES ? readFileSync(path) : bytes;
  if (!content || content.length > LONGEST_POINTER_BYTES || !LFS_POINTER.test(String(content))) return;
  throw new InputError(
    path,
    'this is a Git LFS pointer, and not the file itself',
    'Run `git lfs pull`. In a GitHub workflow, give actions/checkout `lfs: true`.',
  );
}
