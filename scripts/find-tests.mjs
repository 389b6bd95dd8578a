// Picks the tests for `npm test -- WORD`.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { giveUp, root } from './setup/shell.mjs';

export const VITEST = 'node_modules/vitest/vitest.mjs';
export const PLAYWRIGHT = 'node_modules/@playwright/test/cli.js';

/**
 * The arguments that make each runner run its share. They are empty for a runner that has none.
 * @typedef {{vitest: string[], playwright: string[]}} Selection
 */

/**
 * The test files with one of the words in their path.
 * @param {string[]} words
 * @returns {Selection | undefined}
 */
export function testsByPath(words) {
  const files = readdirSync(`${root}test`, { recursive: true, encoding: 'utf8' })
    .map((file) => `test/${file.replaceAll('\\', '/')}`)
    .filter((file) => !file.startsWith('test/slow/') && patternOf(words).test(file));
  const vitest = files.filter((file) => file.endsWith('.test.ts'));
  const playwright = files.filter((file) => file.endsWith('.spec.ts'));
  return vitest.length + playwright.length > 0 ? { vitest, playwright } : undefined;
}

/**
 * The tests with one of the words in their title. Many titles are computed, so each runner must load its files.
 * @param {string} node
 * @param {string[]} words
 * @returns {Selection | undefined}
 */
export function testsByTitle(node, words) {
  const { source } = patternOf(words);
  const [named, grep] = [`--testNamePattern=${source}`, `--grep=/${source}/`];
  /** @type {{file: string}[]} */
  const tests = listed(node, [VITEST, 'list', '--staticParse=false', named, '--json']);
  const { suites } = listed(node, [PLAYWRIGHT, 'test', '--list', '--pass-with-no-tests', '--reporter=json', grep]);
  const vitest = tests.length > 0 ? [named, ...new Set(tests.map(({ file }) => file))] : [];
  const playwright = suites.length > 0 ? [grep] : [];
  return vitest.length + playwright.length > 0 ? { vitest, playwright } : undefined;
}

/**
 * @param {string[]} words
 * @returns {RegExp}
 */
function patternOf(words) {
  return new RegExp(words.map((word) => word.replace(/^\.\//, '').replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|'));
}

/**
 * @param {string} node
 * @param {string[]} args
 */
function listed(node, args) {
  const { status, stdout, stderr } = spawnSync(node, args, { cwd: root, encoding: 'utf8', maxBuffer: Infinity });
  return status === 0 ? JSON.parse(stdout) : giveUp(`The tests could not be listed.\n${stdout}${stderr}`);
}
