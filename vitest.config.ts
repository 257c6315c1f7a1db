import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // `npm run test:install` makes the installs that those tests need.
    include: process.env.LEGION_TEST_INSTALLS
      ? ['test/install/*.test.ts']
      : ['test/**/*.test.ts', '!test/install/**'],
    globalSetup: 'test/support/guard.ts',
    // Many tests start real processes, on machines that may be busy. None of them measures time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
