import { expect, test } from 'vitest';
import { formatTyped, readTyped, sortKeyOf } from '../../src/fields/typed-value.ts';
import { draw, toolResponse } from '../support/cards.ts';

const viewer = { locale: 'en', timeZone: 'America/Los_Angeles' };
const plain = (text) => text.replace(/\s/g, ' ');

test.each([
  ['number', '12345678901234567890', '12,345,678,901,234,567,890'],
  ['number', '1.299,5', '1,299.5'],
  ['percent', 12.5, '12.5%'],
  ['date', '2027-03-01T00:00:00Z', 'Mar 1, 2027'],
  ['dateTime', '2027-03-01T00:00:00Z', 'Feb 28, 2027, 4:00 PM'],
  ['money', { minorUnits: 1999, currency: 'usd' }, '$19.99'],
  ['money', { minorUnits: 1999, currency: 'JPY' }, '¥1,999'],
  ['money', { minorUnits: '-1999', currency: 'KWD' }, '-KWD 1.999'],
  ['money', { minorUnits: 199950, currency: 'HUF' }, 'HUF 1,999.50'],
  ['money', { amount: 1999, minorUnits: 2, currency: 'USD' }, '$19.99'],
])('the %s %j reads %s', (type, sent, shown) => {
  expect(plain(formatTyped(readTyped(sent, type), viewer))).toBe(shown);
});

test.each([
  ['number', '1,299'],
  ['date', 'soon'],
  ['link', 'javascript:alert(1)'],
  ['money', 'on request'],
])('the %s %j stays as sent, and has no place in the order', (type, sent) => {
  const read = readTyped(sent, type);
  expect(read).toEqual({ type: 'text', text: sent, misfit: expect.any(String) });
  expect(sortKeyOf(read)).toBeUndefined();
});

test.each([
  ['productList', (item) => ({ products: [{ name: 'A', price: { minorUnits: 1999 }, ...item }] })],
  ['order', (item) => ({ items: [{ name: 'A', price: { minorUnits: 1999, ...item } }] })],
  ['summary', (item) => ({ items: [{ label: 'A', value: { minorUnits: 1999 }, ...item }] })],
  ['metrics', (item) => ({ items: [{ label: 'A', value: { minorUnits: 1999 }, ...item }] })],
])('minor units in %s take the nearest currency, or get a warning', (toolType, uiData) => {
  const drawn = (item, card, currency) => draw(toolResponse(toolType, { ...uiData(item), ...card }), { currency });
  expect(drawn({ currency: 'JPY' }, { currency: 'EUR' }, 'USD').html).toContain('¥1,999');
  expect(drawn({}, { currency: 'EUR' }, 'USD').html).toContain('€19.99');
  expect(drawn({}, {}, 'USD').html).toContain('$19.99');
  expect(drawn({}, {}).warnings).toHaveLength(1);
  expect(drawn({}, {}).html).not.toMatch(/1,?999/);
});

test('a summary warns of a value that does not fit its type', () => {
  const { html, warnings } = draw(toolResponse('summary', { items: [7, { label: 'A', value: 'soon', type: 'date' }] }));
  expect(html).toContain('<bdi>soon</bdi>');
  expect(warnings.map(({ path }) => path)).toContain('client_side_data.uiData.items[1].value');
});
