import { test as base } from '@playwright/test';
import { type Arena, type ArenaOptions, startArena } from '../../src/arena/index.ts';
import { startLive } from './live.ts';

interface Fixtures {
  serve(options?: ArenaOptions): Promise<Arena>;
  live: typeof startLive;
}

/** Short rounds, so that three are learned in about half a minute. */
export const QUICK_GAME: ArenaOptions = {
  roundSeconds: 11,
  dealingSeconds: 2,
  staggerSeconds: 2.1,
  noticeRate: 0,
  resetRate: 0,
};

/** Arenas and live runs that end with the test, also when it fails. */
export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright finds a fixture's needs in this pattern.
  serve: async ({}, use) => {
    const arenas: Arena[] = [];
    await use(async (options) => {
      arenas.push(await startArena(options));
      return arenas[arenas.length - 1];
    });
    await Promise.all(arenas.map((arena) => arena.close()));
  },
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  live: async ({}, use) => {
    const runs: Awaited<ReturnType<typeof startLive>>[] = [];
    await use(async (...given) => {
      runs.push(await startLive(...given));
      return runs[runs.length - 1];
    });
    for (const run of runs) await run.interrupt();
    if (base.info().status !== base.info().expectedStatus) for (const run of runs) console.error(run.output.stderr);
  },
});
