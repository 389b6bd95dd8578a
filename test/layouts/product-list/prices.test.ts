import { expect, test } from 'vitest';
import { draw, toolResponse } from '../../support/cards.ts';

function drawn(...products) {
  const { html, warnings } = draw(
    toolResponse('productList', { products: products.map((p) => ({ name: 'A', ...p })) }),
  );
  const all = (pattern) => [...html.matchAll(pattern)].map((match) => match[1].replaceAll('\u00a0', ' '));
  return {
    prices: all(/<b dir="auto">(.*?)</g),
    struck: all(/<s dir="auto">(.*?)</g),
    warned: warnings.map(({ path }) => path.replace('client_side_data.uiData.products', '')),
  };
}

test.each([
  [{ price: '2.45e+01', currency: 'USD' }, '$24.50'],
  [{ price: '3.3000000000000003', currency: 'USD' }, '$3.30'],
  [{ price: { amount: 2450, currency: { code: 'USD', exponent: 2 } } }, '$24.50'],
  [{ price: { amount: '5', decimals: 2, currency: 'EUR' } }, '€0.05'],
  [{ price: { amount: -2450, exponent: -2, currency: 'EUR' } }, '-€24.50'],
  [{ price: { centAmount: 2450, fractionDigits: 2, currencyCode: 'EUR' } }, '€24.50'],
  [{ price: { amount: 2450, divisor: 100, currency_code: 'GBP' } }, '£24.50'],
  [{ price: { amount: 2450, unit: 'cents', currency: 'USD' } }, '$24.50'],
  [{ price: { price: '2450', currency_minor_unit: 2, currency_code: 'USD' } }, '$24.50'],
  [{ price: { amount: 24500, scale: 3, currency: { code: 'USD', base: 10, exponent: 2 } } }, '$24.50'],
  [{ price: { amount: 2450, currency: { code: 'JPY', exponent: 0 } } }, '¥2,450'],
  [{ price: { amount: '1500000000000000001', decimals: 18, currency: 'ETH' } }, '1.500000000000000001 ETH'],
  [{ price: { amount: 24.5, decimals: 2, currency: 'USD' } }, '$24.50'],
  [{ price: 2450, currency: { code: 'USD', decimal_places: 2 } }, '$24.50'],
  [{ price: '2450', currency: 'USD', currency_minor_unit: 2 }, '$24.50'],
  [{ price: { amount: 2400, decimals: 2 }, currency: { code: 'USD', exponent: 2 } }, '$24.00'],
  [{ price: 24, currency: 'USD', scale: 18 }, '$24.00'],
])('%j costs %s', (product, price) => {
  expect(drawn(product)).toEqual({ prices: [price], struck: [], warned: [] });
});

test.each([
  [{ price: { amount: 2450, precision: 2 } }],
  [{ price: { amount: 2450, scale: 10 } }],
  [{ price: { amount: 2450, divisor: 12 } }],
  [{ price: { amount: 24.5, divisor: 100 } }],
  [{ price: { amount: 2450, decimals: 2, exponent: 3 } }],
  [{ price: { amount: 2450, currency: { code: 'MGA', base: 5, exponent: 1 } } }],
  [{ price: 2450, currency: { code: 'USD', precision: 2 } }],
])('%j is unclear, and is left out', (product) => {
  expect(drawn(product)).toEqual({ prices: [], struck: [], warned: ['[0].price'] });
});

test('a fraction shows that the decimals of a currency may not mean minor units', () => {
  const currency = { code: 'USD', decimals: 2 };
  expect(drawn({ price: 24.5, originalPrice: 30, currency }, { price: 20, currency })).toEqual({
    prices: ['$24.50'],
    struck: ['$30.00'],
    warned: ['[1].price'],
  });
});

test.each([
  [45, 30],
  ['$45.00', '$30'],
  ['$1,299', '$999'],
  ['1.240,50 €', '980,00 €'],
  ['$45.00', 30],
  [{ amount: 45, currency: 'usd' }, 'USD 30'],
  [45, { amount: 3000, exponent: 2 }],
])('beside %j, the original price %j is left out', (price, originalPrice) => {
  expect(drawn({ price, originalPrice })).toMatchObject({ struck: [], warned: ['[0].originalPrice'] });
});

test.each([
  [45, 45],
  ['$45', '$45.00'],
])('beside %j, the equal original price %j is neither struck out nor warned of', (price, originalPrice) => {
  expect(drawn({ price, originalPrice })).toMatchObject({ struck: [], warned: [] });
});

test.each([
  ['$999', '$1,299'],
  ['KD 12.500', 'KD 15'],
  ['$45', '€30'],
  ['$45 for 2', '$30 each'],
  [{ amount: 45, currency: 'EUR' }, '$30'],
  [
    { amount: 4500, currency: 'JPY' },
    { amount: 40, currency: 'USD' },
  ],
])('beside %j, the original price %j stays', (price, originalPrice) => {
  expect(drawn({ price, originalPrice })).toMatchObject({ struck: [expect.any(String)], warned: [] });
});
