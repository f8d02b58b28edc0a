import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scaffold } from '../../src/authoring/init.ts';
import { scratch } from './cli.ts';

export const MOLES = { profile: 'templates/moles', recording: 'recordings/moles-check' };

/** A folder as `bot init` leaves it. */
export function molesWorkspace() {
  const cwd = scratch();
  scaffold(cwd, false);
  return cwd;
}

export function replaceIn(path: string, from: string, to: string) {
  const text = readFileSync(path, 'utf8');
  if (!text.includes(from)) throw new Error(`${path} does not hold ${from}`);
  writeFileSync(path, text.replace(from, to));
}

/** A copy of the moles profile with some keys changed, under `name`. */
export function molesVariant(cwd: string, name: string, change: (profile) => object) {
  const profile = JSON.parse(readFileSync(join(cwd, MOLES.profile, 'profile.json'), 'utf8'));
  cpSync(join(cwd, MOLES.profile), join(cwd, name), { recursive: true });
  writeFileSync(
    join(cwd, name, 'profile.json'),
    `// ${name}\n${JSON.stringify({ ...profile, ...change(profile) }, null, 2)}`,
  );
}
