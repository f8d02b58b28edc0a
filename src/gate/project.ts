import { type Dirent, existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { PROFILE_FILE } from '../profile/profile.ts';
import { FRAMES_FILE, LABELS_FILE, MANIFEST_FILE } from '../recording/manifest.ts';

const SESSION_CONFIG_FILE = 'session_config.json';
const DEEPEST_SEARCH = 4;
const LARGEST_MODULE_BYTES = 200_000;
const UNSEARCHED = ['node_modules', 'dist'];
/** A session keeps its own recordings in these, which the list would drown in. */
const SESSION_CLIPS = ['flight', 'incidents'];

const isSession = (folder: string): boolean => existsSync(join(folder, SESSION_CONFIG_FILE));

/** Whether it holds footage, sound or damaged. */
export const looksLikeRecording = (folder: string): boolean =>
  existsSync(join(folder, MANIFEST_FILE)) && existsSync(join(folder, FRAMES_FILE));

const isEntered = (folder: string, name: string): boolean =>
  !name.startsWith('.') && !UNSEARCHED.includes(name) && !(SESSION_CLIPS.includes(name) && isSession(folder));

/** Whether `searchProject` would come to this path, which is from the working directory. */
export function isSearched(path: string): boolean {
  const names = path.split('/');
  return names.length <= DEEPEST_SEARCH && names.every((name, at) => isEntered(join(...names.slice(0, at)), name));
}

function isBotModule(folder: string, entry: Dirent): boolean {
  if (!entry.isFile() || !/(?<!\.(test|spec|d))\.[cm]?[jt]s$/.test(entry.name)) return false;
  const path = join(folder, entry.name);
  return (
    lstatSync(path).size < LARGEST_MODULE_BYTES &&
    /\bdefineBot\b[\s\S]*['"]reelbot['"]/.test(readFileSync(path, 'latin1'))
  );
}

/** The working directory's recordings, profiles and bots' modules. Links are not followed, and nothing inside a recording counts. */
export function searchProject(): { recordings: string[]; profiles: string[]; modules: string[] } {
  const found = { recordings: [] as string[], profiles: [] as string[], modules: [] as string[] };
  const search = (folder: string, depth: number): void => {
    if (looksLikeRecording(folder)) {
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

/** An unverified run leaves its recording in its session, where it counts once it has been approved. */
export function isMeantForGate(recording: string): boolean {
  return !isSession(join(recording, '..')) || existsSync(join(recording, LABELS_FILE));
}

function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => isEntered(folder, name))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch {
    // One folder that may not be read should not hide the others.
    return [];
  }
}
