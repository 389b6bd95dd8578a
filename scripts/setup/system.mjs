import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { findProgram, giveUp, isProgram, run, say } from './shell.mjs';

const REDIS = { 'redis-server': () => findProgram('redis-server') };

/**
 * What the tests need besides a browser: each Debian package, and how to tell that it is here.
 * @type {Record<string, () => unknown>}
 */
const PACKAGES = {
  'nginx-light': () => findProgram('nginx'),
  ...REDIS,
  openssl: () => findProgram('openssl'),
  'speech-dispatcher': () => findProgram('speech-dispatcher'),
  'speech-dispatcher-espeak-ng': () => outputOf('find', '/usr/lib', '-maxdepth', '3', '-name', 'sd_espeak-ng'),
  'fonts-noto-core': () => outputOf('fc-list', 'Noto Sans Arabic'),
  fontconfig: () => findProgram('fc-list'),
};

/** It opens a page in half the time that the whole browser takes. */
const SHELL = 'chromium-headless-shell';

/**
 * Installs the programs that the tests drive.
 * @param {string} node
 * @param {typeof PACKAGES} more
 * @returns {Promise<void>}
 */
export async function setUpSystem(node, more = {}) {
  await requirePackages({ ...PACKAGES, ...more });
  // Ubuntu's Chromium only points to a snap, so there Playwright's own build is used.
  if (!process.env.CUECARD_CHROMIUM && !findProgram(SHELL) && !onUbuntu()) await installWithApt([SHELL]);
  if (!(await findChromium())) await downloadChromium(node);
}

/**
 * Installs Redis, the one program that the unit tests need.
 * @returns {Promise<void>}
 */
export function setUpRedis() {
  return requirePackages(REDIS);
}

/**
 * @param {typeof PACKAGES} packages
 * @returns {Promise<void>}
 */
export async function requirePackages(packages) {
  const missing = () => Object.entries(packages).flatMap(([name, isHere]) => (isHere() ? [] : name));
  await installWithApt(missing());
  if (missing().length === 0) return;
  giveUp(
    'The tests need system packages that could not be installed. On Debian or Ubuntu, run:\n' +
      `  sudo apt-get install ${missing().join(' ')}\n` +
      'Elsewhere, install their equivalents. Then run this command again.',
  );
}

/**
 * The browser named by CUECARD_CHROMIUM, else one on PATH, else the one that Playwright downloaded.
 * @returns {Promise<string | undefined>}
 */
export async function findChromium() {
  const chosen = process.env.CUECARD_CHROMIUM;
  if (chosen) return isProgram(chosen) ? chosen : giveUp(`CUECARD_CHROMIUM is ${chosen}, which is not a program.`);
  const onPath = [SHELL, 'chromium', 'chromium-browser', 'google-chrome'].map(findProgram).find(Boolean);
  if (onPath) return onPath;
  const { chromium } = await import('@playwright/test');
  return [chromium.executablePath()].find(isProgram);
}

/**
 * @param {string[]} packages
 * @returns {Promise<void>}
 */
async function installWithApt(packages) {
  if (packages.length === 0 || !findProgram('apt-get')) return;
  const isRoot = process.getuid?.() === 0;
  if (!isRoot && spawnSync('sudo', ['-n', 'true']).status !== 0) return;
  say(`Installing ${packages.join(', ')} with apt-get.`);
  for (const args of [['update'], ['install', '-y', '--no-install-recommends', ...packages]]) {
    const command = ['DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', ...args];
    await (isRoot ? run('env', command) : run('sudo', ['-n', 'env', ...command]));
  }
}

/**
 * @param {string} node
 * @returns {Promise<void>}
 */
async function downloadChromium(node) {
  say("Downloading Playwright's Chromium.");
  if ((await run(node, ['node_modules/@playwright/test/cli.js', 'install', '--no-shell', 'chromium'])) === 0) return;
  giveUp('Could not download Chromium. Install it, and put it on PATH or set CUECARD_CHROMIUM to its path.');
}

/** @returns {boolean} */
function onUbuntu() {
  return existsSync('/etc/os-release') && /ubuntu/i.test(readFileSync('/etc/os-release', 'utf8'));
}

/**
 * @param {string} program
 * @param {...string} args
 * @returns {string | undefined}
 */
function outputOf(program, ...args) {
  return spawnSync(program, args, { encoding: 'utf8' }).stdout?.trim();
}
