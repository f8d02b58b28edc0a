import { existsSync, lstatSync } from 'node:fs';
import { dirname, posix, relative, resolve } from 'node:path';
import type { z } from 'zod';
import { readJson } from '../files/json.ts';
import { pathInside } from '../files/paths.ts';
import { checkShape } from '../files/schema.ts';
import { EVENTS_FILE } from '../live/session/event-log.ts';
import { SESSION_CONFIG_FILE } from '../live/session/session-config.ts';
import { asHttpError, HttpError } from './http.ts';

let data = 'data';

/** Where sessions are kept. `bot live --ui` may have been given a folder outside the workspace. */
export const dataFolder = (): string => data;

export function useDataFolder(folder: string): void {
  data = pathInside('.', folder) ?? resolve(folder).replaceAll('\\', '/');
}

export const isSession = (dir: string): boolean =>
  [SESSION_CONFIG_FILE, EVENTS_FILE].some((name) => existsSync(posix.join(dir, name)));

function inSession(path: string): string | null {
  const way = pathInside(data, path);
  return way !== null && isSession(posix.join(data, way.split('/')[0])) ? posix.join(data, way) : null;
}

function hasEntry(path: string): boolean {
  try {
    return lstatSync(path) !== undefined;
  } catch {
    return false;
  }
}

/** The path from the working directory, with links followed. One that leads outside it and the sessions is refused, whether or not it exists. */
export function inWorkspace(path: string): string {
  const wanted = resolve(path);
  let known = wanted;
  while (!hasEntry(known)) known = dirname(known);
  // A link that leads nowhere could be made to lead anywhere.
  const inside = existsSync(known) && !path.includes('\0') ? (pathInside('.', known) ?? inSession(known)) : null;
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
