// `npm run bench`. The alternatives' packages are installed apart from the project's.

import { existsSync } from 'node:fs';
import { installPackages, setUpProject } from './setup/project.mjs';
import { giveUp, run } from './setup/shell.mjs';
import { setUpSystem } from './setup/system.mjs';

const node = await setUpProject();
// `stalls` runs only Cuecard.
if (process.argv[2] !== 'stalls' || process.argv.length > 4) {
  await installPackages(node, 'bench/alternatives');
  await setUpSystem(node, { 'libnginx-mod-nchan': () => existsSync('/usr/lib/nginx/modules/ngx_nchan_module.so') });
}
if ((await run(node, ['scripts/build.mjs'])) !== 0) giveUp('The widget did not build. See the error above.');
process.exitCode = await run(node, ['bench/run.ts', ...process.argv.slice(2)]);
