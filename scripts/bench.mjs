// `npm run bench`. The alternatives' packages are installed apart from the project's.

import { existsSync } from 'node:fs';
import { installPackages, setUpProject } from './setup/project.mjs';
import { giveUp, run } from './setup/shell.mjs';
import { setUpSystem } from './setup/system.mjs';

const node = await setUpProject();
const [part, ...rest] = process.argv.slice(2);
const runsOnlyCuecard = part === 'stalls' ? rest.length <= 1 : part === 'press' && rest.length === 0;
if (!runsOnlyCuecard) {
  await installPackages(node, 'bench/alternatives');
  await setUpSystem(node, { 'libnginx-mod-nchan': () => existsSync('/usr/lib/nginx/modules/ngx_nchan_module.so') });
}
if ((await run(node, ['scripts/build.mjs'])) !== 0) giveUp('The widget did not build. See the error above.');
process.exitCode = await run(node, ['bench/run.ts', ...process.argv.slice(2)]);
