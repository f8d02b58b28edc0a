// What a command replaces is set aside where git does not see it, so that there is a way back.
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { writeAllOrNothing } from './durable.ts';
import { keepFolderOutOfGit } from './git.ts';

export const REPLACED_FOLDER = '.replaced';

/** Makes `.replaced/N` in a folder, where the highest number is the latest. */
export function placeForReplaced(dir: string): string {
  const folder = join(dir, REPLACED_FOLDER);
  mkdirSync(folder, { recursive: true });
  keepFolderOutOfGit(folder);
  const place = join(folder, String(1 + Math.max(0, ...readdirSync(folder).map(Number).filter(Number.isInteger))));
  mkdirSync(place);
  return place;
}

/** Copies a file that is about to be replaced, and returns where to. Null if there is no such file. */
export function keepEarlier(path: string): string | null {
  if (!existsSync(path)) return null;
  const copy = join(placeForReplaced(dirname(path)), basename(path));
  writeAllOrNothing([[copy, readFileSync(path)]]);
  return copy;
}
