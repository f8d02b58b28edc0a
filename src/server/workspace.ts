import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { dirname, join, posix, relative, resolve } from 'node:path';
import { PROFILE_FILE, pathInside } from '../profile/profile.ts';
import { MANIFEST_FILE } from '../recording/manifest.ts';
import { HttpError } from './http.ts';

export const DATA_FOLDER = 'data';
const DEEPEST_SEARCH = 4;
/** Sessions keep their own recordings, which the list would drown in. */
const UNSEARCHED = ['node_modules', 'dist', 'flight', 'incidents'];

function hasEntry(path: string): boolean {
  try {
    return lstatSync(path) !== undefined;
  } catch {
    return false;
  }
}

/** The path from the working directory, with links followed. One that leads outside is refused, whether or not it exists. */
export function inWorkspace(path: string): string {
  const wanted = resolve(path);
  let known = wanted;
  while (!hasEntry(known)) known = dirname(known);
  // A link that leads nowhere could be made to lead anywhere.
  const inside = existsSync(known) && !path.includes('\0') ? pathInside('.', known) : null;
  if (inside === null) throw new HttpError(403, `${path} is outside the workspace.\nCopy it into ${resolve('.')}.`);
  return posix.join(inside, relative(known, wanted).replaceAll('\\', '/'));
}

/** The workspace's recordings and profiles. Links are not followed, and nothing inside a recording counts. */
export function searchWorkspace(): { recordings: string[]; profiles: string[] } {
  const found = { recordings: [] as string[], profiles: [] as string[] };
  const search = (folder: string, depth: number): void => {
    if (existsSync(join(folder, MANIFEST_FILE)) && existsSync(join(folder, 'frames.bin'))) {
      found.recordings.push(folder);
      return;
    }
    if (existsSync(join(folder, PROFILE_FILE))) found.profiles.push(folder);
    if (depth < DEEPEST_SEARCH) for (const name of foldersIn(folder)) search(posix.join(folder, name), depth + 1);
  };
  search('.', 0);
  return found;
}

function foldersIn(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.') && !UNSEARCHED.includes(entry.name))
      .map(({ name }) => name)
      .sort();
  } catch {
    // One folder that may not be read should not hide the others.
    return [];
  }
}

/** Changes whenever a file does, in these folders or one level below. */
export function stampOf(...folders: string[]): string {
  const stampsIn = (folder: string, depth: number): string[] =>
    readdirSync(folder).flatMap((name) => {
      const entry = lstatSync(join(folder, name), { throwIfNoEntry: false });
      if (entry?.isDirectory()) return depth > 0 ? stampsIn(join(folder, name), depth - 1) : [];
      return name === 'pass.json' ? [] : `${name} ${entry?.size} ${entry?.mtimeMs}`;
    });
  return folders.flatMap((folder) => [folder, ...stampsIn(folder, 1)]).join('\n');
}
