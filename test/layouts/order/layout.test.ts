import { expect, test } from 'vitest';
import { draw, toolResponse, widgetControls } from '../../support/cards.ts';

const order = (uiData, options?) => draw(toolResponse('order', uiData), options);
const words = (uiData, options?) => order(uiData, options).html.replace(/(?:<[^>]+>)+/g, '|');

test('shows what was sent, in its order, even where it does not add up', () => {
  const sent = {
    number: 1234,
    status: 'awaiting_payment',
    date: '2026-03-09T00:00:00Z',
    currency: 'usd',
    address: { street: '1 Elm St', city: 'Salem', state: 'OR', zip: '97301' },
    items: [{ name: 'Zinc', description: 'Tin', quantity: '2', price: '5.00', total: 7 }, 'Alum'],
    totals: [
      { label: 'Shipping', amount: 'Free' },
      { label: 'Discount', amount: -1 },
    ],
    total: 99,
  };
  expect(order(sent).warnings).toEqual([]);
  expect(words(sent, { timeZone: 'America/Los_Angeles' })).toBe(
    '|1234|Mar 9, 2026|Awaiting payment|Zinc|$7.00|Tin|Qty 2| · |$5.00 each|Alum|Shipping|Free|Discount|-$1.00|Total|$99.00|Address |1 Elm St|Salem, OR 97301|',
  );
});

test.each([
  [{ quantity: 3, price: 5 }, '|A|Qty 3| · |€5.00 each|'],
  [{ quantity: 1, price: 5 }, '|A|€5.00|Qty 1|'],
  [{ quantity: 1, price: 5, total: 4 }, '|A|€4.00|Qty 1| · |€5.00 each|'],
  [{ quantity: 0, price: 0, total: 0 }, '|A|€0.00|Qty 0| · |€0.00 each|'],
  [{ quantity: { value: 500, unit: 'g' } }, '|A|Qty 500 g|'],
  [{ price: 5, currency: 'GBP' }, '|A|£5.00|'],
])('works out no total for the line %j', (line, shown) => {
  expect(words({ items: [{ name: 'A', ...line }] }, { currency: 'EUR' })).toBe(shown);
});

test.each([
  [{ currency: 'jpy', total: { minorUnits: 1999 } }, '¥1,999'],
  [{ currency: 'usd', items: [{ name: 'A', price: { minorUnits: '1999' } }] }, '$19.99'],
  [{ currency: 'kwd', totals: [{ label: 'Tax', amount: { minorUnits: 1999 } }] }, '1.999'],
  [{ currency: 'jpy', total: { minorUnits: 1999, currency: 'usd' } }, '$19.99'],
  [{ currency: 'usd', currency_minor_unit: 2, total: '1999' }, '$19.99'],
  [{ currency: { code: 'usd', decimals: 2 }, total: 20, items: [{ name: 'A', price: 19.5 }] }, '$20.00'],
  [{ items: [{ name: 'A', price: { amount: 1, currency: 'GBP' } }], total: 2 }, '£2.00'],
])("reads %j in the order's currency, not the conversation's", (sent, shown) => {
  expect(words(sent, { currency: 'EUR' })).toContain(`${shown}|`);
  expect(order(sent).warnings).toEqual([]);
});

test('warns of each unusable value by its path', () => {
  const { warnings, card } = order({
    date: true,
    items: [null, 7, { name: 'A', quantity: {}, price: {} }],
    total: true,
  });
  expect(card?.layout.name).toBe('order');
  expect(warnings.map(({ path }) => path.replace('client_side_data.uiData.', ''))).toEqual([
    'date',
    'items[1]',
    'items[2].quantity',
    'items[2].price',
    'total',
  ]);
});

test.each([
  [{ status: 'paid', line_items: [{ name: 'Soda' }] }],
  [{ items: [{ sku: 'Soda', quantity: 1 }] }],
  [{ items: [['Soda', 1]] }],
  [{ items: [{ price: 5, quantity: 1 }], details: { name: 'Soda' } }],
  [{ items: 'Soda' }],
  [['Soda']],
])('gives the foreign shape %j to the generic view', (sent) => {
  const { card, html, warnings } = order(sent);
  expect(card?.isFallback).toBe(true);
  expect(html).toContain('Soda');
  expect(warnings.at(-1)?.message).toContain('does not fit');
});

test('tells an empty cart from an order that was sent without its lines', () => {
  expect(words({})).toBe('|No items yet|');
  expect(words({ id: 'c1', items: [], total: 0 })).toBe('|No items yet|');
  expect(words({ number: 'A1', items: [] })).toBe('|A1|No items yet|');
  expect(words({ total: 5 })).toBe('|Total|5|');
});

test('shows lines in batches, and the total at once', () => {
  const { html } = order({ items: [...'abcdefgh'], total: 8 }, { controls: widgetControls });
  expect(html.match(/part="item"/g)).toHaveLength(6);
  expect(html).toMatch(/Show 2 more.*Total/s);
});
