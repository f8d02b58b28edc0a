import { createRequire } from 'node:module';
import { errorCode, InputError } from '../core/errors.ts';

type Playwright = Pick<typeof import('@playwright/test'), 'test' | 'expect'>;

function refuse(): never {
  throw new InputError(
    '@playwright/test',
    'it is not installed, and `test` and `expect` need it',
    'Run `npm install -D @playwright/test`.',
  );
}

/** It is optional, since `driveBot` works under any test runner. Without it, these fail only when they are used. */
function load(): Playwright {
  try {
    return createRequire(import.meta.url)('@playwright/test');
  } catch (error) {
    if (errorCode(error) !== 'MODULE_NOT_FOUND') throw error;
    const absent: never = new Proxy(refuse, { get: (_, key) => (key === 'extend' ? () => absent : refuse) }) as never;
    return { test: absent, expect: absent };
  }
}

export const playwright: Playwright = load();
