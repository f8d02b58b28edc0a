import { existsSync, mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { onceFree } from '../files/held.ts';
import { checkDestination, claimDestination, contentsOf } from './destination.ts';
import { MANIFEST_FILE } from './manifest.ts';

/** Has a recording written beside its destination, and puts it there only once it is whole. */
export async function draftRecording<Result>(
  dir: string,
  force: boolean,
  write: (draft: string) => Promise<Result>,
): Promise<Result> {
  checkDestination(dir, force);
  const target = existsSync(dir) ? realpathSync(dir) : resolve(dir);
  mkdirSync(dirname(target), { recursive: true });
  const draft = mkdtempSync(join(dirname(target), `.${basename(target)}-`));
  try {
    const result = await write(draft);
    const release = claimDestination(dir, force);
    // The manifest goes last, since it is what makes the folder a recording.
    const names = [...contentsOf(draft).filter((name) => name !== MANIFEST_FILE), MANIFEST_FILE];
    try {
      for (const name of names) onceFree(() => renameSync(join(draft, name), join(dir, name)));
    } finally {
      release();
    }
    return result;
  } finally {
    rmSync(draft, { recursive: true, force: true, maxRetries: 5 });
  }
}
