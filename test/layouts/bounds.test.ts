import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkAnswer } from '../../src/cards/answer.ts';
import { contextFor } from '../../src/cards/draw.ts';
import { defaultLimits } from '../../src/config/limits.ts';
import { instantAt, wallClockAt } from '../../src/fields/date.ts';
import { seeded } from '../support/arbitraries.ts';
import { draw, layouts, toolResponse, widgetControls } from '../support/cards.ts';
import { times } from '../support/responses.ts';

const inWidget = (toolType, uiData, options = {}) =>
  draw(toolResponse(toolType, uiData), { controls: widgetControls, view: { page: 9999 }, ...options });
const long = '"'.repeat(400_000);

test.each([
  ['generic', times(240_000, () => 0), 400_000],
  ['generic', { [long]: long }, 400_000],
  ['productList', { products: times(500, () => ({ name: 'Lamp', description: long.slice(0, 1000) })) }, 1_400_000],
  ['searchResults', { query: long, results: [long] }, 300_000],
  ['summary', { status: long }, 150_000],
  ['contactCard', { name: long }, 20_000],
])('a long %s is shortened, and says so to the visitor and the tool', (toolType, uiData, most) => {
  const { html, warnings } = inWidget(toolType, uiData);
  expect(html.length).toBeLessThan(most);
  expect(html).toContain('Shortened, because');
  expect(warnings.at(-1).message).toContain('shortened');
});

test.each([
  ['searchResults', { results: [{ title: 'A', url: `https://a.example/${'é'.repeat(20_000)}` }] }],
  ['searchResults', { results: [{ title: 'A', url: `https://${'é'.repeat(2000)}.example` }] }],
  ['contactCard', { name: 'A', address: 'a\n'.repeat(20_000) }],
])('a huge link or address in a %s is left out with a warning', (toolType, uiData) => {
  const { html, warnings } = inWidget(toolType, uiData);
  expect(html.length).toBeLessThan(2000);
  expect(warnings[0].message).toMatch(/Left out: it is too long/);
});

test('a card past maxCardBytes is a notice that takes no answer, and a fault', () => {
  const faults = [];
  const options = { limits: { ...defaultLimits, maxCardBytes: 5000 }, onFault: (error) => faults.push(error.message) };
  const { html } = inWidget('toolApproval', { input: { body: 'é'.repeat(3000) } }, options);
  expect(html).toContain('This is too large to show');
  expect(html).not.toContain('<button');
  expect(faults).toEqual([expect.stringContaining('CUECARD_MAX_CARD_BYTES')]);
});

test('an approval of very many arguments shows them all as one', () => {
  const { html } = inWidget('toolApproval', { input: Object.fromEntries(times(20_000, (n) => [`k${n}`, n])) });
  expect(html).toContain('k19999');
  expect(html.length).toBeLessThan(600_000);
});

test('a crowded month is paged by days, and each day leads to its slots', () => {
  const availableDates = times(2000, (n) => new Date(Date.UTC(2027, 0, 1) + n * 1_200_000).toISOString());
  const page = (view) => inWidget('datePicker', { availableDates }, { view }).html;
  const first = page({});
  expect(first.length).toBeLessThan(80_000);
  const linked = new Set(Array.from(first.matchAll(/page=(\d+)/g), ([, number]) => Number(number)));
  const pages = [first, ...[...linked].map((number) => page({ page: number }))];
  const offered = pages.flatMap((html) => Array.from(html.matchAll(/datetime="([^"]+)"/g), ([, slot]) => slot));
  expect(offered).toEqual(availableDates);
});

test.each([{ until: '2027-02-01' }, { begin: 'early' }, { endsAt: '2027-02-01' }])(
  'a day with %o is offered, with a warning',
  (rest) => {
    const { html, warnings } = inWidget('datePicker', { availableDates: [{ date: '2027-01-12', ...rest }] });
    expect(html).toContain('value="2027-01-12"');
    expect(warnings).toHaveLength(1);
  },
);

test('a day with a field that is not read can be answered with its own value', () => {
  const day = { date: '2027-01-12', until: '2027-02-01' };
  const { card } = inWidget('datePicker', { availableDates: [day], selectedDate: day });
  const answer = checkAnswer(card, { action: 'submit', value: day }, contextFor(card, { id: 'card' }));
  expect(answer).toMatchObject({ value: day, text: 'Tuesday, January 12, 2027' });
});

test('a form of very many options gets a warning', () => {
  const fields = times(21, (n) => ({ name: `f${n}`, options: times(500, String) }));
  expect(inWidget('form', { fields }).warnings[0].message).toContain('may be too large');
});

test('remembered offsets follow a change of the clocks', () => {
  const hours = times(24 * 12, (hour) => Date.UTC(2027, 2, 8, hour));
  const shown = hours.map((instant) => wallClockAt(instant, 'America/New_York'));
  expect(shown).toEqual(hours.map((ms) => ms - (ms < Date.UTC(2027, 2, 14, 7) ? 5 : 4) * 3_600_000));
  expect(shown.map((wallClock) => instantAt(wallClock, 'America/New_York'))).toEqual(hours);
});

test('the output of every layout is bounded by the size of its input', async () => {
  const examples = [...layouts.byName.values()].flatMap((layout) => layout.examples.map(({ response }) => response));
  const filler = fc.constantFrom('"', '<', '&', 'é ', 'a\n', '\u202e');
  const property = fc.property(fc.constantFrom(...examples), filler, fc.nat(1500), (example, unit, count) => {
    const grow = (key, value) =>
      typeof value === 'string' && key !== 'toolType' && !/\d{4}/.test(value) ? value + unit.repeat(count) : value;
    const sent = JSON.stringify(example, grow);
    let html = '';
    try {
      ({ html } = draw(JSON.parse(sent), { controls: widgetControls, view: { page: 9999 }, onFault: () => {} }));
    } catch (error) {
      expect(error.status).toBe(422);
    }
    expect(Buffer.byteLength(html)).toBeLessThan(Math.min(30_000 + 30 * sent.length, defaultLimits.maxCardBytes));
  });
  await fc.assert(property, { ...seeded, numRuns: 100 });
});
