// `npm test`, `npm test -- WORD`, `npm run test:quick` (--quick) and `npm run test:slow` (--slow).
import { PLAYWRIGHT, testsByPath, testsByTitle, VITEST } from './find-tests.mjs';
import { setUpProject } from './setup/project.mjs';
import { giveUp, root, run, say } from './setup/shell.mjs';
import { setUpRedis, setUpSystem } from './setup/system.mjs';

/**
 * Checks that run side by side: the name of each, and its arguments to Node.
 * @typedef {Record<string, string[]>} Stage
 */

const TSC = 'node_modules/typescript/bin/tsc';
const LINT_AND_TYPES = {
  lint: ['node_modules/@biomejs/biome/bin/biome', 'check', '.'],
  'server types': [TSC],
  'widget types': [TSC, '-p', 'src/widget'],
  'script types': [TSC, '-p', 'scripts'],
};

const [first, ...rest] = process.argv.slice(2);
const node = await setUpProject();
await (first === '--quick' ? setUpRedis() : setUpSystem(node));

// The tests start Node a hundred times or so.
process.env.NODE_COMPILE_CACHE ??= `${root}node_modules/.cache/compiled`;

say('Building the widget.');
if ((await run(node, ['scripts/build.mjs'])) !== 0) giveUp('The widget did not build. See the error above.');

/** @type {string[]} */
const failed = [];
for (const stage of chooseStages()) {
  say(`Running: ${Object.keys(stage).join(', ')}.`);
  await Promise.all(
    Object.entries(stage).map(async ([name, args]) => {
      if ((await run(node, args)) !== 0) failed.push(name);
    }),
  );
}
if (failed.length > 0) giveUp(`Failed: ${failed.join(', ')}.`);
say('All checks passed.');

/** @returns {Stage[]} */
function chooseStages() {
  if (first === undefined) return [LINT_AND_TYPES, vitestStage([]), browserStage([])];
  if (first === '--slow') return [{ 'slow tests': [VITEST, 'run', '--config', 'test/slow/vitest.config.ts', ...rest] }];
  if (first === '--quick')
    return [{ ...LINT_AND_TYPES, 'unit tests': [VITEST, 'run', '--exclude=**/*.integration.test.ts', ...rest] }];
  return stagesMatching([first, ...rest]);
}

/**
 * @param {string[]} words
 * @returns {Stage[]}
 */
function stagesMatching(words) {
  const option = words.find((word) => word.startsWith('-'));
  if (option) giveUp(`npm test takes words, not options. To use ${option}, run npx vitest or npx playwright test.`);
  const { vitest, playwright } =
    testsByPath(words) ??
    testsByTitle(node, words) ??
    giveUp(`No test has "${words.join('" or "')}" in its path or title. Slow tests run with npm run test:slow.`);
  return [
    ...(vitest.length > 0 ? [vitestStage(vitest)] : []),
    ...(playwright.length > 0 ? [browserStage(playwright)] : []),
  ];
}

/**
 * @param {string[]} filters
 * @returns {Stage}
 */
function vitestStage(filters) {
  return { 'unit and integration tests': [VITEST, 'run', ...filters] };
}

/**
 * @param {string[]} filters
 * @returns {Stage}
 */
function browserStage(filters) {
  return { 'browser tests': [PLAYWRIGHT, 'test', ...filters] };
}
