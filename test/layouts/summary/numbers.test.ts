import { expect, test } from 'vitest';
import { draw, toolResponse } from '../../support/cards.ts';

const summary = (value) => draw(toolResponse('summary', { items: [{ label: 'Due', value }] }), { currency: 'USD' });

test.each([
  [1.1 * 3, '3.3'],
  [[0.1 + 0.7, 2], '0.8, 2'],
  [51.50735091234567, '51.50735091234567'],
  [{ amount: 7.5, currency: 'EUR' }, '€7.50'],
  [{ value: 7.5, currencyCode: 'EUR' }, '€7.50'],
  [{ amount: 750, currency: { code: 'EUR', exponent: 2 } }, '€7.50'],
  [{ amount: 750, unit: 'cents' }, '$7.50'],
  [{ amount: 3, unit: 'kg' }, '3 kg'],
])('the value %j reads %s', (value, shown) => {
  expect(summary(value).html).toContain(`<bdi>${shown}</bdi>`);
});

test('an amount in unclear units is left out with a warning', () => {
  const { html, warnings } = summary({ amount: 750, precision: 2 });
  expect(html).not.toContain('750');
  expect(warnings).toMatchObject([{ path: 'client_side_data.uiData.items[0].value' }]);
});

test('a score loses its noise', () => {
  expect(draw(toolResponse('searchResults', { results: [{ title: 'A', score: 19.99 - 19 }] })).html).toMatch(/0\.99\b/);
});
