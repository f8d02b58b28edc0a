import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/scratch-root.ts',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
