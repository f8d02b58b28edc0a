import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';
import type { Size } from '../../core/geometry.ts';
import { writeJsonDurably } from '../../files/durable.ts';
import { readJson } from '../../files/json.ts';
import { checkShape } from '../../files/schema.ts';
import { refuseNewerVersion } from '../../files/version.ts';
import type { Thumbnail } from './thumbnail.ts';

const VERSION = 1;

export interface TaughtClass {
  /** Null for what was labelled `none`. */
  name: string | null;
  examples: Thumbnail[];
  /** How much each value of a thumbnail varies within the class, as it does where scenery shows. */
  slack: Uint8Array;
  /** A crop further than this from every example, in levels, is something else. */
  limit: number;
}

export interface Classes {
  /** The ids of the recordings that they were taught from. */
  taughtFrom: string[];
  size: Size;
  classes: TaughtClass[];
}

const bytes = z.base64().transform((text) => new Uint8Array(Buffer.from(text, 'base64')));
const side = z.int().min(4).max(4096).multipleOf(4);
const schema = z
  .object({
    version: z.literal(VERSION),
    taughtFrom: z.array(z.string()),
    size: z.object({ width: side, height: side }),
    classes: z
      .array(
        z.object({
          name: z.string().nullable(),
          limit: z.number().positive(),
          slack: bytes,
          examples: z.array(bytes).min(1),
        }),
      )
      .min(1),
  })
  .refine(
    ({ size, classes }) =>
      classes.every(({ slack, examples }) =>
        [slack, ...examples].every(({ length }) => length === 3 * size.width * size.height),
      ),
    'A picture is not of the given size.',
  );

/** Where a profile keeps a group's classes. */
export const classifierFile = (group: string): string => `classes/${group}.json`;

export function saveClasses(path: string, { classes, ...rest }: Classes): void {
  const text = (values: Uint8Array): string => Buffer.from(values).toString('base64');
  const stored = classes.map(({ name, limit, slack, examples }) => ({
    name,
    limit,
    slack: text(slack),
    examples: examples.map(text),
  }));
  mkdirSync(dirname(path), { recursive: true });
  writeJsonDurably(path, { version: VERSION, ...rest, classes: stored });
}

export function loadClasses(path: string): Classes {
  const stored = readJson(path);
  refuseNewerVersion(path, stored, 'classes', VERSION);
  const { taughtFrom, size, classes } = checkShape(path, schema, stored);
  return { taughtFrom, size, classes };
}
