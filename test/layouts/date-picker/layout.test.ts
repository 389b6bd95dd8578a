import { expect, test } from 'vitest';
import { draw, toolResponse } from '../../support/cards.ts';

const now = Date.parse('2027-06-01T02:00Z');
const LOS_ANGELES = { timeZone: 'America/Los_Angeles' };

function calendar(uiData, options = {}) {
  const { html } = draw(toolResponse('datePicker', uiData), { now, ...options });
  const all = (pattern) => [...html.matchAll(pattern)].map((match) => match[1].replace(/\s/g, ' '));
  return {
    html,
    months: all(/<caption>(.*?)</g),
    weekdays: all(/abbr="(.*?)"/g),
    open: all(/data-date="([\d-]+)"(?! aria-disabled)/g),
    selected: all(/data-date="([\d-]+)"[^>]*>\s*<span class="[^"]*cc-is-selected/g),
    today: all(/data-date="([\d-]+)"[^>]*aria-current/g),
    times: all(/<time[^>]*>(.*?)</g),
  };
}

test.each(['America/Los_Angeles', 'Pacific/Auckland'])('plain days and midnights keep their day in %s', (timeZone) => {
  for (const sent of ['2027-03-01', '2027-03-01T00:00:00.000Z', '2027-03-01 00:00:00']) {
    const drawn = calendar({ availableDates: [sent], selectedDate: sent }, { timeZone });
    expect(drawn).toMatchObject({ open: ['2027-03-01'], selected: ['2027-03-01'], times: [] });
  }
});

test.each([
  ['en-US', 'Sunday', 1],
  ['es-ES', 'lunes', 0],
  ['ar-EG', 'السبت', 2],
])('the week in %s starts on %s', (locale, first, blanks) => {
  const { weekdays, html } = calendar({ selectedDate: '2027-03-01' }, { locale });
  expect(weekdays[0]).toBe(first);
  expect(html.split('data-date')[0].split('<td></td>')).toHaveLength(blanks + 1);
});

test('months are Gregorian in every locale', () => {
  expect(calendar({ selectedDate: '2027-03-01' }, { locale: 'th-TH' }).months[0]).toContain('2027');
});

test('slots are listed once, in order, under their day in the named zone', () => {
  const availableDates = ['2027-03-02T01:15:00Z', '2027-03-02T00:00:00Z', '2027-03-01T09:00', '2027-03-01T17:00Z'];
  const drawn = calendar({ availableDates, selectedDate: '2027-03-02T00:00:00Z' }, LOS_ANGELES);
  expect(drawn).toMatchObject({ open: ['2027-03-01'], selected: ['2027-03-01'] });
  expect(drawn.times).toEqual(['9:00 AM', '4:00 PM', '5:15 PM']);
  expect(drawn.html).toContain('Times in Pacific Time');
});

test('a time that comes twice when the clocks go back is told apart', () => {
  const { times } = calendar({ availableDates: ['2027-11-07T08:30Z', '2027-11-07T09:30Z'] }, LOS_ANGELES);
  expect(times).toEqual(['1:30 AM PDT', '1:30 AM PST']);
});

test('a blocked time blocks its slot where slots are offered, else its day', () => {
  const drawn = calendar({
    availableDates: ['2027-03-01T09:00Z', '2027-03-01T10:00Z', '2027-03-02', '2027-03-03T09:00Z', '2027-03-04T09:00Z'],
    blockedDates: ['2027-03-01T09:00Z', '2027-03-02T09:00Z', '2027-03-03T09:00Z', '2027-03-04'],
    selectedDate: '2027-03-02',
  });
  expect(drawn).toMatchObject({ open: ['2027-03-01'], times: ['10:00 AM'], selected: [] });
});

test("with no list, any unblocked day of the viewer's month is open", () => {
  const drawn = calendar({ blockedDates: ['2027-05-04'] }, LOS_ANGELES);
  expect(drawn).toMatchObject({ months: ['May 2027'], today: ['2027-05-31'] });
  expect(drawn.open).toHaveLength(30);
  expect(drawn.open).not.toContain('2027-05-04');
});

test('draws only the months with an open or selected day, past ones too', () => {
  const drawn = calendar({ availableDates: ['2027-09-01', null, '2020-01-31'], selectedDate: '2027-02-01' });
  expect(drawn.months).toEqual(['January 2020', 'February 2027', 'September 2027']);
  expect(drawn.open).toEqual(['2020-01-31', '2027-09-01']);
});

test('an empty list offers nothing', () => {
  expect(calendar({ availableDates: [] }).html).toContain('No dates are available');
});

test('refuses an ambiguous date by its path', () => {
  const errors = [expect.objectContaining({ path: 'client_side_data.uiData.availableDates[1]' })];
  expect(() => calendar({ availableDates: ['2027-03-01', '03/05/2027'] })).toThrow(expect.objectContaining({ errors }));
});

test('draws 10,000 days in a row, but refuses dates scattered over too many months', () => {
  const days = Array.from({ length: 10_000 }, (_, index) => new Date(Date.UTC(2027, 0, 1 + index)).toISOString());
  expect(calendar({ availableDates: days }).open).toHaveLength(10_000);
  const scattered = Array.from({ length: 501 }, (_, index) => `${2000 + index}-01-01`);
  expect(() => calendar({ availableDates: scattered })).toThrow(/too many months.*CUECARD_MAX_ITEMS/);
});

test('a date that says it is taken is not offered', () => {
  const availableDates = [
    { date: '2027-03-01', status: 'available' },
    { date: '2027-03-02', status: 'booked' },
    { date: '2027-03-03', available: false },
  ];
  expect(calendar({ availableDates }).open).toEqual(['2027-03-01']);
});
