import { dirname, join, parse, resolve } from 'node:path';
import type { BotDefinition } from '../api/definition.ts';
import * as api from '../api/index.ts';
import { describeError, InputError } from '../core/errors.ts';
import { sha256 } from '../files/hash.ts';
import { readText } from '../files/text.ts';
import { completeDefinition } from './complete.ts';
import { type BotSource, Caller } from './guards/caller.ts';
import { BotRuleError } from './guards/rule-error.ts';
import { TIMELESS_GLOBALS, timelessPackage } from './guards/timeless.ts';
import { LoadedFiles } from './loaded-files.ts';
import type { ModuleHashes } from './profile.ts';
import { COMPILED_NAME, UserModule } from './user-module.ts';

export const MODULE_NAME = /\.[cm]?[jt]s$/;

export interface UserBot {
  definition: BotDefinition;
  source: BotSource;
  module: ModuleHashes;
}

const hashOf = (parts: string[]): string => sha256(parts.join('\0'));

function sourceOf(module: UserModule): BotSource {
  return {
    isOwnStack: (stack) => stack.includes(COMPILED_NAME),
    placeOf: (error) => module.placeOf(error),
    blame(error, during) {
      if (error instanceof InputError) return error;
      const where = module.placeOf(error);
      return error instanceof BotRuleError
        ? new InputError(where, `${during} ${error.message}`, error.nextStep)
        : new InputError(where, `${during} threw: ${describeError(error)}`, 'Correct the module.');
    },
  };
}

/** Loads a user's bot from TypeScript or JavaScript, with no build step. */
export function loadUserBot(path: string): UserBot {
  const module = new UserModule(path);
  const source = sourceOf(module);
  // The running Reelbot supplies its own API, so a bot needs nothing installed beside it.
  const files = new LoadedFiles(dirname(path), (name) => (name === 'reelbot' ? api : timelessPackage(name)));
  const provide = files.requireFrom(resolve(path));
  const caller = new Caller(source);
  const exported = caller.call('the module', () => module.run(provide, TIMELESS_GLOBALS)) as BotDefinition | null;
  if (typeof exported?.create !== 'function') {
    throw new InputError(
      path,
      'its default export is not a bot',
      'End the module with `export default defineBot({ ... })`.',
    );
  }
  const texts = module.sources.map((name) => readText(join(dirname(path), name)).replaceAll('\r\n', '\n'));
  return {
    definition: caller.call('`defineBot`', () => completeDefinition(exported, parse(path).name)),
    source,
    module: {
      textHash: hashOf(texts),
      readsEnvironment: texts.some((text) => /\bprocess\b/.test(text)),
      files: () => [...module.sources.map((name) => join(dirname(path), name)), ...files.paths],
      linesRun: (counts) => module.linesRun(counts),
      meaningHash: () => hashOf([...module.plainCode(), ...files.seal()]),
    },
  };
}
