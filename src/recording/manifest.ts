import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../core/errors.ts';
import { urlWithoutSecrets } from '../core/secrets.ts';
import { readJson } from '../files/json.ts';
import { checkShape } from '../files/schema.ts';
import { refuseNewerVersion } from '../files/version.ts';
import { capturingSchema } from '../profile/page.ts';

export const RECORDING_VERSION = 2;
export const MANIFEST_FILE = 'manifest.json';
export const JOURNAL_FILE = 'journal.jsonl';
export const FRAMES_FILE = 'frames.bin';
export const LABELS_FILE = 'labels.csv';
/** Thousands of years, and two such times still add up to a date. */
export const MAX_CLOCK_MS = 1e14;

const manifestSchema = z.strictObject({
  /** Version 2 only adds to version 1, so both are read alike. */
  version: z.literal([1, RECORDING_VERSION]),
  /** Names the footage. Two imports of one video share it. */
  id: z.string().min(1),
  /** For a cut, the id of the footage that it was cut from. */
  origin: z.string().optional(),
  source: z.enum(['record', 'import', 'live']),
  /** The wall clock when the journal's clock read 0. */
  clockStartEpochMs: z.number().min(0).max(MAX_CLOCK_MS).optional(),
  /** Relative to the working directory. */
  profile: z.string().optional(),
  /** Without its query, fragment or login. */
  url: z.string().transform(urlWithoutSecrets).optional(),
  /** How the frames were taken, or the last of them if that changed. An import has none. */
  capture: capturingSchema.optional(),
  /** Present when a bot ran, so that the journal holds its results. */
  bot: z
    .strictObject({ name: z.string().default(''), stateVersion: z.int(), profileHash: z.string().optional() })
    .optional(),
});

export type Manifest = z.output<typeof manifestSchema>;

export function isRecording(dir: string): boolean {
  return existsSync(join(dir, MANIFEST_FILE)) && existsSync(join(dir, JOURNAL_FILE));
}

/** The path of one of a recording's files. A link is refused, since a recording may come from anyone. */
export function recordingFile(dir: string, name: string): string {
  const path = join(dir, name);
  if (lstatSync(path, { throwIfNoEntry: false })?.isFile() === false) {
    throw new InputError(path, 'this is not an ordinary file', 'Replace it with a copy of the real file.');
  }
  return path;
}

export function readManifest(dir: string): Manifest {
  if (!existsSync(join(dir, MANIFEST_FILE))) {
    const cause = existsSync(dir)
      ? `this is not a recording, as it has no ${MANIFEST_FILE}`
      : 'there is no such folder';
    throw new InputError(dir, cause, 'Name a folder made by `bot record` or `bot import`.');
  }
  const path = recordingFile(dir, MANIFEST_FILE);
  const content = readJson(path);
  refuseNewerVersion(path, content, 'recording', RECORDING_VERSION);
  return checkShape(path, manifestSchema, content);
}

/** What teaching remembers, so that neither a recording nor a cut of it can vouch for what it taught. */
export function footageId(manifest: Manifest): string {
  return manifest.origin ?? manifest.id;
}
