import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/core/errors.ts';
import { Worker, WorkerEndedError } from '../../src/files/worker.ts';
import { asHttpError } from '../../src/server/http.ts';
import { ROOT, scratch } from '../support/cli.ts';

const built = (path: string) => pathToFileURL(join(ROOT, 'dist', path));
const file = join(scratch(), 'worker.mjs');
writeFileSync(
  file,
  `import { readFileSync } from 'node:fs';
  import { InputError } from '${built('core/errors.js')}';
  import { serve } from '${built('files/worker.js')}';
  let release;
  serve({
    wait: (_, onProgress) => new Promise((resolve) => { release = resolve; [0.5, 0.501, 2].forEach(onProgress); }),
    release: (value) => release(value),
    refuse() { throw new InputError('--url', 'it is needed', { kind: 'giveAddress' }); },
    read: (path) => readFileSync(path),
    uncopyable: () => () => {},
    crash: () => process.exit(3),
  });`,
);

describe.each(['process', 'thread'] as const)('a worker %s', (kind) => {
  it('answers while another task waits, tells of progress, and keeps what its errors carry', async () => {
    const worker = Worker[kind](pathToFileURL(file));
    const shares: number[] = [];
    worker.onProgress = (share) => shares.push(share);
    try {
      const [answer] = await Promise.all([worker.run('wait', null), worker.run('release', new Uint8Array([7]))]);
      expect([[...answer], shares]).toEqual([[7], [0.5, 1]]);
      const refusal = await worker.run('refuse', null).catch((error) => error);
      expect(refusal).toBeInstanceOf(InputError);
      expect([refusal.message, asHttpError(refusal).message]).toEqual([
        '--url: it is needed\nAdd --url, or set page.url in the profile.',
        'Address of the game: it is needed\nFill in "Address of the game", or set page.url in the profile.',
      ]);
      await expect(worker.run('read', `${file}.gone`)).rejects.toMatchObject({ code: 'ENOENT', path: `${file}.gone` });
      await expect(worker.run('uncopyable', null)).rejects.toThrow(/could not be cloned/);
      await expect(worker.run('crash', null)).rejects.toThrow(/exited with code 3/);
      expect(worker.alive).toBe(false);
    } finally {
      await worker.end();
    }
  });

  it('fails a task that it was given just before it was ended, and any after', async () => {
    const worker = Worker[kind](pathToFileURL(file));
    const waiting = worker.run('wait', null).catch((error) => error);
    await worker.end();
    expect(await waiting).toBeInstanceOf(WorkerEndedError);
    await expect(worker.run('wait', null)).rejects.toThrow(WorkerEndedError);
  });
});
