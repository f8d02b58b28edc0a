import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode } from '../../core/errors.ts';
import { keepFolderOutOfGit } from '../../files/git.ts';

function localTimeName(date: Date): string {
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 19).replace('T', '_').replaceAll(':', '-');
}

/** Makes `YYYY-MM-DD_HH-MM-SS`, with `_2` and so on if it is taken. Making it is what claims it, so it has one writer. */
export function createSessionFolder(dataDir: string, start: Date): string {
  mkdirSync(dataDir, { recursive: true });
  for (let copy = 1; ; copy++) {
    const dir = join(dataDir, localTimeName(start) + (copy === 1 ? '' : `_${copy}`));
    try {
      mkdirSync(dir);
      // It holds hours of someone's screen.
      keepFolderOutOfGit(dir);
      return dir;
    } catch (error) {
      if (errorCode(error) !== 'EEXIST') throw error;
    }
  }
}
