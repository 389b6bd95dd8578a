import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/setup/system.mjs';

export default defineConfig({
  testDir: 'test/browser',
  testMatch: '*.spec.ts',
  fullyParallel: true,
  workers: 2,
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: {
    locale: 'en-US',
    timezoneId: 'UTC',
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: await findChromium(),
      // With no UTF-8 locale, as in a bare container, Chromium drops a download's name if it has an accent.
      env: { ...process.env, LC_ALL: 'C.UTF-8' },
      args: ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
    },
  },
});
