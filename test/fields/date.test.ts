import { expect, test } from 'vitest';
import { defaultLimits } from '../../src/config/limits.ts';
import { date } from '../../src/fields/date.ts';
import { readWith } from '../../src/fields/reading.ts';

const read = (value) => readWith(date, value, ['date'], { limits: defaultLimits }).data;

test.each([
  ['2027-03-05', 'day', '2027-03-05'],
  [' 2027/3/5 ', 'day', '2027-03-05'],
  [20270305, 'day', '2027-03-05'],
  ['2027年3月5日', 'day', '2027-03-05'],
  ['March 5, 2027', 'day', '2027-03-05'],
  ['Friday, the 5th of March 2027', 'day', '2027-03-05'],
  ['05-Aug-2027', 'day', '2027-08-05'],
  ['25/12/2027', 'day', '2027-12-25'],
  ['12/25/2027', 'day', '2027-12-25'],
  ['03.03.2027', 'day', '2027-03-03'],
  [{ year: 2027, month: 3, day: 5 }, 'day', '2027-03-05'],
  [{ start: { date: '2027-03-05' }, end: { date: '2027-03-06' } }, 'day', '2027-03-05'],
  ['2027-03-05 14:30:00.000', 'wallClock', '2027-03-05T14:30Z'],
  ['March 5, 2027 at 12:30 AM', 'wallClock', '2027-03-05T00:30Z'],
  [{ date: '2027-03-05', time: '2pm' }, 'wallClock', '2027-03-05T14:00Z'],
  ['2027-03-05T14:30:00+05:30', 'instant', '2027-03-05T09:00Z'],
  ['2027-03-05 14:30:00-08', 'instant', '2027-03-05T22:30Z'],
  ['20270305T143000Z', 'instant', '2027-03-05T14:30Z'],
  ['Fri, 05 Mar 2027 14:30:00 GMT', 'instant', '2027-03-05T14:30Z'],
  ['2027-03-05T14:30[Europe/Paris]', 'instant', '2027-03-05T13:30Z'],
  [{ start_time: '2027-03-05T14:30:00Z' }, 'instant', '2027-03-05T14:30Z'],
  [{ start: { dateTime: '2027-03-05T14:30:00', timeZone: 'Asia/Tokyo' } }, 'instant', '2027-03-05T05:30Z'],
  [1800000000, 'instant', '2027-01-15T08:00Z'],
  [1800000000000, 'instant', '2027-01-15T08:00Z'],
])('reads %j and keeps it as sent', (sent, kind, iso) => {
  expect(read(sent)).toMatchObject({ kind, ms: Date.parse(iso), sent });
});

test.each([
  ['03/05/2027', 'ambiguous'],
  ['2027-02-29', 'not a day'],
  ['13/13/2027', 'not a day'],
  ['2027-03-05T25:00', 'impossible time'],
  ['Monday, March 5, 2027', 'weekday'],
  ['March 5', 'YYYY-MM-DD'],
  ['25/12/27', 'YYYY-MM-DD'],
  ['2027-03-05 09:00 CST', 'YYYY-MM-DD'],
  [true, 'YYYY-MM-DD'],
  [{ id: 4 }, 'YYYY-MM-DD'],
  [{ start: '2027-03-05', end: '2027-03-09' }, 'range'],
  [{ dateTime: '2027-03-05T09:00', timeZone: 'Mars' }, 'time zone'],
])('refuses %j with its cause', (sent, cause) => {
  const errors = [{ path: 'date', message: expect.stringContaining(cause) }];
  expect(() => read(sent)).toThrow(expect.objectContaining({ status: 422, errors }));
});
