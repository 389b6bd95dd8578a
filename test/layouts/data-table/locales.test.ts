import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { searchRows } from '../../../src/layouts/data-table/search.ts';
import { sortRows } from '../../../src/layouts/data-table/sort.ts';
import { Table } from '../../../src/layouts/data-table/table.ts';
import { runAtOnce } from '../../../src/lib/steps.ts';

const LOCALES =
  `en-US en-GB en-IN en-ZA de de-CH fr fr-CH fr-CA es pt-BR nl sv nb da fi pl cs hu bg ru el tr he ar-EG ar-MA
  fa hi bn mr ja ko zh zh-TW th vi id`.split(/\s+/);
const CURRENCIES = 'USD EUR CHF BRL PLN SEK DKK JPY KRW INR THB EGP KWD IRR ZAR CZK XOF'.split(' ');
const DAY_MS = 86_400_000;
const seeded = { seed: 3, numRuns: 25 };

const search = (texts, query, locale) =>
  runAtOnce(
    searchRows(new Table({ sentAs: 'headers', list: [] }, texts), [...texts.keys()], query, {
      locale,
      timeZone: 'UTC',
    }),
  ).map((row) => texts[row]);
const several = (value) => fc.uniqueArray(value, { minLength: 2, maxLength: 8 });
const between = (min, max) => fc.noBias(fc.integer({ min, max }));
const amount = fc.tuple(between(-999, 999), between(0, 7), between(0, 99)).map(([a, e, b]) => (a * 10 ** e + b) / 1000);
const numberStyle = fc.oneof(
  fc.constantFrom({}, { style: 'percent', maximumFractionDigits: 1 }),
  fc.record({
    style: fc.constant('currency'),
    currency: fc.constantFrom(...CURRENCIES),
    currencyDisplay: fc.constantFrom('symbol', 'narrowSymbol', 'code'),
    currencySign: fc.constantFrom('standard', 'accounting'),
  }),
);

function expectSorted(values, format, locale) {
  const written = (list) => [...new Set(list.map((value) => format.format(value)))];
  const ascending = written(values.toSorted((a, b) => a - b));
  const sent = ascending.toReversed();
  const sorted = runAtOnce(
    sortRows(
      new Table({ sentAs: 'headers', list: [] }, sent),
      { column: 0, descending: false },
      { locale, timeZone: 'UTC' },
    ),
  );
  expect(sorted.map((row) => sent[row])).toEqual(ascending);
}

describe.each(LOCALES)('what Intl writes in %s', (locale) => {
  test('numbers, percentages and money sort by value', async () => {
    const values = several(amount.filter((value) => value > 0 || value <= -1));
    await fc.assert(
      fc.property(values, numberStyle, (sent, style) =>
        expectSorted(sent, new Intl.NumberFormat(locale, style), locale),
      ),
      seeded,
    );
  });

  test('dates and times sort by time, and are found as written', async () => {
    const times = [undefined, 'short', 'medium', 'long'];
    for (const dateStyle of [...times, 'full']) {
      for (const timeStyle of times.slice(dateStyle ? 0 : 1)) {
        const format = new Intl.DateTimeFormat(locale, { dateStyle, timeStyle, timeZone: 'UTC' });
        const moment = dateStyle ? between(Date.UTC(1995, 0), Date.UTC(2035, 0)) : between(0, DAY_MS - 1);
        const property = fc.property(several(moment), between(1, 3), (sent, spread) => {
          // Near neighbours differ only in their smaller fields.
          const near = dateStyle ? sent.map((ms) => sent[0] + (ms % (DAY_MS * 20 ** (spread - 1)))) : [];
          expectSorted([...sent, ...near], format, locale);
          const text = format.format(sent[0]);
          expect(search([text], text.replace(/\p{Cf}/gu, ''), locale)).toHaveLength(1);
        });
        await fc.assert(property, { ...seeded, numRuns: 3 });
      }
    }
  });

  test('an amount is found as written, without its grouping, and in plain digits', async () => {
    const property = fc.property(
      between(100_000, 999_999_999),
      fc.constantFrom('USD', 'EUR', 'CHF'),
      (cents, currency) => {
        const format = new Intl.NumberFormat(locale, { style: 'currency', currency });
        const value = cents / 100;
        const ungrouped = value.toLocaleString(locale, { useGrouping: false, minimumFractionDigits: 2 });
        const texts = [format.format(value), format.format(value + 1)];
        for (const query of [texts[0], ungrouped, value.toFixed(2)]) {
          expect(search(texts, query, locale)).toEqual([texts[0]]);
        }
      },
    );
    await fc.assert(property, { ...seeded, numRuns: 8 });
  });
});
