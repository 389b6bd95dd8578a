import { execFileSync } from 'node:child_process';
import { chromium } from '@playwright/test';
import { expect, onTestFinished, test } from 'vitest';
import { findChromium } from '../../scripts/setup/system.mjs';
import { ROOT } from '../support/manual.ts';
import { temporaryFolder } from '../support/process.ts';
import { followTutorial, Reader } from '../support/reader.ts';

test('the tutorial can be finished in a fresh clone, and leaves it clean', async () => {
  const clone = temporaryFolder();
  onTestFinished(clone.remove);
  execFileSync('git', ['clone', '--quiet', ROOT, clone.path]);
  const browser = await chromium.launch({ executablePath: await findChromium() });
  onTestFinished(() => browser.close());
  const reader = new Reader(clone.path);
  onTestFinished(() => reader.close());

  await followTutorial(reader, await browser.newPage({ locale: 'en-US' }));
  expect(execFileSync('git', ['status', '--porcelain'], { cwd: clone.path, encoding: 'utf8' })).toBe('');
});
