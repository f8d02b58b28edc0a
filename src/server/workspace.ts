import { existsSync, lstatSync } from 'node:fs';
import { dirname, posix, relative, resolve } from 'node:path';
import type { z } from 'zod';
import { readJson } from '../files/json.ts';
import { pathInside } from '../files/paths.ts';
import { checkShape } from '../files/schema.ts';
import { asHttpError, HttpError } from './http.ts';

export const DATA_FOLDER = 'data';

function hasEntry(path: string): boolean {
  try {
    return lstatSync(path) !== undefined;
  } catch {
    return false;
  }
}

/** The path from the working directory, with links followed. One that leads outside is refused, whether or not it exists. */
export function inWorkspace(path: string): string {
  const wanted = resolve(path);
  let known = wanted;
  while (!hasEntry(known)) known = dirname(known);
  // A link that leads nowhere could be made to lead anywhere.
  const inside = existsSync(known) && !path.includes('\0') ? pathInside('.', known) : null;
  if (inside === null) throw new HttpError(403, `${path} is outside the workspace.\nCopy it into ${resolve('.')}.`);
  return posix.join(inside, relative(known, wanted).replaceAll('\\', '/'));
}

/** One file that is damaged should not hide the rest of a session, so its trouble is only told. */
export function unlessDamaged<Content>(
  read: () => Content,
  tell: (problem: string) => void = () => {},
): Content | null {
  try {
    return read();
  } catch (error) {
    tell(asHttpError(error).message);
    return null;
  }
}

export function readIfSound<Content>(
  schema: z.ZodType<Content>,
  path: string,
  tell?: (problem: string) => void,
): Content | null {
  return existsSync(path) ? unlessDamaged(() => checkShape(path, schema, readJson(inWorkspace(path))), tell) : null;
}
