import { createHash } from 'node:crypto';
import { dirname, join } from 'node:path';
import type { BotDefinition } from '../api/definition.ts';
import * as api from '../api/index.ts';
import { describeError, InputError } from '../core/errors.ts';
import { readText } from '../files/text.ts';
import { guardDefinition, ImpureBotError, TIMELESS_GLOBALS } from './guards/guard.ts';
import { UserModule } from './user-module.ts';

export const MODULE_NAME = /\.[cm]?[jt]s$/;
/** Packages that are nothing but a clock, chance or a timer. */
const IMPURE_PACKAGES = /^(node:)?(perf_hooks|timers(\/promises)?)$/;

export interface UserBot {
  definition: BotDefinition;
  /** Of the module and every file of the user's that it imports. */
  sourceHash: string;
}

function provide(name: string): unknown {
  if (IMPURE_PACKAGES.test(name)) throw new ImpureBotError(`imports ${name}`, "Take the time from each input's `ms`.");
  // The running Reelbot supplies its own API, so a bot needs nothing installed beside it.
  return name === 'reelbot' ? api : undefined;
}

/** Loads a user's bot from TypeScript or JavaScript, with no build step, and holds it to the rules that replay needs. */
export function loadUserModule(path: string): UserBot {
  const module = new UserModule(path);
  const explain = (error: unknown, during: string): InputError => {
    if (error instanceof InputError) return error;
    const where = module.placeOf(error);
    return error instanceof ImpureBotError
      ? new InputError(where, `${during} ${error.message}, so it could not be replayed`, error.nextStep)
      : new InputError(where, `${during} threw: ${describeError(error)}`, 'Correct the module.');
  };

  let exported: unknown;
  try {
    exported = module.run(provide, TIMELESS_GLOBALS);
  } catch (error) {
    throw explain(error, 'the module');
  }
  const definition = exported as BotDefinition | undefined;
  if (typeof definition?.create !== 'function' || typeof definition.regions !== 'function') {
    throw new InputError(
      path,
      'its default export is not a bot',
      'End the module with `export default defineBot({ ... })`.',
    );
  }
  const texts = module.sources.map((source) => readText(join(dirname(path), source)).replaceAll('\r\n', '\n'));
  return {
    definition: guardDefinition(definition, explain),
    sourceHash: createHash('sha256').update(texts.join('\0')).digest('hex'),
  };
}
