import { expect, onTestFinished, test, vi } from 'vitest';
import { drawCard, prepareCard } from '../../../src/cards/draw.ts';
import { Table } from '../../../src/layouts/data-table/table.ts';
import { draw, siteControls, toolResponse } from '../../support/cards.ts';

const table = (uiData, options = {}) => draw(toolResponse('dataTable', uiData), { controls: siteControls, ...options });
const grid = (rows, columns) => Array.from({ length: rows }, (_, row) => [`r${row}`, ...Array(columns - 1).fill(1)]);
const rowsIn = (html) => html.match(/(?<=<bdi>)r\d+/g);

test('a wide table gets shorter pages, which between them hold every row', () => {
  const rows = grid(10, 1000);
  const pages = [1, 2, 3].map((page) => table({ rows, pagination: 100 }, { view: { page } }));
  expect(pages.map(({ html }) => rowsIn(html).length)).toEqual([4, 4, 2]);
  expect(pages.flatMap(({ html }) => rowsIn(html))).toEqual(rows.map(([name]) => name));
  expect(pages[1].html).toContain('5–8 of 10');
  expect(pages[1].warnings).toEqual([]);
});

test.each([
  ['text', { rows: [['😀'.repeat(100_000), 'beside']] }, 'rows[0]'],
  ['a nested list', { rows: [[Array(100_000).fill([1]), 'beside']] }, 'rows[0]'],
  ['a header', { headers: ['x'.repeat(200_000)], rows: [['beside']] }, 'headers'],
])('%s that outweighs a page is shortened, with a word and a warning', (_, uiData, path) => {
  const { html, warnings } = table(uiData);
  expect(html).toMatch(/….*beside.*Long cells are shortened/s);
  expect(html.length).toBeLessThan(110_000);
  expect(html.isWellFormed()).toBe(true);
  expect(warnings.map((warning) => warning.path)).toEqual([`client_side_data.uiData.${path}`]);
});

test('shortening never parts an amount from its scale', () => {
  const { html } = table({ rows: [[Array(3000).fill({ amount: 1999, currency: 'USD', decimals: 2 })]] });
  expect(html).toContain('$19.99\n…');
});

test('without controls, a table past the limit says where it ends', () => {
  const { html, warnings } = table({ rows: grid(130, 1000) }, { controls: undefined });
  expect(html).toContain('1–124 of 130');
  expect(warnings).toMatchObject([{ path: 'client_side_data.uiData.rows[124]' }]);
});

test('a page reads few rows, and a prepared search and sort leave no more than that to the drawing', async () => {
  const rowAt = vi.spyOn(Table.prototype, 'rowAt');
  onTestFinished(() => rowAt.mockRestore());
  const { card } = table({ rows: grid(2000, 2) });
  expect(rowAt).toHaveBeenCalledTimes(100);

  const viewer = { id: 'card', controls: siteControls, view: { q: 'r199', sort: '-1' } };
  await prepareCard(card, viewer);
  rowAt.mockClear();
  expect(rowsIn(drawCard(card, viewer)).slice(0, 2)).toEqual(['r1999', 'r1998']);
  expect(rowAt).toHaveBeenCalledTimes(110);
});
