import { closeSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { FileHeldError, isHeld, onceFree } from './held.ts';

/** Files that are known to be open elsewhere are not waited for again, so that a spreadsheet cannot slow a run. */
const held = new Set<string>();

function replace(temporary: string, path: string): void {
  const beside = `${path}.unsaved${extname(path)}`;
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

/** Replaces a file so that a crash or a power cut leaves either the old content or the new, never a mix. */
export function writeDurably(path: string, content: string | Uint8Array): void {
  const temporary = `${path}.${process.pid}.tmp`;
  try {
    // In a folder from someone else, this name could be a link to any file.
    rmSync(temporary, { force: true });
    writeFileSync(temporary, content, { flag: 'wx', flush: true });
    replace(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
  syncFolder(dirname(path));
}

export function writeJsonDurably(path: string, value: unknown): void {
  writeDurably(path, `${JSON.stringify(value, null, 2)}\n`);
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
