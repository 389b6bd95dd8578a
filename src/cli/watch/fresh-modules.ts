import { randomUUID } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { createRequire, registerHooks } from 'node:module';
import { basename, dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Loader, MODULE_NAMES } from '../../cards/registry.ts';
import { filesIn } from './files.ts';

const require = createRequire(import.meta.url);

/**
 * Runs the layouts' modules afresh, with what they import from `folder`. Node never forgets an ES module, so each gets
 * a URL that it has not had before.
 */
export async function importAfresh(folder: string): Promise<Loader['load']> {
  const root = resolve(folder);
  const files = filesIn(root);
  const realFiles = files.map((file) => realpathSync(file));
  for (const file of realFiles) delete require.cache[file];
  const urls = new Set(realFiles.map((file) => pathToFileURL(file).href));
  const query = `?version=${randomUUID()}`;
  const hooks = registerHooks({
    resolve(specifier, context, next) {
      const found = next(specifier, context);
      return urls.has(found.url) && context.parentURL?.endsWith(query) ? { ...found, url: found.url + query } : found;
    },
  });
  const modules = files.filter((file) => MODULE_NAMES.includes(basename(file)) && dirname(dirname(file)) === root);
  const outcomes = await Promise.allSettled(modules.map((file) => import(pathToFileURL(file).href + query)));
  hooks.deregister();
  return (file) => {
    const outcome = outcomes[modules.indexOf(file)];
    if (outcome?.status === 'fulfilled') return outcome.value;
    throw outcome?.reason ?? new Error('it was made while the folder was being read');
  };
}
