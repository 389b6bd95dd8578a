import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/slow/**', 'test/frameworks/**'],
    // Most tests wait on sockets, and loading the app afresh for each file would take a third of the run.
    maxWorkers: '100%',
    isolate: false,
    testTimeout: 30_000,
    hookTimeout: 30_000,
    expect: { poll: { timeout: 15_000, interval: 10 } },
    // Layouts are loaded by Node itself, so tests must share its module instances.
    experimental: { viteModuleRunner: false, nodeLoader: false },
  },
});
