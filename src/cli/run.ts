import { errorCode } from '../core/errors.ts';
import { haltable } from '../core/halt.ts';
import { useKits } from '../host/kits.ts';
import { KITS } from '../kits/registry.ts';
import { reportFailure } from './failure.ts';
import { createProgram } from './program.ts';

// A reader such as `head` may close the pipe early, which is no failure of ours.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    if (errorCode(error) !== 'EPIPE') throw error;
  });
}

useKits(KITS);
try {
  await haltable(async () => (await createProgram()).parseAsync());
} catch (error) {
  process.exitCode = reportFailure(error);
}
