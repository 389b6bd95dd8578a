import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseMapping } from '../../../src/mapping/mapping.ts';
import { proposeMapping } from '../../../src/mapping/propose/index.ts';
import { seeded } from '../../support/arbitraries.ts';
import { APIS, draftFor, NAMES } from '../../support/drafts.ts';

describe.each(Object.entries(APIS))('%s', (_, [layout, make, shown]) => {
  const sample = make(NAMES, 1250);

  test(`is drawn as ${layout}`, () => {
    const { mapping, text, warnings } = draftFor(sample);
    expect(mapping.toolType).toBe(layout);
    for (const each of shown) expect(text).toContain(each);
    expect(warnings).toEqual([]);
  });

  test('has a draft that follows the response', () => {
    const other = make(['Reed', 'Rush'], 4375);
    const { mapping, text, warnings } = draftFor(sample, other);
    expect(JSON.stringify(mapping)).not.toMatch(/Fern|Moss|Sedge|1250|2031/);
    expect(text).toBe(draftFor(make(['Iris', 'Flag', 'Lily'], 9900), other).text);
    expect(text).not.toBe(draftFor(sample).text);
    expect(warnings).toEqual([]);
  });

  test('has a draft that takes empty lists', () => {
    const isList = (value) => Array.isArray(value) && !value[0]?.page;
    const emptied = JSON.parse(JSON.stringify(sample, (_key, value) => (isList(value) ? [] : value)));
    expect(draftFor(sample, emptied).warnings).toEqual([]);
  });
});

test('a GeoJSON pair has its longitude first', () => {
  const [, make] = APIS['GeoJSON features'];
  expect(decodeURIComponent(draftFor(make(NAMES, 1250)).html)).toContain('-33.5,12.5');
});

test('a sample with one day, or one series, gives a draft for several', () => {
  const [, slots] = APIS['slots keyed by day'];
  expect(draftFor(slots(['Fern']), slots(NAMES)).text).toContain('Thu, May 8');
  const [, series] = APIS['series of pairs'];
  expect(draftFor(series(['Fern'], 5), series(NAMES, 5)).text).toContain('Sedge');
});

test('measures in different units do not share an axis', () => {
  const [, make] = APIS['parallel lists with units'];
  const { text, notes } = draftFor(make(NAMES, 1250));
  expect(text).not.toContain('Wind');
  expect(notes).toContain('Other lists are not drawn: daily.wind.');
});

test.each([
  ['a currency', [{ name: 'Fern', price: 4.5 }], 'names no currency'],
  ['minor units', [{ name: 'Fern', price: { amount: 450, currency: 'USD' } }], 'taken as minor units'],
  ['major units', [{ name: 'Fern', price: 45, currency: 'USD' }], 'shown as sent'],
  ['a zone', { slots: ['2031-05-06T09:00', '2031-05-06T10:00'] }, 'name no zone'],
  ['a base URL', [{ name: 'Fern', price: 4.5, image: '/fern.jpg' }], '"baseUrl": image.'],
  ['fields', [{ name: 'Fern', price: 4.5, shelf: 3 }], 'Left out: shelf.'],
  ['an empty list', { results: [] }, 'a sample with items may give a better draft: results.'],
  ['plain text', 'It is raining.', /^$/],
  ['nothing', null, 'no value to show'],
])('the notes say what is not known: %s', (_, sample, note) => {
  expect(draftFor(sample).notes).toMatch(note);
});

test('any JSON gives a draft that can be read', async () => {
  const key = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 4 }),
    fc.constantFrom(
      'name',
      'price',
      'date',
      'data',
      'slots',
      'columns',
      'id',
      '$each',
      '{{',
      '}}',
      'let',
      '7',
      '__proto__',
    ),
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(null, true, 0, 1999, 2.5, 'Fern', '{{ x', '09:00', '2031-05-06', 1_935_824_400),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(key, tie('value'), { maxKeys: 4 }),
    ),
  }));
  const property = fc.property(value, (sample) => {
    expect(parseMapping(proposeMapping(sample).mapping)).toHaveLength(1);
  });
  await fc.assert(property, { ...seeded, numRuns: 600 });
});

test('a draft stays short, however wide, deep or circular the sample', () => {
  const wide = Object.fromEntries(Array.from({ length: 5000 }, (_, index) => [`field ${index} of`, index]));
  const circular = { name: 'Fern' };
  Object.assign(circular, { left: circular, right: [circular, circular] });
  for (const sample of [wide, [wide, wide], circular]) {
    expect(JSON.stringify(proposeMapping(sample)).length).toBeLessThan(4000);
  }
});
