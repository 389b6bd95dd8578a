import { expect, test } from 'vitest';
import { draw, siteControls, toolResponse } from '../../support/cards.ts';

const html = (uiData, view, rest = {}) => draw(toolResponse('dataTable', uiData), { view, ...rest }).html;
const firstCells = (html) =>
  [...html.matchAll(/<tr>\s*<td[^>]*>(.*?)<\/td>/gs)].map(([, cell]) => cell.replace(/<[^>]*>/g, ''));
const shown = (cells, view, rest = {}) =>
  firstCells(html({ headers: ['Value'], rows: cells.map((cell) => [cell]) }, view, rest));
const numbers = (length) => Array.from({ length }, (_, index) => [index + 1]);

test.each([
  ['en', ['-100', '-20', '0.25', '0.5', '$90', '$1,200'], ['', 'NULL']],
  ['en', ['($5.00)', '−2%', '9%', '10%', '1e3'], ['ask', 'n/a']],
  ['en', ['9,50 €', '80 €', '1.200 €', '2 300,10 €'], []],
  ['ar', ['٩', '١٠', '١٬٢٠٠'], []],
  ['en', ['Dec 9, 2026', '2027-01-02', '3 March 2027', '2027-03-03T09:00:00Z'], ['']],
  ['en-US', ['05.01.2027', '01.02.2027', '13.02.2027'], []],
  ['en-US', ['01/05/2027', '02/01/2027'], []],
  ['en', ['2027-03-03T10:00+02:00', '2027-03-03 09:00:00.000', '2027-03-03T09:30'], ['NULL']],
  ['en-GB', ['02/01/2027', '01/05/2027'], []],
  ['de', ['Äpfel', 'item 2', 'Item 10', 'Zebra'], ['']],
  ['sv', ['Zebra', 'Äpple'], []],
])('in %s, sorts %j, then %j', (locale, ascending, last) => {
  const sent = [...last, ...ascending.toReversed()];
  expect(shown(sent, { sort: '1' }, { locale })).toEqual([...ascending, ...last]);
  expect(shown(sent, { sort: '-value' }, { locale })).toEqual([...ascending.toReversed(), ...last]);
});

test('ties keep their order, and an unknown column sorts nothing', () => {
  expect(shown(['1.0', '2', '1'], { sort: '-1' })).toEqual(['2', '1.0', '1']);
  expect(shown(['b', 'a'], { sort: '7' })).toEqual(['b', 'a']);
});

test.each([
  ['bogota', ['Bogotá']],
  [' LODZ ', ['Łódź']],
  ['strasse grosse', ['Große Straße']],
  ['.*', []],
])('searches for %j', (q, expected) => {
  expect(shown(['Bogotá', 'Łódź', 'Große Straße'], { q })).toEqual(expected);
});

test.each([
  [25, undefined, 1, '25 rows'],
  [26, undefined, 1, '1–10 of 26'],
  [12, true, 99, '11–12 of 12'],
  [300, 5000, 2, '101–200 of 300'],
  [300, false, 1, '1–100 of 300'],
])('%i rows with pagination %j, at page %i, are %s', (length, pagination, page, count) => {
  expect(html({ rows: numbers(length), pagination }, { page }, { controls: siteControls })).toContain(count);
});

test('without controls, every row is drawn and nothing can be clicked', () => {
  const drawn = html({ rows: numbers(300), pagination: 5, sortable: true, searchable: true }, { page: 2 });
  expect(firstCells(drawn)).toHaveLength(300);
  expect(drawn).not.toMatch(/<(a|button|form)\b/);
});

test('a query stays text', () => {
  const drawn = html({ rows: [[1]], searchable: true, sortable: true }, { q: '"><img>' }, { controls: siteControls });
  expect(drawn).toContain('No results for “&quot;&gt;&lt;img&gt;”');
  expect(drawn).not.toContain('<img');
});
