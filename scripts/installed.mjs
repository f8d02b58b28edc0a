import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const NODE_FLOOR = [20, 20];

/** Runs a program in view, and returns whether it succeeded. */
export function run(program, ...args) {
  // npm is a batch file on Windows, which only a shell can start.
  const shell = process.platform === 'win32' && program === 'npm';
  return spawnSync(program, args, { stdio: 'inherit', shell }).status === 0;
}

const modifiedMs = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** A build writes its id last. A folder's own time tells of a deleted file. */
function isBuilt() {
  const inside = (dir) => [dir, ...readdirSync(dir, { recursive: true }).map((path) => join(dir, path))];
  const inputs = ['package-lock.json', 'tsconfig.json', 'scripts/build.mjs', ...['src', 'replay-ui'].flatMap(inside)];
  const builtMs = modifiedMs('dist/build-id.txt');
  return inputs.every((path) => modifiedMs(path) < builtMs);
}

/** Makes a fresh clone ready to run: installs the locked packages and builds, where either is missing or stale. */
export function installAndBuild() {
  process.chdir(fileURLToPath(new URL('..', import.meta.url)));
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major < NODE_FLOOR[0] || (major === NODE_FLOOR[0] && minor < NODE_FLOOR[1])) {
    console.error(`Reelbot needs Node ${NODE_FLOOR.join('.')} or later, and this is ${process.versions.node}.`);
    process.exit(1);
  }
  const stale = modifiedMs('node_modules/.package-lock.json') < modifiedMs('package-lock.json');
  if (stale && !run('npm', 'ci', '--include=dev', '--no-audit', '--no-fund')) process.exit(1);
  if (!isBuilt() && !run(process.execPath, 'scripts/build.mjs')) process.exit(1);
}
