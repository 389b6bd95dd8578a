import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { loadLayouts } from '../../src/cards/registry.ts';
import { render } from '../../src/index.ts';
import { codeBlocks, links, ROOT } from '../support/manual.ts';

const pages = readdirSync(join(ROOT, 'docs/cards'));
const exampleOf = (page) => JSON.parse(codeBlocks(`docs/cards/${page}`)[0].code);

test('every layout has a page, and the index lists it', () => {
  const index = links('docs/format.md');
  const shown = pages.filter((page) => index.includes(`cards/${page}`)).map((page) => exampleOf(page).client_side_data);
  const layouts = [...loadLayouts().byName.keys()];
  expect(layouts).toContain('productList');
  expect(layouts.filter((name) => !shown.some((card) => card.toolType === name))).toEqual([]);
});

test.each(pages)('%s has a picture, and an example that draws with no warning', (page) => {
  expect(links(`docs/cards/${page}`)).toContain(`../images/cards/${basename(page, '.md')}.png`);
  expect(render(exampleOf(page), { controls: '/' })).toEqual({
    html: expect.stringContaining('cc-card'),
    warnings: [],
  });
});
