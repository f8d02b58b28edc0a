import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import * as api from '../../src/api/index.ts';
import { gameOn } from '../../src/api/script/game.ts';
import { ROOT } from '../support/cli.ts';
import { typeErrorsIn } from '../support/examples.ts';

const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');
const examplesIn = (page: string) =>
  [...read(page).matchAll(/^```ts\n(import [\s\S]*?)^```/gm)].map(([, code]) => code);

it("the manual's examples compile", { timeout: 60_000 }, () => {
  const examples = ['README.md', 'docs/api.md', 'docs/scripts.md', 'docs/tasks.md', 'docs/matching.md'].flatMap(
    examplesIn,
  );
  expect([typeErrorsIn(examples), examples.length > 12]).toEqual(['', true]);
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

it("the manual shows the idle game's script", () => {
  expect(examplesIn('docs/tasks.md')).toContain(read('templates/idle/bot.ts'));
});

it('no command in the manual ends in a comment, which cmd.exe would pass on as arguments', () => {
  const pages = ['README.md', ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)];
  const commented = pages.filter((page) => page.endsWith('.md') && /^(npx|npm|bot) .* #/m.test(read(page)));
  expect(commented).toEqual([]);
});
