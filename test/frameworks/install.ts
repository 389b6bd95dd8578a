import { execFile } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

/**
 * Installs a framework's packages from the lock file in its own folder, unless that lock is installed already.
 * `folder` is a name in test/frameworks, a path or a file URL. Returns its path.
 */
export async function installFramework(folder: string | URL): Promise<string> {
  const cwd = folder instanceof URL ? fileURLToPath(folder) : resolve(import.meta.dirname, folder);
  const lock = readFileSync(join(cwd, 'package-lock.json'), 'utf8');
  const installed = join(cwd, 'node_modules', '.installed-lock');
  if (existsSync(installed) && readFileSync(installed, 'utf8') === lock) return cwd;
  await promisify(execFile)('npm', ['ci', '--prefix', cwd, '--ignore-scripts', '--no-audit', '--no-fund'], { cwd });
  writeFileSync(installed, lock);
  return cwd;
}
