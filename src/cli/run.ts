import { errorCode } from '../core/errors.ts';
import { haltable } from '../core/halt.ts';
import { useKits } from '../host/kits.ts';
import { KITS } from '../kits/registry.ts';
import { reportFailure } from './failure.ts';
import { createProgram } from './program.ts';

const LINGER_MS = 2000;

// A reader such as `head` may close the pipe early, or the terminal be closed while a run still has files to close.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    if (errorCode(error) !== 'EPIPE' && !stream.isTTY) throw error;
  });
}

useKits(KITS);
try {
  await haltable(async () => (await createProgram()).parseAsync());
} catch (error) {
  process.exitCode = reportFailure(error);
}
// A timer or a socket that a user's code left open must not keep a supervisor waiting for a run that has ended.
setTimeout(async () => {
  for (const stream of [process.stdout, process.stderr]) await new Promise((written) => stream.write('', written));
  process.exit();
}, LINGER_MS).unref();
