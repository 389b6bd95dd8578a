import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readCard, rereadCard } from '../../src/cards/read.ts';
import { loadLayouts } from '../../src/cards/registry.ts';
import { defaultLimits } from '../../src/config/limits.ts';
import { unwrapMcp } from '../../src/tool-formats/mcp.ts';
import { temporaryFolder } from '../support/app.ts';
import { draw, layouts } from '../support/cards.ts';

const context = { limits: defaultLimits };
const card = (toolType, uiData, rest = {}) => ({ client_side_data: { toolType, uiData, ...rest } });
const said = ({ warnings }) => warnings.map(({ path, message }) => `${path}: ${message}`);

const CASES = {
  snake: (key) => key.replace(/[A-Z]/g, '_$&').toLowerCase(),
  kebab: (key) => key.replace(/[A-Z]/g, '-$&').replaceAll('_', '-').toLowerCase(),
  pascal: (key) => key.replace(/(?:^|_)(.)/g, (_, letter) => letter.toUpperCase()),
  lower: (key) => key.replaceAll('_', '').toLowerCase(),
};

function respell(value, spell) {
  if (Array.isArray(value)) return value.map((child) => respell(child, spell));
  if (typeof value !== 'object') return value;
  const entries = Object.entries(value);
  return Object.fromEntries(
    entries.map(([key, child]) => [spell(key), key === 'toolType' ? spell(child) : respell(child, spell)]),
  );
}

const product = {
  name: 'Arc',
  price: { amount: 500, decimalPlaces: 2, currencyCode: 'EUR' },
  originalPrice: 9,
  availability: { inStock: true },
  rating: { ratingValue: 8, bestRating: 10 },
};
const CLEAN = [
  card('productList', { products: [product] }, { audioResponse: { text: 'One' }, metadata: { title: 'Lamps' } }),
  card('datePicker', { availableDates: ['2031-03-04'], selectedDate: '2031-03-04' }),
  card('dataTable', { headers: [{ key: 'a', label: 'A' }], rows: [[1], [2]], pagination: { pageSize: 1 } }),
  card('contactCard', {
    name: 'Ada',
    phone: { number: '+12025550100' },
    email: [{ address: 'a@example.com' }],
    socialLinks: [{ platform: 'Site', url: 'https://example.com/a' }],
  }),
  card('choiceList', { prompt: 'Which?', options: [{ value: 1, label: 'One' }] }),
  card('form', { submitLabel: 'Go', fields: [{ name: 'a', options: [{ value: 1, label: 'One' }] }] }),
  card('summary', { items: [{ label: 'Total', value: { amount: 5, currency: 'EUR' } }] }),
];

test.each(Object.keys(CASES))('keys and toolTypes in %s case draw the same card', (name) => {
  for (const clean of CLEAN) {
    const sent = respell(clean, CASES[name]);
    const drawn = draw(sent, { now: 0 });
    expect(drawn.warnings).toEqual([]);
    expect(drawn.html).toBe(draw(clean, { now: 0 }).html);
    expect(drawn.card.speech).toEqual(draw(clean).card.speech);
    expect(sent).toEqual(respell(clean, CASES[name]));
  }
});

test.each([
  [card('productList', { product: [{ name: 'a' }] }), /uiData\.product: .*mean "products"/],
  [card('productList', { hits: [{ name: 'a' }] }), /uiData\.hits: .*mean "products"/],
  [card('productList', { products: [{ title: 'a' }, { title: 'b' }] }), /products\[0\]\.title: .*mean "name"/],
  [card('productList', { products: [{ name: 'a', pirce: 1 }] }), /products\[0\]\.pirce: .*mean "price"/],
  [card('productList', { products: [{ sku: 'a' }] }), /products\[0\]\.name: There is no "name", and "sku"/],
  [card('dataTable', { data: [[1]], columns: ['A'] }), /data: .*mean "rows"/],
  [card('datePicker', { dates: ['2031-03-04'] }), /uiData\.dates: .*mean "availableDates"/],
  [card('contactCard', { fullName: 'Ada', title: 'Chef', emial: 'a@example.com' }), /mean "email"/, /mean "name"/],
  [card('summary', { status: 'Paid', total: 5, order: 'A1' }), /no "items" or "steps", and "total", "order" are not/],
  [card('summary', { step: ['a'] }), /generic view.*mean "steps"/],
  [card('summary', {}, { audioResponse: { txt: 'a' } }), /audioResponse\.txt: .*mean "text"/],
  [card('summary', undefined, { data: { status: 'a' } }), /client_side_data\.data: .*mean "uiData"/],
  [card('searchResults', { totalResults: 1, total_results: 2 }), /total_results: .*"totalResults" is sent too/],
  [{ client_side_date: {} }, /^client_side_date: .*spelled "client_side_data"/],
  [[card('summary', {})], /^\[0\]\.client_side_data: .*not a list/],
  [{ result: card('summary', {}) }, /^result\.client_side_data: .*at the top/],
  ['{"client_side_data": {},}', /line 1, column 24/],
  [card('search_results', { hits: [{ title: 'a' }] }), /generic view.*mean "results"/],
  [card('DataTable', { rows: 5 }), /generic view/],
  [card('choiceList', { prompt: 'Which?', choices: 'a, b' }), /uiData\.choices: .*mean "options"/],
  [{ clientSideData: { theme: 'dark' } }, /^clientSideData: Nothing is drawn.*toolType/],
])('a key that is not read gets a warning: %j', (response, ...expected) => {
  expect(said(draw(response))).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  expect(() => rereadCard(response, layouts, context)).not.toThrow();
});

test.each([
  card('productList', { products: [{ name: 'a', title: 'b', sku: 1, tags: ['c'], _url: 'd' }], page: 1 }),
  card('productList', { products: [], total: 0 }, { metadata: { source: 'db' }, version: 2 }),
  card('form', { fields: [{ name: 'a', placeholder: 'b' }] }),
  card('contactCard', { name: 'Ada', id: 1, tags: ['a'] }),
  card('choiceList', { prompt: 'Cancel it?', orderId: 7 }),
  card('choice_list', { prompt: 'Cancel it?', orderId: 7 }),
])('extra keys get no warning: %j', (response) => expect(said(draw(response))).toEqual([]));

test.each([
  [card('datePicker', { availableDates: ['2031-03-04'], selected_date: 'soon' }), 'datePicker', /selectedDate/],
  [card('datePicker', { available_dates: ['soon'] }), 'generic', /availableDates\[0\]/],
  [card('searchResults', { Results: 'none' }), 'generic', /results: must be a list/],
  [{ client_side_data: { toolType: 'productList', ui_data: 'none' } }, 'generic', /must be an object/],
])('what does not fit under a key in another case is not refused: %j', (response, layout, cause) => {
  const drawn = draw(response);
  expect(drawn.card.layout.name).toBe(layout);
  expect(said(drawn)).toEqual([expect.stringMatching(cause)]);
});

test('a key in another case does not excuse a documented key that does not fit', () => {
  const response = card('datePicker', { availableDates: ['soon'], selected_date: '2031-03-04' });
  const errors = [expect.objectContaining({ path: 'client_side_data.uiData.availableDates[0]' })];
  expect(() => draw(response)).toThrow(expect.objectContaining({ errors }));
});

test('a refusal names the likely key', () => {
  const errors = expect.arrayContaining([
    { path: 'client_side_data.toolTyp', message: expect.stringContaining('"toolType"?') },
  ]);
  expect(() => draw({ client_side_data: { toolTyp: 'form' } })).toThrow(expect.objectContaining({ errors }));
});

test('a card in another case is found in an MCP result', () => {
  const text = JSON.stringify(respell(CLEAN[0], CASES.pascal));
  expect(unwrapMcp({ content: [{ type: 'text', text }], structuredContent: { result: text } }).text).toBe(text);
});

test.each([
  [
    'z.object({ legs: z.array(z.strictObject({ seatRow: z.number() })) })',
    { Legs: [{ seat_row: 1 }] },
    { legs: [{ seatRow: 1 }] },
    0,
  ],
  ['z.object({ seat_row: fields.number })', { seatRow: 1 }, { seat_row: 1 }, 0],
  ['z.object({ id: z.int(), seatRow: fields.number })', { id: 1, seatRaw: 1 }, { id: 1 }, 1],
  [
    'z.looseObject({ seatRow: fields.number })',
    { seat_row: 1, seatRaw: 2 },
    { seatRow: 1, seat_row: 1, seatRaw: 2 },
    0,
  ],
  [
    'z.preprocess((sent) => ({ seatRow: sent.seat_row + 1 }), z.object({ seatRow: z.number() }))',
    { seat_row: 1 },
    { seatRow: 2 },
    0,
  ],
  ['z.object({ seatRow: z.number().optional() })', { seat_row: 'A' }, {}, 1],
  ['z.record(z.string(), z.object({ seatRow: z.number() }))', { Ada_L: { SeatRow: 1 } }, { Ada_L: { seatRow: 1 } }, 0],
  [
    '(function node() { return z.object({ subTree: z.lazy(node).optional() }); })()',
    { sub_tree: { SubTree: {} } },
    { subTree: { subTree: {} } },
    0,
  ],
])('a custom layout with %s reads %j', (schema, uiData, data, warnings) => {
  const parent = temporaryFolder();
  mkdirSync(join(parent, 'seat-map'));
  writeFileSync(join(parent, 'seat-map/template.eta'), '');
  writeFileSync(join(parent, 'seat-map/layout.mjs'), `export default ({ z, fields }) => ({ schema: ${schema} });`);
  const reading = readCard(card('seat_map', uiData), loadLayouts(parent), context);
  expect(reading.card.data).toEqual(data);
  expect(reading.warnings).toHaveLength(warnings);
});
