import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '../core/errors.ts';
import { packageFile } from '../core/package-file.ts';

const PACKAGE_ROOT = fileURLToPath(packageFile(''));
const COPIED = ['templates/moles', 'recordings/moles-check'];
const WORKFLOW_FILE = '.github/workflows/reelbot.yml';

const WORKFLOW = `name: Reelbot
on: [push, pull_request]
jobs:
  replay:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm install
      - run: npx --no bot replay --assert-accuracy 0.99 --all --junit reelbot.xml --html reelbot.html
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: reelbot-report
          path: reelbot.*ml
`;

/** The git address or tarball that npm installed this copy from, if it kept a note of one. */
function installedFrom(): string | undefined {
  const lockPath = join(PACKAGE_ROOT, '../.package-lock.json');
  if (!existsSync(lockPath)) return undefined;
  return JSON.parse(readFileSync(lockPath, 'utf8')).packages?.['node_modules/reelbot']?.resolved;
}

/** Names this very copy. A bare version would send npm to its registry, for whatever has that name there. */
function ownDependency(dir: string): string {
  const source = installedFrom();
  if (source && !source.startsWith('file:')) return source;
  const path = source ? resolve(PACKAGE_ROOT, '../..', source.slice('file:'.length)) : PACKAGE_ROOT;
  return `file:${relative(realpathSync(dir), path).replaceAll('\\', '/')}`;
}

function newPackageJson(dir: string): string {
  const content = {
    private: true,
    type: 'module',
    scripts: { test: 'bot replay --assert-accuracy 0.99 --all' },
    devDependencies: { reelbot: ownDependency(dir) },
  };
  return `${JSON.stringify(content, null, 2)}\n`;
}

/** Lays out a working bot in a folder, and returns what it wrote. A project's own files are left as they are. */
export function scaffold(dir: string, force: boolean): string[] {
  if (statSync(dir, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new InputError(dir, 'it is a file, not a folder', 'Name a new folder, or that of a project.');
  const taken = [...COPIED, WORKFLOW_FILE].find((path) => existsSync(join(dir, path)));
  if (taken && !force)
    throw new InputError(join(dir, taken), 'it already exists', 'Choose another folder, or add --force to replace it.');

  for (const path of COPIED) {
    cpSync(join(PACKAGE_ROOT, path), join(dir, path), {
      recursive: true,
      filter: (file) => !file.endsWith('pass.json'),
    });
  }
  const onlyIfMissing = { 'package.json': newPackageJson(dir), '.gitignore': 'node_modules\n/data\n/runs\n' };
  const texts = [
    [WORKFLOW_FILE, WORKFLOW],
    ...Object.entries(onlyIfMissing).filter(([path]) => !existsSync(join(dir, path))),
  ];
  for (const [path, text] of texts) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text);
  }
  return [...COPIED, ...texts.map(([path]) => path)];
}
