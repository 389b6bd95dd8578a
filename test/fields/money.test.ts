import { expect, test } from 'vitest';
import { readCell } from '../../src/fields/cell.ts';
import { currency, formatMoney, money } from '../../src/fields/money.ts';
import { render } from '../../src/index.ts';
import { LEFT_OUT, outcome } from './read-field.ts';

test.each([
  [49.5, 'USD', '$49.50'],
  ['29.99', 'usd', '$29.99'],
  [0, 'USD', '$0.00'],
  [0.0035, 'USD', '$0.0035'],
  [0.1 + 0.2, 'USD', '$0.30'],
  [19.99 - 19, 'USD', '$0.99'],
  [1000000.1 - 1000000, 'USD', '$0.10'],
  [10 / 3, 'USD', '$3.33'],
  [0.0035 * 3, 'USD', '$0.0105'],
  [1.299 + 0.1, 'KWD', 'KWD 1.399'],
  [1234567890123.45, 'USD', '$1,234,567,890,123.45'],
  [1.2345e-9, 'BTC', '0.0000000012345 BTC'],
  [{ formatted: '49.50', currency: 'EUR' }, 'USD', '49.50 EUR'],
  [{ amount: 1299, formattedValue: '1,299', currency: 'JPY' }, 'USD', '1,299 JPY'],
  [{ formatted: '€5', currency: 978 }, 'USD', '€5'],
  [{ amount: 5, currency: { id: 'EUR' } }, 'USD', '€5.00'],
  [{ value: 49.5, precision: 2 }, 'USD', '$49.50'],
  [{ amount: 1999, divisor: 100 }, 'USD', '$19.99'],
  [{ amount: 4950, exponent: 2 }, 'USD', '$49.50'],
  ['1.299', 'EUR', '1.299 EUR'],
  [{ amount: '1.299', currencyCode: 'EUR' }, null, '€1.299'],
  [1e-7, 'BTC', '0.0000001 BTC'],
  ['12345678901234567890.12', 'USD', '$12,345,678,901,234,567,890.12'],
  [1200, 'jpy', '¥1,200'],
  [1200.5, 'JPY', '¥1,200.5'],
  [12, '$', '$12'],
  ['12.50', 'R$', 'R$12.50'],
  [12, 'USDT', '12 USDT'],
  [12, '', '12'],
  ['29.90', null, '29.90'],
  [5, { code: 'eur' }, '€5.00'],
  [{ amount: '0.00', currencyCode: 'NZD' }, 'USD', 'NZ$0.00'],
  [{ value: 3, currency: 'gbp' }, null, '£3.00'],
  ['$1,299.00', 'EUR', '$1,299.00'],
  ['1.299,00 €', null, '1.299,00 €'],
  ['Free', 'USD', 'Free'],
  ['1,299', 'eur', '1,299 EUR'],
  ['29,99', null, '29,99'],
  ['<span>&pound;</span>8.00', null, '£8.00'],
])('%j in %j is %s', (price, named, expected) => {
  expect(formatMoney(outcome(money, price), outcome(currency, named), 'en-US').replaceAll('\u00a0', ' ')).toBe(
    expected,
  );
});

test('a symbol goes where the locale puts it', () => {
  expect(formatMoney({ amount: '1299.5' }, '€', 'de-DE')).toBe('1.299,5\u00a0€');
});

test.each([
  ['', undefined],
  [null, undefined],
  [{ amount: null }, undefined],
  [true, LEFT_OUT],
  ['NaN', LEFT_OUT],
  [[1, 2], LEFT_OUT],
  [{ value: '4950', precision: 2 }, LEFT_OUT],
  [{ amount: 5, currency: 978 }, LEFT_OUT],
])('%j is no price', (sent, expected) => {
  expect(outcome(money, sent)).toBe(expected);
});

test.each(['minorUnits', 'minor_units', 'MinorUnits', 'minor-units'])('%s counts minor units', (key) => {
  const sent = { [key]: 1999, currency: 'USD' };
  expect(outcome(money, sent)).toMatchObject({ amount: '19.99' });
  expect(outcome(money, { [key]: 1999 }, { currency: 'KWD' })).toMatchObject({ amount: '1.999' });
  expect(readCell(sent)).toMatchObject([{ amount: '19.99' }]);
});

test('a card counts minor units in any spelling', () => {
  const { html, warnings } = render({
    client_side_data: {
      toolType: 'order',
      uiData: { currency: 'USD', total: { minor_units: 1999 }, items: [{ name: 'Arc', price: { MinorUnits: 250 } }] },
    },
  });
  expect(warnings).toEqual([]);
  expect(html).toMatch(/\$2\.50.*\$19\.99/s);
});

test.each([
  ['ar', 'USD', 'US$\u200e'],
  ['ar-EG', 'CAD', 'CA$\u200e'],
  ['he', 'R$', 'R$\u200e'],
  ['ar', 'EUR', '€'],
  ['pt-PT', 'USD', 'US$'],
])('in %s, the sign of %s stays beside its letters', (locale, code, ending) => {
  expect(formatMoney({ amount: '-29.30' }, code, locale).slice(-ending.length)).toBe(ending);
});
