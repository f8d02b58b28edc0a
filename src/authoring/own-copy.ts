// A new project gets a packed copy of this Reelbot, so that it installs on any machine. No registry has one.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { create } from 'tar';
import { packageFile } from '../core/package-file.ts';

const ROOT = fileURLToPath(packageFile(''));
export const VENDOR_FOLDER = 'vendor';
const ALWAYS_PACKED = ['package.json', 'README.md', 'LICENSE'];

const ownJson = (path: string): Record<string, never> => JSON.parse(readFileSync(join(ROOT, path), 'utf8'));

/** Gives the packed file and its path in a project, the dependency on it, and a lock file for a project with that alone. */
export function packOwnCopy(): { file: string; bytes: Buffer; dependency: string; lock: object } {
  const {
    version,
    license,
    dependencies,
    optionalDependencies,
    peerDependencies,
    peerDependenciesMeta,
    bin,
    engines,
    files,
  } = ownJson('package.json');
  const file = `${VENDOR_FOLDER}/reelbot-${version}.tgz`;
  const dependency = `file:${file}`;
  const shipped = [...ALWAYS_PACKED, ...(files as string[]).filter((path) => !path.startsWith('!'))];
  const filter = (path: string): boolean => !path.endsWith('/pass.json');
  const options = { cwd: ROOT, prefix: 'package', gzip: { level: 1 }, portable: true, sync: true, filter } as const;
  const bytes = create(options, shipped).read() as Buffer;
  const integrity = `sha512-${createHash('sha512').update(bytes).digest('base64')}`;
  const own = {
    version,
    resolved: dependency,
    integrity,
    license,
    dependencies,
    optionalDependencies,
    peerDependencies,
    peerDependenciesMeta,
    bin,
    engines,
  };
  const packages = {
    '': { dependencies: { reelbot: dependency } },
    'node_modules/reelbot': own,
    ...ownJson('dist/locked-dependencies.json'),
  };
  return { file, bytes, dependency, lock: { lockfileVersion: 3, requires: true, packages } };
}
