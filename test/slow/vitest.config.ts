import { defineConfig } from 'vitest/config';
import quick from '../../vitest.config.ts';

const TEN_MINUTES = 10 * 60 * 1000;

export default defineConfig({
  test: {
    ...quick.test,
    include: ['test/{slow,frameworks}/**/*.test.ts'],
    exclude: ['**/node_modules/**'],
    fileParallelism: false,
    testTimeout: TEN_MINUTES,
    hookTimeout: TEN_MINUTES,
  },
});
