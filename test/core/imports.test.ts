import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT, scratch } from '../support/cli.ts';

it.each([
  ['gate/a.ts', "import { x } from '../live/b.ts';", 'gate may not import live'],
  ['arena/a.ts', "import {\n  x,\n} from '../vision/b.ts';", 'arena may not import vision'],
  ['kits/one/bot/a.ts', "const x = await import('../../../core/b.ts');", 'bot may not import core'],
  ['kits/one/a.ts', "export * from '../two/b.ts';", 'only the registry may import the two kit'],
  ['server/a.ts', "import type { A } from '../kits/one/a.ts';", 'only the registry may import the one kit'],
  ...['host', 'live', 'authoring', 'server', 'cli', 'kits/one'].map((folder) => [
    `${folder}/a.ts`,
    `import { KITS } from '${folder.replace(/\w+/g, '..')}/kits/registry.ts';`,
    "only an entry point may import the kits' registry",
  ]),
  ['server/a.ts', "import type { Kit } from '../kits/kit.ts';", 'server may not import kits'],
  ['cli/a.ts', "import './run.ts';", 'cli/run.ts is an entry point'],
  ['recording/a.ts', "import { x } from '../profile/b.ts';", 'recording may not import profile'],
  ['core/a.ts', "import fs from 'node:fs';", 'may not import the package node:fs'],
  ['vision/a.ts', 'const x = Math.random();', 'may not use Math.random'],
  ['kits/one/bot/a.ts', 'const x = Date.now();', 'may not use Date.now'],
])('the import check refuses %s with %j', (file, source, message) => {
  const root = scratch();
  mkdirSync(dirname(join(root, file)), { recursive: true });
  writeFileSync(join(root, file), source);
  const { status, stdout } = spawnSync(process.execPath, [join(ROOT, 'scripts/check-imports.mjs'), root], {
    encoding: 'utf8',
  });
  expect({ status, stdout }).toEqual({ status: 1, stdout: expect.stringContaining(message) });
});

it('the import check lets the UI take types from src, and nothing else', () => {
  const root = scratch();
  writeFileSync(join(root, 'a.tsx'), "import type {\n  A,\n} from '../src/a.ts';\nimport { b } from '../src/b.ts';");
  const { stdout } = spawnSync(process.execPath, [join(ROOT, 'scripts/check-imports.mjs'), scratch(), root]);
  expect(String(stdout)).toBe(`${root}/a.tsx: the UI may import only types from ../src/b.ts\n`);
});

it('the import check finds a circle that only types close, and a panel taken from a kit', () => {
  const [root, uiRoot] = [scratch(), scratch()];
  mkdirSync(join(root, 'core'));
  writeFileSync(join(root, 'core/a.ts'), "import { b } from './b.ts';");
  writeFileSync(join(root, 'core/b.ts'), "import type { A } from './a.ts';");
  writeFileSync(join(uiRoot, 'a.tsx'), "import { Card } from './kits/one/card.tsx';");
  const { status, stdout } = spawnSync(process.execPath, [join(ROOT, 'scripts/check-imports.mjs'), root, uiRoot]);
  expect([status, ...String(stdout).trim().split('\n')]).toEqual([
    1,
    `${root}: these import in a circle: core/a.ts > core/b.ts > core/a.ts`,
    `${uiRoot}/a.tsx: only the registry may import the one kit`,
  ]);
});
