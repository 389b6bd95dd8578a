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
  ['en', ['CHF 980.76', 'CHF 2,888.75'], []],
  ['en', ['R$ 980,10', 'R$ 1.240,50', '€ 1.300,50', '$1,400.25'], []],
  ['en', ['99,50 zł', '980 kr.', '1 240,50 zł'], []],
  ['en', ['Fr. 980.50', 'Fr. 1’240.25'], []],
  ['en', ['1.25 kg', '1.5 kg', '1,200 kg'], []],
  ['de', ['$90', '$1,200'], []],
  ['en-US', ['12/3/26', '1/4/27', '11/2/27'], []],
  ['en-US', ['04.11.26', '03.12.26', '01.01.27'], []],
  ['en', ['31. Oktober 2025', '1. Dezember 2025', '2. März 2026'], ['soon']],
  ['en', ['12:15 AM', '9 am', '11:00 a.m.', '12:05 PM', '1:30 PM', '14:00'], []],
  ['en', ['Dec 2026', 'the 3rd of Sept 2027', 'Fri, 01 Oct 2027 10:00:00 +0200', 'Oct 1, 2027, 9:00 AM UTC'], []],
  ['fa', ['2025-01-01', '۳۱ اردیبهشت ۱۴۰۴', '۱ خرداد ۱۴۰۴', '2025-06-01'], []],
  ['en', ['1.9.12', '1.10.11', '2.1.10'], []],
  ['en', ['INV-9', 'INV-10'], []],
  ['en', ['K9', 'P1', 'Q0'], []],
  ['fi', ['03.02.26', '31.12.26', '01.01.27'], []],
  ['en', ['$900', '$1.2K', '$45K', '$3M', '$1.1B'], []],
  ['de', ['900 €', '1,2 Mio. €', '3 Mrd. €'], []],
  ['ja', ['900', '1.2万', '3億'], []],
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

test.each([
  ['1526.88', 'en', ['$1,526.88', '1.526,88 €', '1526.88']],
  ['1,526.88', 'en', ['$1,526.88', '1.526,88 €', '1526.88']],
  ['$1526', 'en', ['$1,526.88']],
  ['1.526', 'en', ['1.526,88 €']],
  ['1.526', 'de', ['$1,526.88', '1.526,88 €', '1526.88', '152688']],
])('searches for the figure %s in %s', (q, locale, expected) => {
  expect(shown(['$1,526.88', '1.526,88 €', '1526.88', '152688'], { q }, { locale })).toEqual(expected);
});

test('amounts with a currency are written, sorted and found in the locale of each viewer', () => {
  const cells = [1200, 5.5, 1.234].map((amount) => ({ amount, currency: 'EUR' }));
  expect(shown(cells, { sort: '1' })).toEqual(['€1.234', '€5.50', '€1,200.00']);
  expect(shown(cells, { sort: '1' }, { locale: 'de' })).toEqual(['1,234\u00a0€', '5,50\u00a0€', '1.200,00\u00a0€']);
  expect(shown([{ amount: 5, currency: 'SEK' }], { q: '5,00 kr' }, { locale: 'sv' })).toEqual(['5,00\u00a0kr']);
});
