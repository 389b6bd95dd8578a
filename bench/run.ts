// Runs the named benchmarks, or all of them. A word after `stalls` picks its rows.
import { cpus, totalmem } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { ROUNDS } from './figures.ts';

const ALL = [
  'render',
  'mapping',
  'delivery',
  'press',
  'memory',
  'page',
  'scroll',
  'growth',
  'table',
  'chart',
  'list',
  'stalls',
];
const words = process.argv.slice(2);
const [word] = words.includes('stalls') ? words.splice(words.indexOf('stalls') + 1, 1) : [];
const chosen = words.length > 0 ? words : ALL;
if (chosen.some((name) => !ALL.includes(name))) {
  console.error(`Choose from: ${ALL.join(', ')}.`);
  process.exit(2);
}

process.env.NODE_ENV = 'production';
const options = {
  absWorkingDir: join(import.meta.dirname, 'alternatives'),
  outdir: 'dist',
  bundle: true,
  format: 'esm',
  jsx: 'automatic',
} as const;
const isComparing = chosen.some((name) => !['stalls', 'press', 'mapping', 'chart', 'list', 'scroll'].includes(name));
if (isComparing) {
  await build({ ...options, entryPoints: ['react-server.js', 'render-grid.jsx'], packages: 'external' });
  await build({ ...options, entryPoints: ['adaptive-cards-page.js', 'react-page.jsx'], minify: true });
}

console.log(`${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`);
if (chosen.some((name) => name !== 'stalls'))
  console.log(`Medians of ${ROUNDS} interleaved rounds (least to most). SQLite has synchronous=normal.`);
for (const name of chosen) await (await import(`./${name}.ts`)).default(word);
