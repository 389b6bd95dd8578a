import { expect, test } from 'vitest';
import { checkAnswer } from '../../../src/cards/answer.ts';
import { draw, siteControls, toolResponse } from '../../support/cards.ts';

function calendar(uiData, timeZone = 'UTC') {
  const { html, card, warnings } = draw(toolResponse('datePicker', uiData), { timeZone, now: Date.UTC(2028, 3) });
  const all = (pattern) => [...html.matchAll(pattern)].map((match) => match[1]);
  const context = { locale: 'en-GB', timeZone, t: (key) => key };
  return {
    card,
    days: all(/data-date="2028-([\d-]+)"(?! aria-disabled)/g),
    slots: all(/datetime="2028-04-(.{8})/g),
    warned: warnings.map(({ path }) => path.replace('client_side_data.uiData.', '')),
    answer: (value) => checkAnswer(card, { action: 'submit', value }, context).value,
  };
}

const at = (time) => `2028-04-${time}Z`;
const span = (from, to) => ({ start: at(from), end: at(to) });
const date = '2028-04-04';
const DENVER = 'America/Denver';

test.each([
  { booked: true },
  { IsBooked: 'Y' },
  { is_reserved: 1 },
  { isAvailable: 'false' },
  { 'slot-available': 0 },
  { Status: ' TAKEN ' },
  { state: 'Sold Out' },
  { availability: 'not_available' },
  { availability: { status: 'reserved' } },
  { status: { code: 'HELD' } },
  { attributes: { bookable: false } },
  { spots_left: '0' },
  { capacity: { total: 6, remaining: 0 } },
  { capacity: 6, booked: 6 },
  { bookedBy: 'Ines' },
  { appointment_status: 'booked' },
  { type: 'BUSY' },
  { status: 'open', available: true, full: true },
])('a slot with %j is neither offered nor taken as an answer', (sign) => {
  const taken = { start: at('04T09:00'), ...sign };
  const drawn = calendar({ availableDates: [taken, at('04T10:00')] });
  expect(drawn).toMatchObject({ slots: ['04T10:00'], warned: [] });
  for (const value of [taken, taken.start]) expect(() => drawn.answer(value)).toThrow('dateNotOffered');
});

test.each([
  { booked: 'false', status: 'FREE' },
  { capacity: 6, booked: 1 },
  { available: 3, waitlistRemaining: 0, parkingAvailable: false },
  { state: 'NM', doctor: { status: 'locum' } },
  { type: 'full', status: null, bookedBy: null },
])('a slot with %j is offered', (sign) => {
  expect(calendar({ availableDates: [{ start: at('04T09:00'), ...sign }] })).toMatchObject({
    slots: ['04T09:00'],
    warned: [],
  });
});

test.each(['tbc', 2, { id: 2 }])('the status %j is not offered, with a warning', (status) => {
  const drawn = calendar({ availableDates: [{ date, slots: ['08:00', { time: '09:00', status }] }] });
  expect(drawn).toMatchObject({ slots: ['04T08:00'], warned: ['availableDates[0].slots[1].status'] });
});

test('a slot that is listed again as taken goes, unless a field tells the two apart', () => {
  const taken = { start: at('04T09:00'), room: 'A', booked: true };
  const other = { start: taken.start, room: 'B' };
  expect(calendar({ availableDates: [taken.start, taken] }).slots).toEqual([]);
  const drawn = calendar({ availableDates: [taken, other] });
  expect(drawn.answer(taken.start)).toEqual(other);
  expect(() => drawn.answer(taken)).toThrow('dateNotOffered');
});

test.each([
  [[{ date, slots: ['09:00', '2:30 pm'] }], ['04T09:00', '04T14:30']],
  [[{ date, times: ['09:00-10:00', '1 – 2 pm', '23:30-00:00'] }], ['04T09:00', '04T13:00', '04T23:30']],
  [[{ date, slots: ['09:00:00-05:00', '16:00-05:00'] }], ['04T14:00', '04T21:00']],
  [[{ date: at('04T00:00'), time_slots: [{ from: '9h15', to: '10h' }] }], ['04T09:15']],
  [[{ date, timeZone: 'Asia/Seoul', slots: ['10:00', `${date}T11:00`] }], ['04T01:00', '04T02:00']],
  [[{ date, available: ['09:00'] }], ['04T09:00']],
  [[{ date, available: [] }], []],
  [[{ date, slots: { morning: ['09:00'], evening: ['19:00'] } }], ['04T09:00', '04T19:00']],
  [[{ date, slots: ['09:00', '10:00'], bookedSlots: ['08:30-09:30'] }], ['04T10:00']],
  [{ [date]: ['09:00', { time: at('04T10:00') }], '2028-04-05': [] }, ['04T09:00', '04T10:00']],
  [{ '04.04.2028': { '09:00': true, '10:00': 'booked' } }, ['04T09:00']],
  [
    [
      { date, slots: [] },
      { date, slots: null },
    ],
    [],
  ],
  [[{ date, closed: true, slots: [{ time: '09:00', available: true }] }], []],
  [[{ date, status: 'closed' }, at('04T09:00')], []],
])('%j offers %j, and takes each answer back', (availableDates, slots) => {
  const drawn = calendar({ availableDates });
  expect(drawn).toMatchObject({ slots, days: slots.length > 0 ? ['04-04'] : [], warned: [] });
  const values = slots.map((slot) => drawn.answer(at(slot)));
  expect(values.map(drawn.answer)).toEqual(values);
  expect(calendar({ availableDates: values }).slots).toEqual(slots);
});

test('a midnight that a day holds is a slot', () => {
  expect(calendar({ availableDates: [{ date, slots: ['00:00'] }] }).slots).toEqual(['04T00:00']);
});

test.each([
  [{ breaks: ['12:00-13:00'] }, ['availableDates[0].breaks']],
  [{ appointments: [{ time: '09:00' }] }, ['availableDates[0].appointments']],
  [{ hours: '09:00-17:00', openingTimes: ['09:00-17:00'], tags: ['quiet'] }, []],
])('a day with %j stays a day, and warns of %j', (fields, warned) => {
  expect(calendar({ availableDates: [{ date, ...fields }] })).toMatchObject({ days: ['04-04'], slots: [], warned });
});

test("a nested slot's answer has the fields of its day", () => {
  const { answer } = calendar({
    availableDates: [{ date, room: 4, open: true, slots: ['09:00', { id: 8, start: '10:00' }] }],
  });
  expect(answer(`${date} 09:00`)).toEqual({ date, room: 4, time: '09:00' });
  expect(answer(`${date} 10:00`)).toEqual({ date, room: 4, id: 8, start: '10:00' });
  expect(() => answer(date)).toThrow('pickTime');
});

test.each([
  [[at('04T00:00')], ['03T22:00', '04T16:00'], []],
  [[span('03T22:15', '04T16:00')], ['04T16:00'], []],
  [[span('04T00:00', '05T00:00')], ['03T22:00'], []],
  [[date], ['03T22:00', '04T00:00'], []],
  [{ [date]: ['10:15'], '2028-04-03': false }, ['03T22:00', '04T00:00'], []],
  [[at('03T00:00')], ['04T16:00'], ['blockedDates']],
])('blocking %j leaves %j', (blockedDates, slots, warned) => {
  const availableDates = [span('03T22:00', '03T22:30'), at('04T00:00'), span('04T16:00', '04T16:30')];
  expect(calendar({ availableDates, blockedDates }, DENVER)).toMatchObject({ slots, warned });
});

test('a blocked day closes the slots that are listed under it, in any zone', () => {
  const availableDates = [date, '2028-04-05'].map((date) => ({ date, tz: 'Asia/Seoul', slots: ['10:00'] }));
  expect(calendar({ availableDates, blockedDates: [date] }, DENVER)).toMatchObject({
    slots: ['05T01:00'],
    days: ['04-04'],
  });
});

test('a blocked span closes each whole day that it touches', () => {
  const availableDates = ['2028-04-03', date, '2028-04-05', '2028-04-06'];
  for (const blocked of [span('04T00:00', '06T00:00'), span('04T15:00', '05T15:00')]) {
    expect(calendar({ availableDates, blockedDates: [blocked] }, DENVER).days).toEqual(['04-03', '04-06']);
  }
});

test.each([
  [span('04T00:00', '04T00:30'), ['04-03'], ['04T00:00']],
  [{ start: at('04T00:00'), duration_minutes: 45 }, ['04-03'], ['04T00:00']],
  [span('04T00:00', '05T00:00'), ['04-04'], []],
  [span('04T00:00', '04T23:59:59'), ['04-04'], []],
  [{ start: `${date}T00:00+09:00`, end: '2028-04-05T00:00+09:00' }, ['04-04'], []],
  [{ start: `${date}T00:00+09:00`, isAllDay: true }, ['04-04'], []],
  ['04.05.2028', ['05-04'], []],
])('%j is on %j, with the slots %j', (entry, days, slots) => {
  const drawn = calendar({ availableDates: [entry] }, DENVER);
  expect(drawn).toMatchObject({ days, slots, warned: [] });
  expect(drawn.answer(entry)).toEqual(entry);
});

test('an unreadable slot is not offered, and one that is blocked closes its day', () => {
  expect(calendar({ availableDates: [{ date, slots: ['09:00', 'lunch'] }] })).toMatchObject({
    slots: ['04T09:00'],
    warned: ['availableDates[0].slots[1]'],
  });
  const blockedDates = [{ date, slots: ['lunch'] }];
  expect(calendar({ availableDates: [at('04T12:00'), at('05T12:00')], blockedDates })).toMatchObject({
    slots: ['05T12:00'],
    warned: ['blockedDates[0].slots[0]'],
  });
  expect(calendar({ availableDates: [{ date, slots: ['lunch'] }] }).days).toEqual([]);
});

test('a span whose slots cannot be read is left out, and the calendar is kept', () => {
  const span = { start: at('04T09:00'), slots: ['A'] };
  expect(calendar({ availableDates: [span, at('05T12:00')] })).toMatchObject({
    slots: ['05T12:00'],
    warned: ['availableDates[0].slots[0]'],
  });
  const availableDates = [at('04T12:00'), at('05T12:00')];
  expect(calendar({ availableDates, blockedDates: [span] }).slots).toEqual(['05T12:00']);
});

test('the warning for an unreadable slot names the cause', () => {
  const uiData = { availableDates: [{ date, timeZone: 'Pacific Time', slots: ['09:00'] }] };
  const { warnings } = draw(toolResponse('datePicker', uiData));
  expect(warnings).toMatchObject([{ message: expect.stringContaining('unknown time zone') }]);
});

test('too many slots are refused', () => {
  const day = { date, slots: Array(5001).fill('09:00') };
  expect(() => calendar({ availableDates: [day, day] })).toThrow(/too many days and slots.*CUECARD_MAX_ROWS/);
});

test("a site's page keeps the selected slot in another month", () => {
  const uiData = { availableDates: [at('04T09:00')], selectedDate: at('04T09:00') };
  const { html } = draw(toolResponse('datePicker', uiData), { controls: siteControls, view: { month: '2028-05' } });
  expect(html).toMatch(/value="2028-04-04T09:00:00.000Z" hidden checked.*Tuesday, April 4, 2028.*9:00/s);
});

test('the question is the purpose', () => {
  const { card } = calendar({ purpose: 'Pick a lesson' });
  expect(card.layout.answer.question(card.data)).toBe('Pick a lesson');
});
