import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { note, startApp } from '../../support/app.ts';
import { draw, siteControls, toolResponse, widgetControls } from '../../support/cards.ts';

const table = (uiData) => toolResponse('dataTable', { download: true, ...uiData });

function csvOf(uiData, options = {}) {
  const { html } = draw(table(uiData), { controls: siteControls, ...options });
  return Buffer.from(html.match(/;base64,([^"]*)/)[1], 'base64').toString();
}

const cellsOf = (values, options) =>
  parse(csvOf({ rows: values.map((value) => [value]) }, options), { bom: true, delimiter: ';' }).flat();

test('has a byte order mark, and the separator and decimal mark of the locale', () => {
  const uiData = { headers: ['Name', 'Sum'], rows: [['Zoë "Z", Oak', -1234.5], ['a;b\nc']] };
  expect(csvOf(uiData)).toBe('\ufeffName,Sum\r\n"Zoë ""Z"", Oak",-1234.5\r\n"a;b\nc",\r\n');
  expect(csvOf(uiData, { locale: 'de' })).toBe('\ufeffName;Sum\r\n"Zoë ""Z"", Oak";-1234,5\r\n"a;b\nc";\r\n');
});

test('numbers stay numbers', () => {
  const sent = [-3, '-3', '-12.50', 1.125, 0.1 + 0.2, 377922500012, '-5%', '-$9.50'];
  expect(cellsOf(sent, { locale: 'fr' }).join(' ')).toBe('-3 -3 -12,50 1,125 0,3 377922500012 -5% -$9.50');
});

test('text stays text, in headers too', () => {
  const texts = ['=1+1', ' =A1', '+1 503', '-2+3', '@a', '＝1', '00501', '4111111111111111', '12E3', '3-4'];
  expect(cellsOf(texts)).toEqual(texts.map((text) => `'${text}`));
  expect(csvOf({ headers: ['=A1'], rows: [[1]] })).toContain("'=A1");
});

test('amounts are bare, with their currency in the header or, if it varies, in a column', () => {
  const rows = ['EUR', 'JPY'].map((currency) => [
    { amount: -5, currency },
    { amount: 2.5, currency: 'USD' },
  ]);
  expect(csvOf({ headers: ['Paid', 'Fee'], rows })).toBe(
    '\ufeffPaid,Paid (Currency),Fee (USD)\r\n-5,EUR,2.5\r\n-5,JPY,2.5\r\n',
  );
});

test('cells that the card shortens are whole', () => {
  expect(cellsOf(['x'.repeat(150_000)])[0]).toHaveLength(150_000);
});

test("a link's file does not count as the card's size, and one past its own limit gives way to a note", () => {
  expect(csvOf({ rows: [['x'.repeat(3_000_000)]] }).length).toBeGreaterThan(3_000_000);
  const { html } = draw(table({ rows: [['x'.repeat(4_000_000)]] }), { controls: siteControls });
  expect(html).toContain('Too large to download');
  expect(html).not.toContain('base64');
});

test('is offered only where it is asked for and can be clicked', () => {
  const rows = [[1]];
  expect(draw(table({ rows }), { controls: widgetControls }).html).toContain('cards/a/download?');
  expect(draw(table({ rows, download: false }), { controls: widgetControls }).html).not.toContain('CSV');
  expect(draw(table({ rows })).html).not.toContain('CSV');
});

test('the route gives all pages as searched and sorted, to its own conversation only', async () => {
  const server = await startApp();
  const [own, other] = [await server.conversation(), await server.conversation()];
  const rows = Array.from({ length: 300 }, (_, n) => [n, n % 2 ? 'odd' : 'even']);
  await server.post(own.id, table({ rows }), { call: 'offered' });
  await server.post(own.id, table({ rows, download: false }), { call: 'plain' });
  await server.post(own.id, note('a'), { call: 'note' });
  const get = (call, key = own.token) =>
    server.request('GET', `/v1/widget/cards/${call}/download?sort=-1&q=odd&page=2`, undefined, { key });
  const found = rows.filter(([n]) => n % 2).reverse();
  expect(parse((await get('offered')).text, { bom: true, cast: true })).toEqual(found);
  await server.post(
    own.id,
    toolResponse('stack', { cards: [note('a'), table({ rows })].map((card) => card.client_side_data) }),
    { call: 'stack' },
  );
  const part = await server.request('GET', '/v1/widget/cards/stack/download?part=2&q=299', undefined, {
    key: own.token,
  });
  expect(parse(part.text, { bom: true })).toEqual([['299', 'odd']]);
  for (const refused of [get('plain'), get('note'), get('offered', other.token)]) {
    expect((await refused).status).toBe(404);
  }
});
