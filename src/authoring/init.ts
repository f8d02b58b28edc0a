import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '../core/errors.ts';
import { packageFile } from '../core/package-file.ts';
import { type FileContent, jsonText, writeAllOrNothing } from '../files/durable.ts';
import { IGNORE_FILE, withIgnoreRules } from '../files/git.ts';
import { refuseToReplace } from '../files/outputs.ts';
import { packOwnCopy, VENDOR_FOLDER } from './own-copy.ts';

const PACKAGE_ROOT = fileURLToPath(packageFile(''));
const COPIED = ['templates/moles', 'recordings/moles-check'];
const NEVER_COMMITTED = ['node_modules', 'license.key'];
const RUN_FOLDERS = ['/data', '/runs'];
const WORKFLOW_FILE = '.github/workflows/reelbot.yml';

const workflow = (install: string): string => `name: Reelbot
on: [push, pull_request]
jobs:
  replay:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest]
    runs-on: \${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
        with:
          lfs: true
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: ${install}
      - run: npx --no bot replay --assert-accuracy 0.99 --all --junit reelbot.xml --html reelbot.html
      - uses: actions/upload-artifact@v7
        if: failure()
        with:
          name: reelbot-report-\${{ matrix.os }}
          path: reelbot.*ml
`;

/** The files of a new npm project, with the packed Reelbot that they name. */
function newProject(): [string, FileContent][] {
  const { file, bytes, dependency, lock } = packOwnCopy();
  const scripts = { test: 'bot replay --assert-accuracy 0.99 --all' };
  const manifest = { private: true, type: 'module', scripts, dependencies: { reelbot: dependency } };
  return [
    ['package.json', jsonText(manifest)],
    ['package-lock.json', jsonText(lock)],
    [file, bytes],
  ];
}

function exampleFiles(folder: string): [string, FileContent][] {
  return readdirSync(join(PACKAGE_ROOT, folder), { withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name !== 'pass.json')
    .map(({ name }) => [`${folder}/${name}`, readFileSync(join(PACKAGE_ROOT, folder, name))]);
}

/** Lays out a working bot in a folder, and returns what it wrote. A project's own files are only added to. */
export function scaffold(dir: string, force: boolean): string[] {
  if (statSync(dir, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new InputError(dir, 'it is a file, not a folder', 'Name a new folder, or that of a project.');
  if (!force) refuseToReplace(dir, [...COPIED, WORKFLOW_FILE]);

  const has = (path: string): boolean => existsSync(join(dir, path));
  const isNew = !has('package.json');
  const ignoring = (folder: string, rules: string[]): [string, FileContent][] => {
    const content = withIgnoreRules(join(dir, folder), rules);
    return content ? [[posix.join(folder, IGNORE_FILE), content]] : [];
  };
  const files: [string, FileContent][] = [
    [WORKFLOW_FILE, workflow(isNew || has('package-lock.json') ? 'npm ci' : 'npm install')],
    ...(isNew ? newProject().filter(([path]) => path !== 'package-lock.json' || !has(path)) : []),
    // A folder of such a name that is there already is the project's own. Sessions in it keep themselves out of git.
    ...ignoring('.', [...NEVER_COMMITTED, ...RUN_FOLDERS.filter((name) => !has(name))]),
    // Stock rules ignore *.tgz, and `npm ci` needs this one.
    ...(isNew ? ignoring(VENDOR_FOLDER, ['!reelbot-*.tgz']) : []),
  ];
  writeAllOrNothing([...COPIED.flatMap(exampleFiles), ...files].map(([path, content]) => [join(dir, path), content]));
  return [...COPIED, ...files.map(([path]) => path)];
}
