// `npm run accuracy:gate` is too slow for every run, but an edit to a bot must not leave it unable to start.

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BREAKING, HARMLESS } from '../../scripts/accuracy-gate/changes.ts';
import { ROOT } from '../support/cli.ts';

test('every change that measures the gate still fits the code that it changes', () => {
  const unfitting = [...BREAKING, ...HARMLESS].filter(({ bot, file, from }) => {
    if (file === 'profile.json') return false;
    const kit = join(ROOT, 'src/kits', bot, 'bot');
    return !readFileSync(join(existsSync(kit) ? kit : join(ROOT, 'templates', bot), file), 'utf8').includes(from);
  });
  expect(unfitting).toEqual([]);
});
