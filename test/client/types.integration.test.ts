import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

test('programs type-check against the client, and wrong actions do not', () => {
  const flags = ['--ignoreConfig', '--noEmit', '--strict', '--module', 'nodenext', '--allowImportingTsExtensions'];
  const args = ['node_modules/typescript/bin/tsc', ...flags, 'test/client/typed-program.ts'];
  expect(spawnSync(process.execPath, args, { encoding: 'utf8' })).toMatchObject({ status: 0, stdout: '' });
});

test("a page type-checks against cuecard/widget, by the package's exports", () => {
  const flags = ['--ignoreConfig', '--noEmit', '--strict', '--module', 'nodenext'];
  const args = ['node_modules/typescript/bin/tsc', ...flags, 'test/client/typed-page.ts'];
  expect(spawnSync(process.execPath, args, { encoding: 'utf8' })).toMatchObject({ status: 0, stdout: '' });
});
