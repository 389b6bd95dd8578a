import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  address,
  availability,
  count,
  currency,
  date,
  flag,
  image,
  link,
  money,
  number,
  rating,
  text,
} from '../../src/fields/index.ts';
import { formatMoney } from '../../src/fields/money.ts';
import { Problem } from '../../src/lib/problem.ts';
import { draw, layouts, toolResponse } from '../support/cards.ts';
import { outcome, readField } from './read-field.ts';

const seeded = { seed: 8, numRuns: 300 };
const READERS = { address, availability, count, currency, date, flag, image, link, money, number, rating, text };
const key = fc.constantFrom(
  ...'value amount currency url src name text start date ratingValue status city toString __proto__'.split(' '),
);
const word = fc.constantFrom(
  '',
  ' ',
  '29.99',
  'usd',
  '4/5',
  '2027-03-01',
  '03/05/2027',
  '//a.example',
  'javascript:1',
  '<b>a',
  'yes',
);

/** JSON with the keys and words that readers look for, in places where they do not belong. */
function sentWith(keys) {
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(word, fc.jsonValue({ maxDepth: 0 })),
      fc.array(tie('json'), { maxLength: 3 }),
      fc.dictionary(keys, tie('json'), { maxKeys: 4 }),
    ),
  }));
  return json.map((value) => JSON.parse(JSON.stringify(value)));
}

function unlessRefused(read) {
  try {
    return read();
  } catch (error) {
    expect(error).toBeInstanceOf(Problem);
    expect(error.errors[0].path).toBeTruthy();
  }
}

test.each(Object.keys(READERS))('%s reads, leaves out or refuses anything, and changes nothing', (name) =>
  fc.assert(
    fc.property(sentWith(key), (value) => {
      const before = JSON.stringify(value);
      const read = unlessRefused(() => readField(READERS[name], value));
      expect(JSON.stringify(value)).toBe(before);
      if (read?.warnings.length) expect(read.data).toBeUndefined();
      if (read?.data && READERS[name] === link) expect(read.data).toMatch(/^(https?|mailto|tel):/);
      if (read?.data && READERS[name] === image) expect(read.data).toMatch(/^https?:/);
    }),
    seeded,
  ),
);

/** Replaces the value at a path that the numbers choose. */
function damage(value, [step, ...steps], replacement) {
  const keys = typeof value === 'object' && value ? Object.keys(value) : [];
  if (step === undefined || keys.length === 0) return replacement;
  const chosen = keys[step % keys.length];
  return Object.assign(structuredClone(value), { [chosen]: damage(value[chosen], steps, replacement) });
}

test.each([...layouts.byName.values()])(
  '$name draws or refuses an example with any one value replaced',
  ({ name, examples }) => {
    const example = fc.constantFrom(...examples.slice(0, 3).map(({ response }) => response.client_side_data.uiData));
    const path = fc.array(fc.nat(), { minLength: 1, maxLength: 4 });
    const property = fc.property(example, path, sentWith(key), (uiData, steps, value) => {
      const drawn = unlessRefused(() => draw(toolResponse(name, damage(uiData, steps, value))));
      expect(drawn?.html ?? '').not.toMatch(/\[object Object\]|\bNaN\b|="javascript:/);
    });
    return fc.assert(property, { ...seeded, numRuns: 150 });
  },
);

test('a price is the same as a number, as text or with its currency, to the cent', () =>
  fc.assert(
    fc.property(fc.nat(), (cents) => {
      const expected = new Intl.NumberFormat('en', { style: 'currency', currency: 'USD' }).format(cents / 100);
      for (const sent of [cents / 100, ` ${(cents / 100).toFixed(2)} `, { amount: cents * 0.01, currencyCode: 'usd' }])
        expect(formatMoney(outcome(money, sent), 'USD', 'en')).toBe(expected);
    }),
    seeded,
  ));

test('text comes back from being escaped and wrapped in HTML', () =>
  fc.assert(
    fc.property(fc.stringMatching(/^[a-z<>&"é;#]{1,12}$/), (words) => {
      const escaped = words.replace(/[<>&"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
      expect(outcome(text, `<p><b>${escaped}</b></p>`)).toBe(words);
    }),
    seeded,
  ));

test('a day stays that day, and an instant that instant', () =>
  fc.assert(
    fc.property(fc.date({ min: new Date(1971, 0), max: new Date(2200, 0), noInvalidDate: true }), (moment) => {
      const day = moment.toISOString().slice(0, 10);
      expect(outcome(date, day, { timeZone: 'Pacific/Auckland' })).toMatchObject({ kind: 'day', ms: Date.parse(day) });
      expect(outcome(date, moment.toISOString()).ms).toBe(moment.getTime());
    }),
    seeded,
  ));
