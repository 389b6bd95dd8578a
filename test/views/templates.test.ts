import { globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Controls } from '../../src/cards/controls.ts';
import { drawCard } from '../../src/cards/draw.ts';
import { readCard } from '../../src/cards/read.ts';
import { loadLayouts } from '../../src/cards/registry.ts';
import { standaloneRenderer } from '../../src/render/render.ts';
import { compileTemplate, partials } from '../../src/views/templates.ts';
import { temporaryFolder } from '../support/process.ts';

const SOURCE = join(import.meta.dirname, '../../src');

function layoutFolder(source) {
  const folder = temporaryFolder();
  onTestFinished(() => folder.remove());
  mkdirSync(join(folder.path, 'note'));
  writeFileSync(join(folder.path, 'note/template.eta'), source);
  return folder.path;
}

const builtIn = (source) => compileTemplate(join(layoutFolder(source), 'note/template.eta'));
const custom = (source) => loadLayouts(layoutFolder(source)).byName.get('note').template;

test.each(globSync('**/*.eta', { cwd: SOURCE }))('no line of %s is over 120 characters', (file) => {
  const lines = readFileSync(join(SOURCE, file), 'utf8').split('\n');
  expect(lines.filter((line) => line.length > 120)).toEqual([]);
});

test.each([
  ['elements', '<ul>\n  <li>a</li>\n\n  <li>b</li>\n</ul>\n', '<ul><li>a</li><li>b</li></ul>'],
  ['attributes', '<input\n  type="text"\n  required\n>', '<input type="text" required>'],
  ['conditions', '<hr\n  <% if (true) { %>\n    a\n  <% } %>\n  <% if (false) { %> b<% } %>\n  c\n>', '<hr a c>'],
  ['wrapped words', '<p>\n  one\n  two\n</p>', '<p>one two</p>'],
  ['spaces within a line', '<b>a</b> <i>b</i>\n<% if (true) { %> c<% } %>', '<b>a</b> <i>b</i> c'],
  ['code', '<% // a note\n  const a = 1\n  const b = 2 %>\n<%= a + b %>', '3'],
  ['a printed value', '<p>\n  <%= "a\\n  b" %>\n</p>', '<p>a\n  b</p>'],
  ['pre', '<pre>a\n  b\n</pre>\n<hr>', '<pre>a\n  b\n</pre><hr>'],
  ['textarea', '<textarea\n  id="<%= 1 %>"\n  b\n><%= 2 %>\n  c</textarea>', '<textarea id="1" b>2\n  c</textarea>'],
  ['Windows line ends', '<p\r\n  id="a"\r\n>\r\n  b\r\n</p>\r\n', '<p id="a">b</p>'],
])('a built-in template is joined: %s', (_, source, html) => {
  expect(builtIn(source)({})).toBe(html);
});

test('a custom template keeps the line break between two elements', () => {
  expect(custom('<p>\n  <b>a</b>\n  <i>b</i>\n</p>\n')({})).toBe('<p>\n<b>a</b>\n<i>b</i>\n</p>');
});

test('two links in a custom template do not touch', () => {
  const link = '<%~ it.partials.link({ controls: it.controls, content: "a" }) %>\n';
  const data = { partials, controls: new Controls('/orders', false) };
  expect(custom(link + link)(data)).toMatch(/<\/a>\s<a /);
});

const { layouts, limits } = standaloneRenderer();
const copies = loadLayouts(join(SOURCE, 'layouts'));

// Only the built-in stack is handed cards to hold.
const copyable = [...layouts.byName.values()].filter(({ parts }) => !parts);

test.each(copyable)('a custom copy of $name differs only in whitespace', ({ examples }) => {
  const tidy = (html) => html.replace(/\s+/g, ' ').replace(/ ?([<>]) ?/g, '$1');
  for (const { response } of examples) {
    for (const controls of [undefined, new Controls('/orders', false), new Controls('/card', true)]) {
      const draw = (from) => drawCard(readCard(response, from, { limits }).card, { id: 'card', controls, now: 0 });
      expect(tidy(draw(copies))).toBe(tidy(draw(layouts)));
    }
  }
});
