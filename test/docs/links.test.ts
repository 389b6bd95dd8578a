import { existsSync, globSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { anchors, links, ROOT } from '../support/manual.ts';

const pages = globSync(['README.md', 'docs/**/*.md', 'examples/*/*.md'], { cwd: ROOT });

function relativeLinks(page) {
  return links(page)
    .filter((link) => !URL.canParse(link))
    .map((link) => {
      const [path, anchor] = decodeURI(link).split('#');
      return { page, link, anchor, file: path ? join(dirname(page), path) : page };
    });
}

test('every relative link in the docs leads to a file, and to a heading that it has', () => {
  const all = pages.flatMap(relativeLinks);
  const headings = new Map(pages.map((page) => [page, anchors(page)]));
  const broken = all.filter(
    ({ file, anchor }) => !existsSync(join(ROOT, file)) || (anchor && !headings.get(file)?.includes(anchor)),
  );
  expect(all.length).toBeGreaterThan(100);
  expect(broken.map(({ page, link }) => `${page}: ${link}`)).toEqual([]);
});

test('every page of the docs can be reached from the README', () => {
  const reached = new Set(['README.md']);
  for (const page of reached) {
    for (const { file } of relativeLinks(page)) if (pages.includes(file)) reached.add(file);
  }
  expect(pages.filter((page) => page.startsWith('docs') && !reached.has(page))).toEqual([]);
});
