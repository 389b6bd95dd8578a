import { expect, test } from 'vitest';
import { draw, toolResponse } from '../support/cards.ts';

/** A card's words, and the paths of its warnings, in a conversation in dollars. */
function shown(toolType, uiData, options = {}) {
  const { html, warnings } = draw(toolResponse(toolType, uiData), { currency: 'USD', ...options });
  const text = html.replace(/<[^>]*>/g, ' ').replace(/\s+/g, ' ');
  return { text, paths: warnings.map(({ path }) => path.replace('client_side_data.uiData.', '')) };
}

/** Each layout that reads a typed value, with keys beside the value and keys of the card. */
const CARDS = {
  metrics: (value, beside, card) => ({ ...card, items: [{ label: 'A', value, ...beside }] }),
  summary: (value, beside, card) => ({ ...card, items: [{ label: 'A', value, ...beside }] }),
  productDetail: (value, beside, card) => ({ ...card, name: 'P', specs: [{ label: 'A', value, ...beside }] }),
  comparison: (value, beside, card) => ({ ...card, items: ['P'], rows: [{ label: 'A', values: [value], ...beside }] }),
  dataTable: (value, beside, card) => ({ ...card, columns: [{ key: 'a', ...beside }], rows: [{ a: value }] }),
};
const KILOS = { value: 5, unit: 'kg' };

test.for(Object.keys(CARDS))('%s shows the unit of a value', (name) => {
  for (const value of [KILOS, { amount: '5', unit: 'kg' }, { value: 5, unitText: 'kg' }]) {
    expect(shown(name, CARDS[name](value))).toEqual({ text: expect.stringContaining(' 5 kg '), paths: [] });
  }
  for (const type of ['text', 'badge', 'number', 'money']) {
    expect(shown(name, CARDS[name](KILOS, { type })).text).toContain(' 5 kg ');
  }
  expect(shown(name, CARDS[name](KILOS, { type: 'money' })).paths).toHaveLength(1);
  expect(shown(name, CARDS[name]({ value: 182 }))).toEqual({ text: expect.stringContaining(' 182 '), paths: [] });
});

test.for(Object.keys(CARDS))('%s shows money in the nearest currency that is stated', (name) => {
  const euros = { text: expect.stringContaining('€5.00'), paths: [] };
  const [type, inPounds] = ['money', { currency: 'GBP' }];
  expect(shown(name, CARDS[name](5, { type }, { currency: 'EUR' }))).toEqual(euros);
  expect(shown(name, CARDS[name](5, { type, currency: 'EUR' }, inPounds))).toEqual(euros);
  expect(shown(name, CARDS[name]({ amount: 5, unit: 'EUR' }, { type, ...inPounds }))).toEqual(euros);
  expect(shown(name, CARDS[name]({ value: 5, currency: 'EUR' })).text).toContain('€5.00');
});

test.for(['metrics', 'summary', 'productDetail', 'comparison'])('%s reads what stands beside a number', (name) => {
  expect(shown(name, CARDS[name](5, { unit: 'kg' })).text).toContain(' 5 kg ');
  expect(shown(name, CARDS[name](5, { currency: 'EUR' })).text).toContain('€5.00');
  expect(shown(name, CARDS[name](KILOS, { unit: 'kg' })).text).not.toContain('kg kg');
});

test.each([
  ['metrics', CARDS.metrics({ amount: 5 }), '$5.00'],
  ['metrics', CARDS.metrics({ value: 500, unit: 'cents' }), '$5.00'],
  ['metrics', CARDS.metrics({ value: 12840, unit: 'kg' }), '12,840 kg'],
  ['comparison', { currency: 'EUR', items: [{ name: 'A', price: 9 }] }, '€9.00'],
  ['comparison', { currency: 'EUR', items: [{ name: 'A', price: { amount: 9, currency: 'GBP' } }] }, '£9.00'],
  ['productList', { currency: 'EUR', products: [{ name: 'A', price: 9 }] }, '€9.00'],
  ['productDetail', CARDS.productDetail(5, { type: 'money' }, { price: { amount: 9, currency: 'EUR' } }), '€5.00'],
  ['order', { items: ['A'], totals: [{ label: 'Duty', amount: 5, currency: 'EUR' }] }, '€5.00'],
  ['dataTable', { columns: [{ key: 'a', type: 'money' }], rows: [{ a: 5, currency_code: 'EUR' }] }, '€5.00'],
  ['dataTable', { columns: [{ label: 'A', type: 'money' }, 'Currency'], rows: [[5, 'EUR']] }, '€5.00'],
  ['timeline', { events: [{ title: 'Weighed', description: KILOS }] }, '5 kg'],
])('%s of %j shows %s', (name, uiData, text) => {
  expect(shown(name, uiData)).toEqual({ text: expect.stringContaining(text), paths: [] });
});

test.each([
  [{ series: [{ values: [KILOS] }] }, '5 kg', []],
  [{ series: [{ unit: 'kg', values: [5] }] }, '5 kg', []],
  [{ series: [{ points: [{ x: 'a', y: 5, currency: 'EUR' }] }] }, '€5.00', []],
  [{ series: [{ currency: 'JPY', values: [100] }] }, '¥100', []],
  [{ currency: 'EUR', series: [{ unit: 'a month', values: [5] }] }, '€5.00 a month', []],
  [{ series: [{ values: [KILOS, { value: 800, unit: 'g' }] }] }, '5 kg 2 –', ['series[0].values[1]']],
  [{ series: [{ values: [KILOS, { amount: 8, currency: 'EUR' }] }] }, '5 kg 2 –', ['series[0].values[1]']],
  [{ currency: 'USD', series: [{ currency: 'JPY', values: [100] }] }, '¥100', ['currency']],
  [{ currency: 'USD', series: [{ values: [KILOS] }] }, ' 5 kg', ['currency']],
  [{ unit: 'g', series: [{ values: [KILOS] }] }, '5 kg', ['unit']],
  [
    {
      currency: 'USD',
      series: [
        { name: 'US', values: [1] },
        { name: 'JP', currency: 'JPY', values: [100] },
      ],
    },
    'US (USD) JP (JPY) 1 1 100',
    ['series[1]'],
  ],
])('a chart of %j shows %s', (uiData, text, paths) => {
  expect(shown('chart', uiData)).toEqual({ text: expect.stringContaining(text), paths });
});

test.each([
  ['order', { items: [{ name: 'A', quantity: '500 g' }] }, '500 g'],
  ['order', { items: [{ name: 'A', quantity: 2, price: '1 299,00 €' }] }, '1 299,00 €'],
  [
    'productDetail',
    { name: 'A', variants: ['1 299,00 €', '2 299,00 €'].map((price) => ({ label: 'B', price })) },
    '1 299,00 €',
  ],
  ['searchResults', { query: '500 g', results: [] }, '500 g'],
])('in a right-to-left phrase of %s, what the tool wrote keeps its order', (name, uiData, written) => {
  expect(shown(name, uiData, { locale: 'ar' }).text).toContain(`\u2068${written}\u2069`);
});
