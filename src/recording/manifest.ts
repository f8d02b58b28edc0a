import { existsSync, lstatSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../core/errors.ts';
import { urlWithoutSecrets } from '../core/secrets.ts';
import { refuseLfsPointer } from '../files/git.ts';
import { readJson } from '../files/json.ts';
import { checkShape } from '../files/schema.ts';
import { refuseNewerVersion } from '../files/version.ts';
import { capturingSchema, desktopPlaceKeys } from './capturing-schema.ts';

const RECORDING_VERSION = 4;
export const MANIFEST_FILE = 'manifest.json';
export const JOURNAL_FILE = 'journal.jsonl';
export const FRAMES_FILE = 'frames.bin';
export const LABELS_FILE = 'labels.csv';
export const VIDEO_FILE: RegExp = /^video\.(mp4|mov|mkv|flv|ts)$/;
/** Thousands of years, and two such times still add up to a date. */
export const MAX_CLOCK_MS = 1e14;

/** From version 3: the file that holds a compact recording's pixels, and how to get them out. */
const videoSchema = z.strictObject({
  file: z.string().regex(VIDEO_FILE),
  /** What the decoder is asked for. Reelbot turns all but `rgba` into RGB itself. */
  layout: z.enum(['yuv420p', 'yuvj420p', 'yuv420p10le', 'rgba']),
  matrix: z.enum(['bt601', 'bt709', 'bt2020']),
  isFullRange: z.boolean(),
  /** In version 3, HDR that ffmpeg maps to ordinary colours if it can. */
  isHdr: z.boolean().optional(),
  /** From version 4, the curve of HDR that Reelbot maps itself. */
  hdr: z.enum(['pq', 'hlg']).optional(),
  /** From version 4. ffmpeg then scales alike on every processor, as it must when a video changes size. */
  bitexact: z.boolean().optional(),
  /** Encoded by Reelbot, from pixels that are gone. */
  lossy: z.boolean().optional(),
  /** Added to a frame's time to find it in a file that was cut. */
  shiftUs: z.number().default(0),
  /** The rule by which frames were left out, so that the decoder need not hand them over. */
  thinning: z.strictObject({ fps: z.number().positive(), firstUs: z.number() }).optional(),
  /** Of some frames' decoded pixels, by their times. */
  checksums: z.record(z.string(), z.int()),
  /** Of the file, once it is whole. */
  hash: z.string().optional(),
});

export type VideoManifest = z.output<typeof videoSchema>;

const manifestSchema = z.strictObject({
  /** Each version only adds to the one before, so all are read alike. */
  version: z.literal([1, 2, 3, RECORDING_VERSION]),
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
  /** As `record --canvas` gave it. */
  canvas: z.string().optional(),
  /** From version 4, where a desktop game was. */
  desktop: z.strictObject(desktopPlaceKeys).optional(),
  /** How the frames were taken, or the last of them if that changed. An import has none. */
  capture: capturingSchema.optional(),
  video: videoSchema.optional(),
  /** Present when a bot ran, so that the journal holds its results. */
  bot: z
    .strictObject({ name: z.string().default(''), stateVersion: z.int(), profileHash: z.string().optional() })
    .optional(),
});

export type Manifest = z.output<typeof manifestSchema>;

/** The oldest version that can hold it, so that the most releases can read it. Only an import is sure to hold no keys. */
export function versionFor({ source, video }: Pick<Manifest, 'source' | 'video'>): number {
  if (source !== 'import' || video?.bitexact) return RECORDING_VERSION;
  return video ? 3 : 2;
}

export function isRecording(dir: string): boolean {
  return existsSync(join(dir, MANIFEST_FILE)) && existsSync(join(dir, JOURNAL_FILE));
}

/** The path of one of a recording's files. A link is refused, since a recording may come from anyone. */
export function recordingFile(dir: string, name: string): string {
  const path = join(dir, name);
  if (lstatSync(path, { throwIfNoEntry: false })?.isFile() === false) {
    throw new InputError(path, 'this is not an ordinary file', 'Replace it with a copy of the real file.');
  }
  refuseLfsPointer(path);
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

/** Of its frames and journal. */
export function recordingBytes(dir: string): number {
  const names = [JOURNAL_FILE, FRAMES_FILE, readManifest(dir).video?.file ?? []].flat();
  return names.reduce((sum, name) => sum + statSync(join(dir, name)).size, 0);
}
