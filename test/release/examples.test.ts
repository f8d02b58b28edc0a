import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import * as api from '../../src/api/index.ts';
import { gameOn } from '../../src/api/script/game.ts';
import { ROOT, scratch } from '../support/cli.ts';

const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');
const examplesIn = (page: string) =>
  [...read(page).matchAll(/^```ts\n(import [\s\S]*?)^```/gm)].map(([, code]) => code);

it("the manual's examples compile", { timeout: 60_000 }, () => {
  const dir = scratch();
  const examples = ['README.md', 'docs/api.md', 'docs/scripts.md', 'docs/matching.md'].flatMap(examplesIn);
  for (const [at, code] of examples.entries()) writeFileSync(join(dir, `example${at}.ts`), code);
  symlinkSync(join(ROOT, 'node_modules'), join(dir, 'node_modules'), 'junction');
  const paths = { reelbot: [join(ROOT, 'dist/api/index.d.ts')] };
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    module: 'preserve',
    types: ['node'],
    paths,
  };
  writeFileSync(join(dir, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  const { stdout, status } = spawnSync(process.execPath, [join(ROOT, 'node_modules/typescript/bin/tsc'), '-p', dir], {
    encoding: 'utf8',
  });
  expect([stdout, status, examples.length > 12]).toEqual(['', 0, true]);
});

it('the reference uses every export, and every method of a game, in an example', () => {
  const code = examplesIn('docs/api.md')
    .join('\n')
    .replace(/^import .*$/gm, '');
  const methods = Object.keys(gameOn(null, { names: [], size: null, timeoutMs: 0 })).map((name) => `game.${name}`);
  expect([...Object.keys(api), ...methods].filter((name) => !new RegExp(`\\b${name}\\b`).test(code))).toEqual([]);
});

it("the manual shows the errands game's script, which has at most 25 lines", () => {
  const source = read('templates/errands/bot.ts');
  expect(examplesIn('docs/scripts.md')).toContain(source);
  expect(source.trimEnd().split('\n').length).toBeLessThanOrEqual(25);
});

it('no command in the manual ends in a comment, which cmd.exe would pass on as arguments', () => {
  const pages = ['README.md', ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)];
  const commented = pages.filter((page) => page.endsWith('.md') && /^(npx|npm|bot) .* #/m.test(read(page)));
  expect(commented).toEqual([]);
});
