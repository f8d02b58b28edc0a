import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, extname } from 'node:path';
import { writingTo } from './disk-errors.ts';
import { FileHeldError, isHeld, onceFree } from './held.ts';

/** Files that are known to be open elsewhere are not waited for again, so that a spreadsheet cannot slow a run. */
const held = new Set<string>();

const unsavedOf = (path: string): string => `${path}.unsaved${extname(path)}`;

/** The file, or what was kept beside it since then because it could not be replaced. */
export function newestOf(path: string): string {
  const beside = unsavedOf(path);
  return existsSync(beside) && statSync(beside).mtimeMs > statSync(path).mtimeMs ? beside : path;
}

function replace(temporary: string, path: string): void {
  const beside = unsavedOf(path);
  const rename = (): void => renameSync(temporary, path);
  try {
    if (held.has(path)) rename();
    else onceFree(rename);
  } catch (error) {
    if (!isHeld(error)) throw error;
    held.add(path);
    onceFree(() => renameSync(temporary, beside));
    throw new FileHeldError(
      path,
      'another program has it open, or it is read-only',
      `Close it there. What should be in it is kept as ${beside}.`,
    );
  }
  if (held.delete(path)) rmSync(beside, { force: true });
}

export type FileContent = string | Uint8Array;

function writeNew(temporary: string, content: FileContent): void {
  // In a folder from someone else, this name could be a link to any file.
  rmSync(temporary, { force: true });
  writingTo(temporary, () => writeFileSync(temporary, content, { flag: 'wx', flush: true }));
}

/** Replaces a file so that a crash or a power cut leaves either the old content or the new, never a mix. */
export function writeDurably(path: string, content: FileContent): void {
  const temporary = `${path}.${process.pid}.tmp`;
  try {
    writeNew(temporary, content);
    replace(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
  syncFolder(dirname(path));
}

export const jsonText = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

export function writeJsonDurably(path: string, value: unknown): void {
  writeDurably(path, jsonText(value));
}

/** Writes files that belong together, and makes their folders. If one cannot be written, all is left as it was. */
export function writeAllOrNothing(files: Iterable<readonly [path: string, content: FileContent]>): void {
  const steps = [...new Map(files)].map(([path, content]) => ({
    path,
    content,
    fresh: `${path}.${process.pid}.tmp`,
    old: existsSync(path) ? `${path}.${process.pid}.old.tmp` : null,
  }));
  const undo: (() => void)[] = [];
  const remove = (path: string): void => rmSync(path, { recursive: true, force: true });
  try {
    // All that needs room on the disk comes first. Renaming, and renaming back, needs none.
    for (const { path, content, fresh, old } of steps) {
      const made = mkdirSync(dirname(path), { recursive: true });
      undo.push(() => [fresh, old ?? [], made ?? []].flat().forEach(remove));
      writeNew(fresh, content);
      if (old)
        writeNew(
          old,
          writingTo(path, () => readFileSync(path)),
        );
    }
    for (const { path, fresh, old } of steps) {
      onceFree(() => renameSync(fresh, path));
      undo.push(() => (old ? onceFree(() => renameSync(old, path)) : remove(path)));
    }
  } catch (error) {
    for (const step of undo.toReversed()) step();
    throw error;
  }
  for (const { old } of steps) if (old) remove(old);
  for (const folder of new Set(steps.map(({ path }) => dirname(path)))) syncFolder(folder);
}

function syncFolder(folder: string): void {
  // Windows cannot open a folder, and makes a rename durable by itself.
  if (process.platform === 'win32') return;
  const descriptor = openSync(folder, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
