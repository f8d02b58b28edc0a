import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** These teach fonts, read text, decode video or simulate for ten seconds or more each, so `npm run test:long` has them. */
const LONG = [
  'test/authoring/{codegen,codegen-flow,countdown,no-labels,repair,teach}.test.ts',
  'test/fishing/pond.test.ts',
  'test/gate/{cache,play,taught-footage}.test.ts',
  'test/live/typing.test.ts',
  'test/monitor/stats.test.ts',
  'test/recording/compact.test.ts',
  'test/script/{boards,idle,interrupts,ordinary-bot,words}.test.ts',
  'test/server/{one-replay,script,unasked}.test.ts',
  'test/tables/simulate.test.ts',
  'test/testing/shards.test.ts',
  'test/tools/tools.test.ts',
  'test/vision/{digits-forms,digits-pairs,digits-teach,match,match-looks,number-reading,targets,words}.test.ts',
];

export default defineConfig({
  test: {
    projects: [
      {
        extends: true,
        test: { name: 'quick', include: ['test/**/*.test.ts'], exclude: LONG },
      },
      { extends: true, test: { name: 'long', include: LONG } },
    ],
    setupFiles: 'test/support/kits.ts',
    globalSetup: 'test/support/scratch-root.ts',
    maxWorkers: Math.max(2, availableParallelism() - 1),
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
