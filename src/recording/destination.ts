import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { errorCode, InputError } from '../core/errors.ts';
import { isRecording } from './manifest.ts';

const LOCK_FILE = 'writer.lock';

function runningWriter(dir: string): number | null {
  try {
    const pid = Number(readFileSync(join(dir, LOCK_FILE), 'utf8'));
    return pid > 0 && process.kill(pid, 0) ? pid : null;
  } catch {
    return null;
  }
}

/** Refuses a folder that a new recording may not take. `force` replaces a recording, and never anything else. */
export function checkDestination(dir: string, force: boolean): void {
  if (!existsSync(dir) || (statSync(dir).isDirectory() && readdirSync(dir).length === 0)) return;
  const pid = runningWriter(dir);
  if (pid) throw new InputError(dir, `process ${pid} is writing this recording`, 'Stop it, or choose another folder.');
  if (!isRecording(dir))
    throw new InputError(dir, 'this exists and is not a recording', 'Choose a new or empty folder.');
  if (!force)
    throw new InputError(dir, 'a recording is already here', 'Choose another folder, or add --force to replace it.');
}

function clearDestination(dir: string, force: boolean): void {
  checkDestination(dir, force);
  if (isRecording(dir)) rmSync(dir, { recursive: true });
}

/** Makes the folder and takes it for this process. Returns the function that lets it go. */
export function claimDestination(dir: string, force: boolean): () => void {
  clearDestination(dir, force);
  mkdirSync(dir, { recursive: true });
  const lock = join(dir, LOCK_FILE);
  try {
    writeFileSync(lock, String(process.pid), { flag: 'wx' });
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error;
    throw new InputError(dir, 'another process is writing this recording', 'Choose another folder.');
  }
  return () => rmSync(lock, { force: true });
}

/** Has a recording written beside its destination, and puts it there only once it is whole. */
export async function draftRecording<Result>(
  dir: string,
  force: boolean,
  write: (draft: string) => Promise<Result>,
): Promise<Result> {
  checkDestination(dir, force);
  const parent = dirname(resolve(dir));
  mkdirSync(parent, { recursive: true });
  const workspace = mkdtempSync(join(parent, `.${basename(resolve(dir))}-`));
  try {
    const draft = join(workspace, 'draft');
    const result = await write(draft);
    clearDestination(dir, force);
    rmSync(dir, { recursive: true, force: true });
    renameSync(draft, dir);
    return result;
  } finally {
    rmSync(workspace, { recursive: true, force: true });
  }
}
