import { expect, test } from 'vitest';
import { languageCodes, sharedPhrases } from '../../src/locales/translate.ts';
import { draw, layouts, toolResponse } from '../support/cards.ts';

const namesIn = (forms) => [...(forms.other ?? forms).matchAll(/\{(\w+)\}/g)].map(([, name]) => name).sort();

const catalogs = [sharedPhrases, ...[...layouts.byName.values()].map((layout) => layout.phrases)];
const namesByPhrase = (phrases = {}) =>
  Object.fromEntries(Object.entries(phrases).map(([key, forms]) => [key, namesIn(forms)]));

test.each(languageCodes)('%s has every phrase, and fills in the same values as English', (code) => {
  for (const catalog of catalogs) expect(namesByPhrase(catalog[code])).toEqual(namesByPhrase(catalog.en));
});

test('no key has two meanings, since a custom layout sees the phrases of all built-in ones', () => {
  const keys = catalogs.flatMap((catalog) => Object.keys(catalog.en ?? {}));
  expect(keys).toEqual([...new Set(keys)]);
});

test.each([
  ['en-US', 1, '1 row'],
  ['de-AT', 2, '2 Zeilen'],
  ['de-DE', 1200, '1.200 Zeilen'],
  ['fr', 0, '0 ligne'],
  ['ar-EG', 2, 'صفان'],
  ['ar-EG', 3, '٣ صفوف'],
  ['ja', 1, '1行'],
  ['nl-NL', 1200, '1.200 rows'],
  ['zz', 2, '2 rows'],
])('%s counts %i as %s', (locale, count, text) => {
  expect(layouts.byName.get('dataTable').translator(locale)('rows', { count })).toBe(text);
});

test("a card's own locale wins, and sets its direction", () => {
  const { html } = draw(toolResponse('productList', {}, { metadata: { locale: 'ar' } }), { locale: 'fr' });
  expect(html).toMatch(/lang="ar" dir="rtl".*منتجات/s);
});

test.each(['USD.', 'ＵＳＤ'])('the currency %s is dollars', (currency) => {
  expect(draw(toolResponse('productList', { products: [{ price: 5, currency }] })).html).toContain('$5.00');
});
