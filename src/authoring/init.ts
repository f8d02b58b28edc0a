import { cpSync, existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '../core/errors.ts';
import { packageFile } from '../core/package-file.ts';
import { refuseToReplace } from '../files/outputs.ts';
import { packOwnCopy } from './own-copy.ts';

const PACKAGE_ROOT = fileURLToPath(packageFile(''));
const COPIED = ['templates/moles', 'recordings/moles-check'];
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

/** The texts of a new npm project, and the packed file that they name. */
function newProject(dir: string): { packed: string; texts: Record<string, string> } {
  const { file, dependency, lock } = packOwnCopy(dir);
  const scripts = { test: 'bot replay --assert-accuracy 0.99 --all' };
  const manifest = { private: true, type: 'module', scripts, dependencies: { reelbot: dependency } };
  const json = (content: object): string => `${JSON.stringify(content, null, 2)}\n`;
  return { packed: file, texts: { 'package.json': json(manifest), 'package-lock.json': json(lock) } };
}

/** Lays out a working bot in a folder, and returns what it wrote. A project's own files are left as they are. */
export function scaffold(dir: string, force: boolean): string[] {
  if (statSync(dir, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new InputError(dir, 'it is a file, not a folder', 'Name a new folder, or that of a project.');
  if (!force) refuseToReplace(dir, [...COPIED, WORKFLOW_FILE]);

  for (const path of COPIED) {
    cpSync(join(PACKAGE_ROOT, path), join(dir, path), {
      recursive: true,
      filter: (file) => !file.endsWith('pass.json'),
    });
  }
  const project = existsSync(join(dir, 'package.json')) ? null : newProject(dir);
  const install = project || existsSync(join(dir, 'package-lock.json')) ? 'npm ci' : 'npm install';
  const onlyIfMissing = {
    ...project?.texts,
    '.gitignore': 'node_modules\n/data\n/runs\n',
  };
  const texts = [
    [WORKFLOW_FILE, workflow(install)],
    ...Object.entries(onlyIfMissing).filter(([path]) => !existsSync(join(dir, path))),
  ];
  for (const [path, text] of texts) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text);
  }
  return [...COPIED, ...texts.map(([path]) => path), ...(project ? [project.packed] : [])];
}
