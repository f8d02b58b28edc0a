import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { constants } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { keepFolderOutOfGit } from '../files/git.ts';
import { onceFree } from '../files/held.ts';
import { STOP_SIGNALS } from '../files/programs.ts';
import { checkDestination, claimDestination, contentsOf, DRAFT_PREFIX } from './destination.ts';
import { isRecording, LABELS_FILE, MANIFEST_FILE } from './manifest.ts';
import { isLocked, takeLock } from './writer-lock.ts';

/** A holder is made a moment before it is locked. */
const UNLOCKED_MS = 2000;

/** The folders that hold this process's drafts. */
const holders = new Set<string>();

const discard = (holder: string): void => rmSync(holder, { recursive: true, force: true, maxRetries: 5 });
const discardAll = (): void => holders.forEach(discard);

/** A signal that nothing else listens for would end the process with no clean-up. */
function exitOn(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) === 1) process.exit(128 + constants.signals[signal]);
}

function watchForExit(how: 'on' | 'off'): void {
  process[how]('exit', discardAll);
  for (const signal of STOP_SIGNALS) process[how](signal, exitOn);
}

/** Deletes what processes that were killed outright have left in a folder. */
function sweep(folder: string): void {
  for (const name of readdirSync(folder).filter((one) => one.startsWith(DRAFT_PREFIX))) {
    const holder = join(folder, name);
    const entry = statSync(holder, { throwIfNoEntry: false });
    const isNew = entry && Date.now() - entry.mtimeMs < UNLOCKED_MS && !existsSync(join(holder, 'draft'));
    if (entry?.isDirectory() && !isNew && !holders.has(holder) && !isLocked(holder)) discard(holder);
  }
}

/** Has an error name the place that the user gave. */
function inPlaceOf(draft: string, out: string, error: unknown): unknown {
  const parts = error as Record<string, unknown>;
  for (const key of error instanceof Error ? ['message', 'path', 'dest'] : [])
    if (typeof parts[key] === 'string') parts[key] = parts[key].replaceAll(draft, () => out);
  return error;
}

/**
 * Gives `write` a free path on the disk of `out`, to make a file or a folder at and then move to `target`, which is `out`
 * without its links. Nothing is left there, however the work ends.
 */
export async function withDraft<Result>(
  out: string,
  write: (draft: string, target: string) => Promise<Result>,
): Promise<Result> {
  const target = existsSync(out) ? realpathSync(out) : resolve(out);
  // A folder that was made for the output may be the only one that can be written, or on a disk of its own.
  const isGiven = statSync(target, { throwIfNoEntry: false })?.isDirectory() && !isRecording(target);
  const folder = isGiven ? target : dirname(target);
  mkdirSync(folder, { recursive: true });
  sweep(folder);
  const holder = mkdtempSync(join(folder, DRAFT_PREFIX));
  const draft = join(holder, 'draft');
  if (holders.add(holder).size === 1) watchForExit('on');
  let release = (): void => {};
  try {
    release = takeLock(holder);
    keepFolderOutOfGit(holder);
    return await write(draft, target);
  } catch (error) {
    throw inPlaceOf(holder, out, inPlaceOf(draft, out, error));
  } finally {
    release();
    discard(holder);
    holders.delete(holder);
    if (holders.size === 0) watchForExit('off');
  }
}

function haveSameLabels(...dirs: string[]): boolean {
  const [a, b] = dirs.map((dir) => join(dir, LABELS_FILE));
  return existsSync(a) && existsSync(b) && readFileSync(a).equals(readFileSync(b));
}

/** Has a recording written beside its destination, and puts it there only once it is whole. */
export async function draftRecording<Result>(
  dir: string,
  force: boolean,
  write: (draft: string) => Promise<Result>,
): Promise<Result> {
  checkDestination(dir, force);
  return withDraft(dir, async (draft) => {
    mkdirSync(draft);
    const result = await write(draft);
    const release = claimDestination(dir, force, haveSameLabels(dir, draft) ? [LABELS_FILE] : []);
    // The manifest goes last, since it is what makes the folder a recording.
    const names = [...contentsOf(draft).filter((name) => name !== MANIFEST_FILE), MANIFEST_FILE];
    try {
      for (const name of names) onceFree(() => renameSync(join(draft, name), join(dir, name)));
    } finally {
      release();
    }
    return result;
  });
}
