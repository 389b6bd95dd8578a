import { CalendarDate, getDayOfWeek } from '@internationalized/date';
import { memoize } from '../lib/memoize.ts';

/** What a date's text says, before anyone's time zone is applied. */
export interface WrittenDate {
  day: CalendarDate;
  /** Milliseconds after midnight. */
  time?: number;
  /** Milliseconds ahead of UTC. */
  offset?: number;
  /** As in `2027-03-05T09:00[Europe/Paris]`. */
  zone?: string | undefined;
}

/** A date that cannot be read. The message is its cause, and never quotes the value. */
export class DateError extends Error {}

export const UNREADABLE = 'is not a date that can be read: send YYYY-MM-DD, or a time such as 2027-03-05T14:30:00Z';
const LONGEST = 100;

const TIME =
  /(?:t|,? (?:at )?)(\d\d?)(?::(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?(?:([ap])\.?m\.?)?| ?([ap])\.?m\.?) ?(z|utc|gmt)?(?:([+-])(\d\d?):?(\d\d)?)?(?: \([a-z ]+\)|\[([\w/+-]+)\])?$/;
/** Most dates are written so, and need no tidying. */
const ISO = /^\d{4}-[\dTZ:.+-]+$/;
const COMPACT_TIME = /^(\d{8}t\d\d)(\d\d)(\d\d)?/;
const YEAR_FIRST = /^(\d{4})(?:[-/.年](\d\d?)[-/.月](\d\d?)日?|(\d\d)(\d\d))$/;
const DOTTED = /^(\d\d?)\. ?(\d\d?)\. ?(\d{4})\.?$/;
const YEAR_LAST = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})$/;
const NAMED_MONTH = /^(?:([a-z]+) )?(?:([a-z]+) (\d\d?)|(\d\d?) ([a-z]+)) (\d{4})$/;

const MONTHS = englishNames({ month: 'long' }, 12, (index) => Date.UTC(2023, index));
const WEEKDAYS = englishNames({ weekday: 'long' }, 7, (index) => Date.UTC(2023, 0, 1 + index));

/** `Date.parse` would guess at 03/05/2027, roll 30 February over, and use the server's own zone. */
export function parseWrittenDate(written: string): WrittenDate {
  if (written.length > LONGEST) throw new DateError(UNREADABLE);
  const text = ISO.test(written)
    ? written.toLowerCase()
    : tidy(written).replace(COMPACT_TIME, (_, hour, minute, second = '00') => `${hour}:${minute}:${second}`);
  const time = TIME.exec(text);
  return time ? { day: rememberedDay(text.slice(0, time.index)), ...parseTime(time) } : { day: rememberedDay(text) };
}

function tidy(written: string): string {
  return written.normalize('NFKC').trim().toLowerCase().replace(/\s+/g, ' ');
}

const rememberedDay = memoize(parseDay);

/** A time with no day, such as `9:30 am`, or a range, such as `09:00-09:30`. `length` is in milliseconds. */
interface WrittenTime extends Omit<WrittenDate, 'day'> {
  time: number;
  length?: number;
}

const TIME_ONLY = /^\s*\d\d?(?::|h|\.\d\d(?![.\d])|\s?[ap]\.?m|\s?(?:[-–—]|to)\s?\d\d?(?::\d\d)?\s?[ap]\.?m)/i;
const TIME_RANGE = /^(.+?)( ?(?:[-–—~]|to) ?)(\d.*)$/;
const LONGEST_NIGHT_SLOT = milliseconds(6, 0);

export function isTimeOnly(value: unknown): value is string {
  return typeof value === 'string' && TIME_ONLY.test(value);
}

export function parseWrittenTime(written: string): WrittenTime {
  if (written.length > LONGEST) throw new DateError(UNREADABLE);
  const text = tidy(written).replace(
    /(?<![:\d])(\d\d?)(?:h(\d\d)?|\.(\d\d))(?!\d)/g,
    (_, hour, a, b) => `${hour}:${a ?? b ?? '00'}`,
  );
  const [, from, dash, to] = TIME_RANGE.exec(text) ?? [];
  if (!from || !to) return parseClock(text);
  // In 14:00:00-05:00 and 14:00-0500, what follows the hyphen is an offset.
  if (dash === '-' && (/^\d+$/.test(to) || (/:.*:/.test(from) && !/:.*:/.test(to)))) return parseClock(text);

  const end = parseClock(to);
  const lengthFrom = ({ time }: WrittenTime): number => (end.time - time + milliseconds(24, 0)) % milliseconds(24, 0);
  // In "11-1 pm" and "1-2 pm", the start is in whichever half of the day makes the range shorter.
  const halves = /[ap]\.?m/.test(to) && /^(?:0?\d|1[0-2])(?::\d\d)?$/.test(from) ? ['am', 'pm'] : [''];
  const start = halves.map((half) => parseClock(from + half)).reduce((a, b) => (lengthFrom(b) < lengthFrom(a) ? b : a));
  const length = lengthFrom(start) || milliseconds(24, 0);
  const isOffset = dash === '-' && /^(?:0[1-9]|1[0-2]):\d\d$/.test(to) && end.time <= start.time;
  return isOffset && length > LONGEST_NIGHT_SLOT ? parseClock(text) : { ...end, ...start, length };
}

function parseClock(text: string): WrittenTime {
  const match = TIME.exec(` ${text.replace(/^24:00(?!:[^0])/, '00:00')}`);
  if (match?.index !== 0) throw new DateError('is not a time that can be read: send one such as 14:30');
  const { time = 0, ...rest } = parseTime(match);
  return { time: /^24:00/.test(text) ? milliseconds(24, 0) : time, ...rest };
}

function parseDay(text: string): CalendarDate {
  const iso = YEAR_FIRST.exec(text);
  if (iso) return existingDay(Number(iso[1]), Number(iso[2] ?? iso[4]), Number(iso[3] ?? iso[5]));

  const dotted = DOTTED.exec(text);
  // Full stops mean that the day comes first, unless the second number can be no month.
  if (dotted && Number(dotted[2]) <= 12) return existingDay(Number(dotted[3]), Number(dotted[2]), Number(dotted[1]));

  const numeric = YEAR_LAST.exec(text);
  if (!numeric) return parseNamedMonth(text);
  const [first, second] = [Number(numeric[1]), Number(numeric[2])];
  if (first !== second && first <= 12 && second <= 12) {
    throw new DateError('is ambiguous, because the day or the month could come first: send YYYY-MM-DD');
  }
  return existingDay(Number(numeric[3]), Math.min(first, second), Math.max(first, second));
}

function parseNamedMonth(text: string): CalendarDate {
  const words = text.replace(/(?<=\d)(?:st|nd|rd|th)\b|\b(?:of|the)\b/g, '').replace(/[ ,./-]+/g, ' ');
  const [, weekday, monthFirst, daySecond, dayFirst, monthSecond, year] = NAMED_MONTH.exec(words.trim()) ?? [];
  const month = indexOfName(MONTHS, monthFirst ?? monthSecond ?? '');
  if (month < 0) throw new DateError(UNREADABLE);
  const day = existingDay(Number(year), month + 1, Number(dayFirst ?? daySecond));
  if (weekday && indexOfName(WEEKDAYS, weekday) !== getDayOfWeek(day, 'en-US', 'sun')) {
    throw new DateError('does not fall on the weekday that it names: send YYYY-MM-DD');
  }
  return day;
}

function existingDay(year: number, month: number, day: number): CalendarDate {
  const date = new CalendarDate(year, month, day);
  // Years below 1000 are placeholders, such as .NET's 0001-01-01.
  if (year >= 1000 && date.month === month && date.day === day) return date;
  throw new DateError('is not a day of the calendar: send a real one as YYYY-MM-DD');
}

function parseTime(match: RegExpExecArray): Omit<WrittenDate, 'day'> {
  const [, hours, minutes = 0, seconds = 0, fraction = 0, longHalf, shortHalf, utc, sign, ...rest] = match;
  const [offsetHours = 0, offsetMinutes = 0, zone] = rest;
  const half = longHalf ?? shortHalf;
  const tooLarge = [minutes, seconds, offsetMinutes].some((part) => Number(part) > 59) || Number(offsetHours) > 14;
  if (tooLarge || Number(hours) > (half ? 12 : 23)) {
    throw new DateError('has an impossible time or offset: send a time from 00:00 to 23:59');
  }
  const hour = half ? (Number(hours) % 12) + (half === 'p' ? 12 : 0) : Number(hours);
  const time =
    milliseconds(hour, Number(minutes)) + Number(seconds) * 1000 + Math.floor(Number(`0.${fraction}`) * 1000);
  if (!utc && !sign) return { time, zone };
  return { time, offset: milliseconds(Number(offsetHours), Number(offsetMinutes)) * (sign === '-' ? -1 : 1) };
}

function milliseconds(hours: number, minutes: number): number {
  return (hours * 60 + minutes) * 60_000;
}

function indexOfName(names: string[], word: string): number {
  return word.length < 3 ? -1 : names.findIndex((name) => name.startsWith(word));
}

function englishNames(options: Intl.DateTimeFormatOptions, length: number, at: (index: number) => number): string[] {
  const format = new Intl.DateTimeFormat('en', { ...options, timeZone: 'UTC' });
  return Array.from({ length }, (_, index) => format.format(at(index)).toLowerCase());
}
