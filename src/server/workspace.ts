import { type Dirent, existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, posix, relative, resolve } from 'node:path';
import type { z } from 'zod';
import { readJson } from '../files/json.ts';
import { PROFILE_FILE, pathInside } from '../profile/profile.ts';
import { MANIFEST_FILE } from '../recording/manifest.ts';
import { HttpError } from './http.ts';

export const DATA_FOLDER = 'data';
const DEEPEST_SEARCH = 4;
const LARGEST_MODULE_BYTES = 200_000;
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

function isBotModule(folder: string, entry: Dirent): boolean {
  if (!entry.isFile() || !/(?<!\.(test|spec|d))\.[cm]?[jt]s$/.test(entry.name)) return false;
  const path = join(folder, entry.name);
  return (
    lstatSync(path).size < LARGEST_MODULE_BYTES &&
    /\bdefineBot\b[\s\S]*['"]reelbot['"]/.test(readFileSync(path, 'latin1'))
  );
}

/** The workspace's recordings, profiles and bots' modules. Links are not followed, and nothing inside a recording counts. */
export function searchWorkspace(): { recordings: string[]; profiles: string[]; modules: string[] } {
  const found = { recordings: [] as string[], profiles: [] as string[], modules: [] as string[] };
  const search = (folder: string, depth: number): void => {
    if (existsSync(join(folder, MANIFEST_FILE)) && existsSync(join(folder, 'frames.bin'))) {
      found.recordings.push(folder);
      return;
    }
    if (existsSync(join(folder, PROFILE_FILE))) found.profiles.push(folder);
    for (const entry of entriesIn(folder)) {
      const path = posix.join(folder, entry.name);
      if (isBotModule(folder, entry)) found.modules.push(path);
      else if (entry.isDirectory() && depth < DEEPEST_SEARCH) search(path, depth + 1);
    }
  };
  search('.', 0);
  return found;
}

function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => !name.startsWith('.') && !UNSEARCHED.includes(name))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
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

/** One file that is missing or damaged should not hide the rest of a session. */
export function readIfSound<Content>(schema: z.ZodType<Content>, ...path: string[]): Content | null {
  try {
    return schema.parse(readJson(inWorkspace(posix.join(...path))));
  } catch {
    return null;
  }
}
