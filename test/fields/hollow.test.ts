import { expect, test } from 'vitest';
import { draw, toolResponse } from '../support/cards.ts';

const PRICES = [
  ['productList', (price) => ({ products: [{ name: 'Fern', price: 4, originalPrice: price }] })],
  ['order', (price) => ({ items: [{ name: 'Fern', price }], total: price })],
  ['chart', (price) => ({ labels: ['a', 'b'], series: [{ values: [price, 1] }] })],
  ['metrics', (price) => ({ items: [{ label: 'Sold', value: price }] })],
  ['summary', (price) => ({ items: [{ label: 'Fee', type: 'money', value: price }] })],
  ['dataTable', (price) => ({ columns: [{ key: 'fee', type: 'money' }], rows: [{ fee: price }] })],
];

function drawn(toolType, uiData) {
  const { html, warnings } = draw(toolResponse(toolType, uiData));
  return { html, warnings };
}

test.each(PRICES)('in a %s, a price with no amount is the same as no price', (toolType, dataWith) => {
  const absent = { html: drawn(toolType, dataWith(null)).html, warnings: [] };
  for (const price of [
    { minorUnits: null, currency: 'EUR' },
    { minor_units: '', currency: null, decimals: 2 },
    { amount: null, currencyCode: 'EUR' },
  ]) {
    expect(drawn(toolType, dataWith(price))).toEqual(absent);
  }
});

test.each(PRICES)('in a %s, an amount under an unknown key still gets a warning', (toolType, dataWith) => {
  for (const price of [{ minorUnits: null, gross: 450 }, { currency: 'EUR' }]) {
    expect(drawn(toolType, dataWith(price)).warnings).not.toEqual([]);
  }
});

test.each([
  ['order', { value: null, unit: 'kg' }, (quantity) => ({ items: [{ name: 'Compost', quantity }] })],
  ['places', { value: null, unit: 'km' }, (distance) => ({ places: [{ name: 'Depot', distance }] })],
  ['places', { lat: null, lng: null }, (location) => ({ places: [{ name: 'Depot', location }] })],
])('in a %s, %j is absent', (toolType, hollow, dataWith) => {
  expect(drawn(toolType, dataWith(hollow))).toEqual({ html: drawn(toolType, dataWith(null)).html, warnings: [] });
});
