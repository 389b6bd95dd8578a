// Builds the widget into public/.
import { globSync } from 'node:fs';
import { copyFile, readFile, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, transform } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const { resolve } = createRequire(import.meta.url);

/**
 * Wraps the unmodified htmx in a function whose parameters shadow the globals through which it would touch the host
 * page. src/widget/on-demand/htmx.ts calls it once for each widget.
 * @type {import('esbuild').Plugin}
 */
const privateHtmx = {
  name: 'private-htmx',
  setup(bundler) {
    bundler.onResolve({ filter: /^private-htmx$/ }, ({ path }) => ({ path, namespace: 'htmx' }));
    bundler.onLoad({ filter: /./, namespace: 'htmx' }, async () => {
      const source = await readFile(resolve('htmx.org/dist/htmx.js'), 'utf8');
      return { contents: `export default (document, CustomEvent, console) => {${source}; return htmx}` };
    });
  },
};

/** @type {import('esbuild').Plugin} */
const cssAsText = {
  name: 'css-as-text',
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(await readFile(path, 'utf8'), { loader: 'css', minify: true });
      return { contents: code.trim(), loader: 'text' };
    });
  },
};

// Each becomes /static/widget-NAME.js. Pages that were open before an upgrade fetch these URLs, so keep the files' names.
const onDemand = globSync(['src/widget/on-demand/*.ts', 'src/layouts/*/*.browser.ts'], { cwd: root });

/**
 * During an upgrade, a page can get its scripts from two versions, and it runs only those of its own revision. Raise
 * this when a release changes what the scripts pass to each other.
 */
const SCRIPT_REVISION = '1';

/** @type {import('esbuild').BuildOptions} */
const options = {
  absWorkingDir: root,
  outdir: 'public',
  bundle: true,
  format: 'esm',
  target: 'es2022',
  minify: true,
  charset: 'utf8',
  plugins: [privateHtmx, cssAsText],
  define: { SCRIPT_REVISION },
  logLevel: 'warning',
};

await build({ ...options, entryPoints: [{ in: 'src/widget/index.ts', out: 'widget' }] });
await build({
  ...options,
  entryPoints: onDemand.map((file) => ({ in: file, out: `widget-${basename(file).split('.')[0]}` })),
  footer: { js: `export const revision=${SCRIPT_REVISION};` },
});

// The demo's own pages use htmx as any site would.
await copyFile(resolve('htmx.org/dist/htmx.min.js'), `${root}public/htmx.min.js`);

const types = await readFile(`${root}src/widget/api.ts`, 'utf8');
await writeFile(`${root}public/widget.d.ts`, `${types}\ndeclare const Agent: AgentApi;\nexport default Agent;\n`);
