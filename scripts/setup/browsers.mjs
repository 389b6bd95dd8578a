import { join } from 'node:path';
import { findProgram, isProgram, root, run, say } from './shell.mjs';
import { requirePackages } from './system.mjs';

/**
 * Installs WebKit's driver, which brings its browser, and the virtual display that it needs.
 * @returns {Promise<void>}
 */
export function setUpWebKit() {
  return requirePackages({
    'webkit2gtk-driver': () => findProgram('WebKitWebDriver'),
    xvfb: () => findProgram('Xvfb'),
  });
}

/**
 * Installs Firefox and its driver.
 * @returns {Promise<{firefox: string | undefined, geckodriver: string}>} their paths
 */
export async function setUpFirefox() {
  const findFirefox = () => findProgram('firefox-esr') ?? findProgram('firefox');
  await requirePackages({ 'firefox-esr': findFirefox });
  return { firefox: findFirefox(), geckodriver: findProgram('geckodriver') ?? (await installGeckodriver()) };
}

/**
 * Debian has no package for it.
 * @returns {Promise<string>}
 */
async function installGeckodriver() {
  const folder = join(root, '.tools/geckodriver');
  const program = join(folder, 'bin/geckodriver');
  const conda = ['micromamba', 'mamba', 'conda'].map(findProgram).find(Boolean);
  if (conda && !isProgram(program)) {
    say(`Installing geckodriver into .tools/ with ${conda}.`);
    await run(conda, ['create', '-y', '-q', '-p', folder, '--override-channels', '-c', 'conda-forge', 'geckodriver']);
  }
  if (isProgram(program)) return program;
  throw new Error('Could not install geckodriver. Put it on PATH, or micromamba, which gets it from conda-forge.');
}
