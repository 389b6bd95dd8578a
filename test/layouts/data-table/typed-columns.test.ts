import { expect, test } from 'vitest';
import { draw, siteControls, toolResponse } from '../../support/cards.ts';

function show(uiData, options = {}) {
  const { html, warnings } = draw(toolResponse('dataTable', uiData), { controls: siteControls, ...options });
  const cells = [...html.matchAll(/<td class[^>]*>(.*?)<\/td>/gs)].map(([, cell]) =>
    cell
      .replace(/<[^>]*>/g, '')
      .replace(/\s/g, ' ')
      .trim(),
  );
  const csv = Buffer.from(html.match(/;base64,([^"]*)/)?.[1] ?? '', 'base64').toString();
  return { html, cells, csv, paths: warnings.map(({ path }) => path.replace('client_side_data.uiData.', '')) };
}

const column = (type, values, options) => show({ columns: [{ type }], rows: values.map((value) => [value]) }, options);

const columns = [
  { key: 'version', type: 'text' },
  { key: 'total', type: 'money', currency: 'EUR' },
  { key: 'share', type: 'percent' },
  { key: 'at', type: 'dateTime' },
  { key: 'page', type: 'link' },
];
const row = { version: '1.10', total: -1240.5, share: -2.5, at: '2027-03-05T23:30:00Z', page: 'https://a.example/b' };

test.each([
  ['objects', { unnamed: 'x', ...row }],
  ['lists', Object.values(row)],
])('rows that are %s are formatted for the visitor, and written for a spreadsheet', (_, sent) => {
  const visitor = { locale: 'de', timeZone: 'Europe/Berlin' };
  const { cells, csv, paths } = show({ columns, rows: [sent], download: true }, visitor);
  expect(cells).toEqual(['1.10', '-1.240,50 €', '-2,5 %', '06.03.2027, 00:30', 'a.example']);
  expect(csv).toBe(
    "\ufeffversion;total (EUR);share;at;page\r\n'1.10;-1240,5;-2,5%;2027-03-06 00:30:00;https://a.example/b\r\n",
  );
  expect(paths).toEqual([]);
});

test('values sort by what they are, and one that does not fit comes last, as sent, with a warning', () => {
  const values = ['soon', '2027-01-02', 1_700_000_000, '2026-04-01'];
  const sorted = ['Nov 14, 2023', 'Apr 1, 2026', 'Jan 2, 2027'];
  expect(column('date', values, { view: { sort: '1' } })).toMatchObject({
    cells: [...sorted, 'soon'],
    paths: ['rows[0][0]'],
  });
  expect(column('date', values, { view: { sort: '-1' } }).cells).toEqual([...sorted.toReversed(), 'soon']);
  expect(column('text', ['1.10', '1.9'], { view: { sort: '1' } }).cells).toEqual(['1.9', '1.10']);
});

test("a date is found as shown or as ISO, on the visitor's day", () => {
  const find = (q, timeZone) => column('date', ['2027-03-05T23:30:00Z'], { view: { q }, timeZone }).cells;
  expect(find('mar', 'UTC')).toEqual(['Mar 5, 2027']);
  expect(find('2027-03-06', 'Asia/Tokyo')).toEqual(['Mar 6, 2027']);
  expect(find('2027-03-06', 'UTC')).toEqual([]);
});

test('a script address is no link', () => {
  const { html, paths } = column('link', ['javascript:alert(1)']);
  expect(html).not.toContain('href="javascript');
  expect(paths).toEqual(['rows[0][0]']);
});

test('a key that no row has leaves its column empty, and takes no other key', () => {
  const { cells, paths } = show({ columns: columns.slice(0, 2), rows: [{ version: 'a', age: 3 }] });
  expect({ cells, paths }).toEqual({ cells: ['a'], paths: ['columns[1]'] });
});

test.each([3, 'a,b', { a: 'A' }, [1, 2], [['a']], [null]].map((shape) => [shape]))(
  'columns of the shape %j is left out',
  (shape) => {
    expect(show({ columns: shape, rows: [{ a: 1 }] })).toMatchObject({ cells: ['1'], paths: ['columns'] });
  },
);

test('an unknown type is left out, and headers stay beside columns with no type', () => {
  expect(column('varchar', [1200])).toMatchObject({ cells: ['1200'], paths: ['columns[0].type'] });
  const { html, paths } = show({ headers: ['Shown'], columns: ['hidden'], rows: [[1]] });
  expect(html).toContain('Shown');
  expect(paths).toEqual(['columns']);
});
