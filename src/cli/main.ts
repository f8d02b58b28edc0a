#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { describeError, errorCode, InputError, RefusedError } from '../core/errors.ts';
import { COMMANDS } from './commands/index.ts';

const FILE_SYSTEM_CODES = ['EACCES', 'EDQUOT', 'EEXIST', 'EISDIR', 'ENOENT', 'ENOSPC', 'ENOTDIR', 'EPERM', 'EROFS'];

function exitCodeFor(error: unknown): number {
  // Commander has already printed its own message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (error instanceof InputError || error instanceof RefusedError) {
    console.error(error.message);
    return error instanceof InputError ? 2 : 1;
  }
  if (FILE_SYSTEM_CODES.includes(errorCode(error) ?? '')) {
    console.error(`${describeError(error)}\nCheck the path, its permissions and the free space on that disk.`);
    return 2;
  }
  throw error;
}

const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
const program = new Command('bot')
  .description('Record a game, replay it through your bot in CI, then run the same bot live.')
  .version(version)
  .showHelpAfterError('Add --help to see the options and an example.')
  .exitOverride();
for (const addCommand of COMMANDS) addCommand(program);

// A reader such as `head` may close the pipe early, which is no failure of ours.
process.stdout.on('error', (error) => {
  if (errorCode(error) !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = exitCodeFor(error);
}
