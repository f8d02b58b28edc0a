import { lstatSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** A file system's clock moves in steps, and a second write within one step leaves a file's times as they were. */
const CLOCK_STEP_MS = { fine: 40, wholeSeconds: 2000 };

/** Changes whenever one of the files does. Null while one is too new for that to be sure. */
export function settledStamp(paths: string[]): string | null {
  const entries = paths.map((path) => statSync(path, { bigint: true, throwIfNoEntry: false }));
  const isNew = (ms: number): boolean => Date.now() - ms < CLOCK_STEP_MS[ms % 1000 === 0 ? 'wholeSeconds' : 'fine'];
  if (entries.some((entry) => entry && isNew(Number(entry.ctimeMs)))) return null;
  return entries.map((entry) => entry && [entry.ino, entry.size, entry.mtimeNs, entry.ctimeNs].join(' ')).join();
}

export function fileStamp(path: string): string {
  const entry = lstatSync(path, { throwIfNoEntry: false });
  return `${path} ${entry?.size} ${entry?.mtimeMs}`;
}

function stampsIn(folder: string, depth: number): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.name.startsWith('.') || entry.name.startsWith('pass.json')) return [];
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return depth > 0 ? stampsIn(path, depth - 1) : [];
    return fileStamp(path);
  });
}

/** Changes whenever a file does, in these folders or one level below. A pass does not count. */
export function stampOf(...folders: string[]): string {
  return folders.flatMap((folder) => [folder, ...stampsIn(folder, 1)]).join('\n');
}
