import { InputError } from '../core/errors.ts';

/** Comes before `checkShape`, so that a file from a later release is refused as that and not as a broken one. */
export function refuseNewerVersion(path: string, value: unknown, format: string, newest: number): void {
  const version = (value as { version?: unknown } | null)?.version;
  if (typeof version === 'number' && version > newest) {
    const cause = `this is ${format} format version ${version}, and this Reelbot reads up to version ${newest}`;
    throw new InputError(path, cause, 'Upgrade Reelbot.');
  }
}
