import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { z } from 'zod';
import { InputError } from '../core/errors.ts';
import { readCache, writeCache } from '../files/cache.ts';
import { writeJsonDurably } from '../files/durable.ts';
import { readJson } from '../files/json.ts';
import { checkShape } from '../files/schema.ts';
import { refuseNewerVersion } from '../files/version.ts';
import {
  MOST_MOMENTS,
  mayBeCopies,
  mayFill,
  type Sketch,
  showsSketch,
  sketchOf,
  stretchesOf,
} from '../recording/footage-sketch.ts';
import { isSameFootage, type Mark } from '../recording/frame-marks.ts';
import { footageId } from '../recording/manifest.ts';
import type { Recording } from '../recording/recording.ts';
import { CELLS } from '../recording/thumbnails.ts';

export const TAUGHT_FOOTAGE_FILE = 'taught-footage.json';
const VERSION = 2;
/** Longer footage keeps one picture in so many, chosen by checksum, so that a copy keeps the same ones. */
const MOST_MARKS = 4000;
const LONGEST_SKETCH_MS = 7 * 24 * 3_600_000;

const sketchSchema = z.object({
  source: z.enum(['record', 'import', 'live']),
  durationMs: z.number().min(0).max(LONGEST_SKETCH_MS),
  times: z.string().regex(/^[\d ]*$/),
  levels: z.base64(),
});

const fileSchema = z.object({
  version: z.literal([1, VERSION]),
  footage: z.record(
    z.string(),
    z.object({ oneIn: z.int().min(1), marks: z.string(), sketch: sketchSchema.optional() }),
  ),
});

type Footage = z.output<typeof fileSchema>['footage'];
type StoredSketch = z.output<typeof sketchSchema>;

function readFootage(path: string): Footage {
  if (!existsSync(path)) return {};
  const content = readJson(path);
  refuseNewerVersion(path, content, 'taught footage', VERSION);
  return checkShape(path, fileSchema, content).footage;
}

const sampled = (marks: Mark[], oneIn: number): Mark[] => marks.filter(([, checksum]) => checksum % oneIn === 0);
const packed = (marks: Mark[]): string =>
  marks.map((mark) => mark.map((part) => part.toString(36)).join(':')).join(' ');
const unpacked = (text: string): Mark[] =>
  text.split(' ').map((mark) => mark.split(':').map((part) => Number.parseInt(part, 36)) as Mark);

/** Each moment is kept as its difference from the one before, which is mostly nothing. */
function packSketch({ durationMs, moments }: Sketch): Omit<StoredSketch, 'source'> {
  const changes = moments.map(({ levels }, at) =>
    levels.map((level, cell) => level - (moments[at - 1]?.levels[cell] ?? 0)),
  );
  return {
    durationMs: Math.min(LONGEST_SKETCH_MS, durationMs),
    times: moments.map(({ ms }) => Math.max(0, ms)).join(' '),
    levels: deflateRawSync(Buffer.concat(changes)).toString('base64'),
  };
}

function unpackSketch(path: string, stored: StoredSketch): Sketch {
  const times = stored.times.match(/\d+/g) ?? [];
  let levels: Uint8Array | undefined;
  try {
    levels = inflateRawSync(Buffer.from(stored.levels, 'base64'), { maxOutputLength: 2 * MOST_MOMENTS * CELLS });
  } catch {
    // Reported below, like levels of the wrong length.
  }
  if (levels?.length !== times.length * CELLS)
    throw new InputError(path, 'a sketch in it is damaged', 'Restore it from a copy, or delete it and teach again.');
  for (let at = CELLS; at < levels.length; at++) levels[at] += levels[at - CELLS];
  const moments = times.map((ms, at) => ({ ms: Number(ms), levels: levels.subarray(at * CELLS, (at + 1) * CELLS) }));
  return { durationMs: stored.durationMs, moments };
}

/** Notes what footage looked like, so that it is known again under another id. */
export async function rememberFootage(profileDir: string, recordings: Recording[]): Promise<void> {
  const path = join(profileDir, TAUGHT_FOOTAGE_FILE);
  const [known, added]: Footage[] = [readFootage(path), {}];
  for (const recording of recordings) {
    const { manifest } = recording;
    const key = `${footageId(manifest)} ${manifest.id}`;
    if ((added[key] ?? known[key])?.sketch) continue;
    const marks = recording.marks();
    const oneIn = Math.max(1, Math.ceil(marks.length / MOST_MARKS));
    const sketch = { source: manifest.source, ...packSketch(await sketchOf(recording)) };
    added[key] = { oneIn, marks: packed(sampled(marks, oneIn)), sketch };
  }
  // It is read again, since another command may have added to it while the frames were decoded.
  if (Object.keys(added).length > 0)
    writeJsonDurably(path, { version: VERSION, footage: { ...readFootage(path), ...added } });
}

async function showsAny(path: string, taught: Footage[string][], recording: Recording): Promise<boolean> {
  const marks = recording.marks();
  if (taught.some((known) => isSameFootage(sampled(marks, known.oneIn), unpacked(known.marks)))) return true;
  const sketches = taught
    .flatMap(({ sketch }) => (sketch ? unpackSketch(path, sketch) : []))
    .filter((sketch) => mayFill(recording, sketch));
  const stretches = sketches.length > 0 ? await stretchesOf(recording) : [];
  return sketches.some((sketch) => showsSketch(stretches, sketch));
}

/** `ids` are those of the footage that the profile rests on now. */
export async function wasTaughtFrom(profileDir: string, ids: string[], recording: Recording): Promise<boolean> {
  const { manifest, usesCache, stamp } = recording;
  if ([manifest.id, footageId(manifest)].some((id) => ids.includes(id))) return true;
  const path = join(profileDir, TAUGHT_FOOTAGE_FILE);
  const taught = Object.entries(readFootage(path)).flatMap(([key, known]) =>
    ids.includes(key.split(' ')[0]) && mayBeCopies(manifest.source, known.sketch?.source ?? 'import') ? known : [],
  );
  if (taught.length === 0) return false;
  const key = usesCache && stamp !== null ? ['taught from', stamp, taught] : null;
  const known = readCache<boolean>(key);
  const isCopy = known ?? (await showsAny(path, taught, recording));
  if (known === undefined) writeCache(key, isCopy);
  return isCopy;
}
