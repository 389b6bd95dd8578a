import { expect, test } from 'vitest';
import { formatTicks } from '../../../src/layouts/chart/numbers.ts';
import { chartSchema } from '../../../src/layouts/chart/read.ts';
import { readField } from '../../fields/read-field.ts';

const series = [{ values: [{ minorUnits: 1999 }, 5] }];

test.each([
  ['the chart', { currency: 'USD' }, { currency: 'JPY' }],
  ['the conversation', {}, { currency: 'USD' }],
])('minor units take the currency of %s', (_, chart, conversation) => {
  const { data } = readField(chartSchema, { ...chart, series }, conversation);
  expect(data).toMatchObject({ currency: 'USD', series: [{ values: [19.99, 5] }] });
});

test('minor units of no currency are a gap, with a warning', () => {
  const { data, warnings } = readField(chartSchema, { series });
  expect(data.series[0].values).toEqual([null, 5]);
  expect(warnings).toMatchObject([{ path: 'field.series[0].values[0]' }]);
});

test('in Arabic, the sign of a tick stays beside its letters', () => {
  expect(formatTicks([-500], { currency: 'USD' }, 'ar')[0]).toMatch(/US\$\u200e$/);
});
