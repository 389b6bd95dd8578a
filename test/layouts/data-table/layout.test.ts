import { expect, test } from 'vitest';
import { draw, toolResponse } from '../../support/cards.ts';

const table = (uiData) => draw(toolResponse('dataTable', uiData));

/** The text of each row, the header first, with a blank for each column that a gap spans. */
function grid(uiData) {
  return [...table(uiData).html.matchAll(/<tr>(.*?)<\/tr>/gs)].map(([, row]) =>
    [...row.matchAll(/<t[hd](?: colspan="(\d+)")?[^>]*>(.*?)<\/t[hd]>/gs)].flatMap(([, span = 1, cell]) =>
      Array(Number(span)).fill(cell.replace(/<[^>]*>/g, '')),
    ),
  );
}

test('cells are shown as sent, and nested ones as their values', () => {
  const row = ['00501', '2.0', 1776, 0, false, null, '<b>', { a: 'x', b: null, c: [1, 2] }, [{ a: 1 }, { a: 2 }]];
  expect(grid({ rows: [row] })).toEqual([['00501', '2.0', '1776', '0', 'false', '', '&lt;b&gt;', 'x, 1, 2', '1\n2']]);
});

test.each([
  ['no headers', undefined, ['name', 'unit_price'], ['Arc', '5']],
  ['headers in another case and order', ['Unit Price', 'NAME'], ['Unit Price', 'NAME'], ['5', 'Arc']],
  ['headers that choose columns', [{ key: 'unit_price', label: 'Cost' }], ['Cost'], ['5']],
  ['headers that rename the keys', ['Name', 'Cost'], ['Name', 'Cost'], ['Arc', '5']],
  ['a header that finds no key', ['Cost', 'Name'], ['Cost', 'Name', 'unit_price'], ['', 'Arc', '5']],
])('reads rows as objects with %s', (_, headers, ...expected) => {
  expect(grid({ headers, rows: [{ name: 'Arc', unit_price: 5 }] })).toEqual(expected);
});

test('ragged rows and blank headers keep each cell in its column', () => {
  expect(grid({ headers: ['', 'B'], rows: [['a'], ['', 'b', 'c'], 'd'] })).toEqual([
    ['Column 1', 'B', 'Column 3'],
    ['a', '', ''],
    ['', 'b', 'c'],
    ['d', '', ''],
  ]);
});

test.each([
  ['one wide row', [Array.from({ length: 2000 }, (_, index) => `v${index}`), ...Array(2000).fill(['x'])]],
  ['rows that share no key', Array.from({ length: 2000 }, (_, index) => ({ [`k${index}`]: `v${index}` }))],
])('%s loses no cell and does not multiply the output', (_, rows) => {
  const { html } = table({ rows });
  expect(new Set(html.match(/\bv\d+/g)).size).toBe(2000);
  expect(html.length).toBeLessThan(JSON.stringify(rows).length * 20);
});

test('knows which columns hold numbers', () => {
  const rows = [
    ['$1,200', '5%', '2027-03-01', 1],
    ['-20', 'N/A', '2027-03-02', 'two'],
  ];
  expect(
    table({ rows })
      .html.match(/(?<=<td class="cc-)\w+/g)
      .slice(0, 4),
  ).toEqual(['number', 'number', 'short', 'short']);
});

test.each([
  [true, true],
  ['false', false],
  ['25', 25],
  [{ pageSize: 5 }, 5],
])('reads pagination %j', (pagination, expected) => {
  expect(table({ pagination }).card.data.pagination).toBe(expected);
});

test('warns of an unusable control, and still draws and counts the rows', () => {
  const { warnings, html } = table({ rows: [[1], [2]], searchable: 'maybe', sortable: 'true', pagination: -1 });
  expect(warnings.map(({ path }) => path.split('.').at(-1))).toEqual(['searchable', 'pagination']);
  expect(html).toContain('2 rows');
});

test('no rows is the empty state; too many, or no list, is refused', () => {
  expect(table({ headers: ['A'] }).html).toContain('No rows to show');
  expect(() => table({ rows: 'a,b' })).toThrow(expect.objectContaining({ status: 422 }));
  expect(() => table({ rows: Array(10_001).fill([1]) })).toThrow(/CUECARD_MAX_ROWS/);
});

test.each([
  [0.1 + 0.2, '0.3'],
  ['0.30000000000000004', '0.30000000000000004'],
  [51.50735091234567, '51.50735091234567'],
  [{ amount: 5.5, currency: 'EUR' }, '€5.50'],
  [{ name: 'Arc', price: { amount: '5.5', currencyCode: 'EUR' } }, 'Arc, €5.50'],
  [{ amount: 5.5, currency: 'EUR', status: 'refunded' }, '€5.50, refunded'],
  [{ amount: 5.5, unit: 'kg' }, '5.5 kg'],
  [{ value: 'Gold', currency: 'EUR' }, 'Gold, EUR'],
  [{ amount: null, currency: 'EUR' }, 'EUR'],
])('the cell %j reads %s', (cell, text) => {
  expect(grid({ rows: [[cell]] })).toEqual([[text]]);
  expect(table({ rows: [[cell]] }).warnings).toEqual([]);
});

test.each([
  [
    ['Customer', 'Total', 'Date'],
    [0, 1, 2],
  ],
  [['Created at', 'Buyer', 'Amount'], [1]],
  [
    ['Created', 'Customer', 'Amount (€)'],
    [0, 1, 2],
  ],
  [['amount', 'Created At'], []],
  [['Amount', 'Buyer'], [1]],
])('headers %j over objects get a warning at %j', (headers, columns) => {
  const { warnings } = table({ headers, rows: [{ created_at: '2027-01-02', customer_name: 'Ana', amount: 5 }] });
  expect(warnings.map(({ path }) => path)).toEqual(columns.map((at) => `client_side_data.uiData.headers[${at}]`));
});
