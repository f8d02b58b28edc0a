import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';

/** The path from `folder` to `path`, with forward slashes and links followed, or null if it leads outside. */
export function pathInside(folder: string, path: string): string | null {
  const real = (given: string): string => (existsSync(given) ? realpathSync(given) : resolve(given));
  const way = relative(real(folder), real(path));
  return way.split(sep)[0] === '..' || isAbsolute(way) ? null : way.replaceAll(sep, '/') || '.';
}
