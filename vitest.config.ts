import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/guard.ts',
    // Many tests start real processes, on machines that may be busy. None of them measures time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
