import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parse, visit } from 'jsonc-parser';
import { RefusedError } from '../../core/errors.ts';
import { readCache, writeCache } from '../../files/cache.ts';
import { writeAllOrNothing } from '../../files/durable.ts';
import { looksLikeRecording } from '../../gate/project.ts';
import { isSession } from '../workspace.ts';

/** Each file's bytes, or null where there is none. */
export type Snapshot = Map<string, Buffer | null>;

interface Change {
  from: Snapshot;
  to: Snapshot;
  isUndone?: boolean;
}

const DEEPEST = 3;
const LARGEST_BYTES = 20e6;

export function snapshotOf(paths: Iterable<string>): Snapshot {
  return new Map([...paths].map((path) => [path, existsSync(path) ? readFileSync(path) : null]));
}

export function restore(snapshot: Snapshot): void {
  writeAllOrNothing([...snapshot].flatMap(([path, bytes]) => (bytes ? [[path, bytes] as const] : [])));
  const gone = [...snapshot.keys()].filter((path) => !snapshot.get(path));
  for (const path of gone) rmSync(path, { force: true });
  for (const folder of [...new Set(gone.map(dirname))].sort().reverse())
    if (folder !== '.' && existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
}

/** Keeps what has become of these files since `from`, where every process finds it. Returns an id for `swapFiles`. */
export function keepChange(from: Snapshot): string {
  const [id, to] = [randomUUID(), snapshotOf(from.keys())];
  const changed = (snapshot: Snapshot): Snapshot =>
    new Map([...snapshot].filter(([path]) => !isDeepStrictEqual(from.get(path), to.get(path))));
  writeCache(['change', id], { from: changed(from), to: changed(to) } satisfies Change);
  return id;
}

/** A pass is left out, since only the gate may grant one. A profile may be the whole project, with its footage. */
export function filesOf(folder: string, depth: number = DEEPEST): string[] {
  if (!existsSync(folder) || looksLikeRecording(folder) || isSession(folder)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (/^(\.|node_modules$|pass\.json$)/.test(entry.name)) return [];
    if (entry.isDirectory()) return depth > 0 ? filesOf(path, depth - 1) : [];
    return entry.isFile() && statSync(path).size <= LARGEST_BYTES ? path : [];
  });
}

/** Does some work on a profile's files, and gives its answer with an id for `swapFiles`. `only` names folders in it. */
export async function undoably<Answer extends object>(
  profile: string,
  work: () => Promise<Answer>,
  { only, also = [] }: { only?: string[]; also?: string[] } = {},
): Promise<Answer & { change: string }> {
  const list = (): string[] => [
    ...(only?.flatMap((name) => filesOf(join(profile, name))) ?? filesOf(profile)),
    ...also,
  ];
  const before = snapshotOf(list());
  const answer = await work();
  for (const path of list()) if (!before.has(path)) before.set(path, null);
  return { ...answer, change: keepChange(before) };
}

/** An edit that was undone leaves a JSON file with its old meaning and comments, and perhaps another layout. */
function meaningOf(path: string, bytes: Buffer | null | undefined): unknown {
  if (!bytes || !path.endsWith('.json')) return bytes;
  const [text, comments] = [String(bytes), [] as string[]];
  visit(text, { onComment: (offset, length) => void comments.push(text.slice(offset, offset + length).trim()) });
  return [parse(text), comments];
}

/** Undoes a change, or does it again. */
export function swapFiles({ change: id, isRedo = false }: { change: string; isRedo?: boolean }): void {
  const change = readCache<Change>(['change', id]);
  if (!change) throw new RefusedError('This change is too old to undo.', 'The files are as they were.');
  if (isRedo !== (change.isUndone ?? false))
    throw new RefusedError(`This was ${isRedo ? 'redone' : 'undone'} already.`, 'The files are as they were.');
  const now = snapshotOf(change.to.keys());
  for (const [path, bytes] of now)
    if (!isDeepStrictEqual(meaningOf(path, bytes), meaningOf(path, change.to.get(path))))
      throw new RefusedError(`${path} has been changed elsewhere, so this was not undone.`, 'The file is as it was.');
  restore(change.from);
  writeCache(['change', id], { from: now, to: change.from, isUndone: !isRedo } satisfies Change);
}
