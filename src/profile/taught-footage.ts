import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { writeJsonDurably } from '../files/durable.ts';
import { readJson } from '../files/json.ts';
import { checkShape } from '../files/schema.ts';
import { refuseNewerVersion } from '../files/version.ts';
import { isSameFootage, type Mark } from '../recording/frame-marks.ts';
import { footageId } from '../recording/manifest.ts';
import type { Recording } from '../recording/recording.ts';

export const TAUGHT_FOOTAGE_FILE = 'taught-footage.json';
const VERSION = 1;
/** Longer footage keeps one picture in so many, chosen by checksum, so that a copy keeps the same ones. */
const MOST_MARKS = 4000;

const fileSchema = z.object({
  version: z.literal(VERSION),
  footage: z.record(z.string(), z.object({ oneIn: z.int().min(1), marks: z.string() })),
});

type Footage = z.output<typeof fileSchema>['footage'];

function readFootage(profileDir: string): Footage {
  const path = join(profileDir, TAUGHT_FOOTAGE_FILE);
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

/** Notes what imported footage looked like, so that it is known again under another id. */
export function rememberFootage(profileDir: string, recordings: Recording[]): void {
  const footage = readFootage(profileDir);
  const before = JSON.stringify(footage);
  for (const recording of recordings) {
    const marks = recording.marks();
    const oneIn = Math.ceil(marks.length / MOST_MARKS);
    if (marks.length > 0)
      footage[`${footageId(recording.manifest)} ${recording.manifest.id}`] = {
        oneIn,
        marks: packed(sampled(marks, oneIn)),
      };
  }
  if (JSON.stringify(footage) !== before)
    writeJsonDurably(join(profileDir, TAUGHT_FOOTAGE_FILE), { version: VERSION, footage });
}

/** `ids` are those of the footage that the profile rests on now. */
export function wasTaughtFrom(profileDir: string, ids: string[], recording: Recording): boolean {
  const { manifest } = recording;
  if ([manifest.id, footageId(manifest)].some((id) => ids.includes(id))) return true;
  const taught = Object.entries(readFootage(profileDir)).filter(([key]) => ids.includes(key.split(' ')[0]));
  const marks = taught.length > 0 ? recording.marks() : [];
  return taught.some(([, known]) => isSameFootage(sampled(marks, known.oneIn), unpacked(known.marks)));
}
