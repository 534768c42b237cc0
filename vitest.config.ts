import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** These replace a module or a part of one, which other files must not meet. */
const MOCKING = ['test/agents/asking.test.ts', 'test/files/{destination,program,rename}.test.ts'];

export default defineConfig({
  test: {
    globalSetup: ['test/support/whole-run.ts'],
    setupFiles: ['test/support/environment.ts'],
    // One more than the cores, since many tests wait for a process.
    maxWorkers: availableParallelism() + 1,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    unstubEnvs: true,
    // Optimising the grammars would cost more than it saves, and its memory slows every start of a process.
    execArgv: ['--liftoff-only'],
    projects: [
      // Loading the source anew for each file would take a quarter of the time.
      { extends: true, test: { name: 'shared', include: ['test/**/*.test.ts'], exclude: MOCKING, isolate: false } },
      { extends: true, test: { name: 'isolated', include: MOCKING } },
    ],
  },
});
