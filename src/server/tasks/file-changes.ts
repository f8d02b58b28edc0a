import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { parse } from 'jsonc-parser';
import { RefusedError } from '../../core/errors.ts';
import { writeDurably } from '../../files/durable.ts';

/** Each file's bytes, or null where there is none. */
export type Snapshot = Map<string, Buffer | null>;

const KEPT_CHANGES = 200;
const changes = new Map<string, { from: Snapshot; to: Snapshot }>();

export function snapshotOf(paths: Iterable<string>): Snapshot {
  return new Map([...paths].map((path) => [path, existsSync(path) ? readFileSync(path) : null]));
}

export function restore(snapshot: Snapshot): void {
  for (const [path, bytes] of snapshot) {
    if (bytes) writeDurably(path, bytes);
    else rmSync(path, { force: true });
  }
}

/** Keeps what has become of these files since `from`, and returns an id for `swapFiles`. */
export function keepChange(from: Snapshot): string {
  const id = randomUUID();
  changes.set(id, { from, to: snapshotOf(from.keys()) });
  for (const old of [...changes.keys()].slice(0, -KEPT_CHANGES)) changes.delete(old);
  return id;
}

/** An edit that was undone leaves a JSON file with its old meaning, and perhaps another layout. */
function meaningOf(path: string, bytes: Buffer | null | undefined): unknown {
  return bytes && path.endsWith('.json') ? parse(String(bytes)) : bytes;
}

/** Undoes a change, or does it again if it was undone. */
export function swapFiles({ change: id }: { change: string }): void {
  const change = changes.get(id);
  if (!change) throw new RefusedError('This change is too old to undo.', 'Cut the picture again.');
  const now = snapshotOf(change.to.keys());
  for (const [path, bytes] of now)
    if (!isDeepStrictEqual(meaningOf(path, bytes), meaningOf(path, change.to.get(path))))
      throw new RefusedError(`${path} has been changed elsewhere, so this was not undone.`, 'The file is as it was.');
  restore(change.from);
  changes.set(id, { from: now, to: change.from });
}
