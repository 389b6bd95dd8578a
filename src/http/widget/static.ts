import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { Layouts } from '../../cards/registry.ts';
import { cardStyles } from '../../cards/styles.ts';
import { packageRoot } from '../../config/package.ts';
import { Problem } from '../../lib/problem.ts';
import { defineRoute, param, type Route } from '../core/route.ts';
import { StaticFile } from './static-file.ts';

export function staticRoute(layouts: Layouts): Route {
  // Listed once, so no request ever names a path on disk.
  const contents = publicFiles();
  const files = new Map([...contents].map(([name, bytes]) => [name, new StaticFile(name, bytes)]));
  let styled: Layouts['byName'] | undefined;
  return defineRoute({
    method: 'get',
    path: '/static/:file{.+}',
    summary: 'widget.js, cards.css and the other static files',
    access: 'public',
    cors: true,
    routine: true,
    responses: { 200: { description: 'The file', type: '*/*' } },
    handle({ c }) {
      // `serve --watch` replaces the layouts.
      if (styled !== layouts.byName)
        files.set('cards.css', new StaticFile('cards.css', Buffer.from(cardStyles(layouts))));
      styled = layouts.byName;
      const file = files.get(param(c, 'file'));
      if (!file) throw new Problem(404, 'There is no such file. If it is widget.js, run "npm run build".');
      return file.respond(c);
    },
  });
}

function publicFiles(): Map<string, Buffer<ArrayBuffer>> {
  const root = join(packageRoot, 'public');
  const paths = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return new Map(paths.map((path) => [relative(root, path).replaceAll(sep, '/'), readFileSync(path)]));
}
