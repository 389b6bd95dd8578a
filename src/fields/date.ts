import { fromAbsolute, toCalendarDateTime } from '@internationalized/date';
import { canonicalTimeZone } from '../lib/intl.ts';
import { isRecord } from '../lib/json.ts';
import { memoize } from '../lib/memoize.ts';
import { isAbsent, reader } from './reading.ts';
import { DateError, parseWrittenDate, UNREADABLE } from './written-date.ts';

/** A date that is the same for every viewer. */
export interface DateValue {
  /** A `wallClock` time has no offset, so it is in the conversation's zone. */
  kind: 'day' | 'wallClock' | 'instant';
  /** Milliseconds since 1970. A `day` and a `wallClock` time are counted as if they were in UTC. */
  ms: number;
  /** Written as midnight, in UTC or in no zone: how many APIs spell a plain day. */
  midnight: boolean;
  /** The tool's own value, which an answer returns. */
  sent: unknown;
}

type Moment = Omit<DateValue, 'sent'>;

export const DAY_MS = 86_400_000;

const START_KEYS = ['starttime', 'start', 'startsat', 'startat', 'startdatetime', 'datetime', 'time', 'from'];
const DAY_KEYS = ['date', 'startdate', 'day'];
const END_KEYS = ['end', 'enddate', 'to'];
const TIME_ONLY = /^\d\d?(?::|\s?[ap]\.?m)/i;
// Unix times in seconds and in milliseconds differ in length for every year from 2001 to 2286.
const UNIX_TIME = /^\d{10}(?:\d{3})?$/;

/** Refuses what it cannot read, because a calendar that lacks a date would mislead. */
export const date = reader((value, _context, refuse): DateValue => {
  try {
    return { ...readMoment(value), sent: value };
  } catch (error) {
    if (error instanceof DateError) return refuse(error.message);
    throw error;
  }
});

function readMoment(value: unknown, zone?: unknown): Moment {
  if (isRecord(value)) return readObject(value, zone);
  if (typeof value !== 'string' && typeof value !== 'number') throw new DateError(UNREADABLE);
  const text = String(value).trim();
  if (UNIX_TIME.test(text)) {
    const ms = Number(text.padEnd(13, '0'));
    return { kind: 'instant', ms, midnight: ms % DAY_MS === 0 };
  }

  const { day, time, offset, zone: ownZone = zone } = parseWrittenDate(text);
  const ms = Date.UTC(day.year, day.month - 1, day.day) + (time ?? 0);
  if (time === undefined) return { kind: 'day', ms, midnight: true };
  if (offset !== undefined) return { kind: 'instant', ms: ms - offset, midnight: time === 0 && offset === 0 };
  if (ownZone === undefined) return { kind: 'wallClock', ms, midnight: time === 0 };

  const timeZone = typeof ownZone === 'string' && canonicalTimeZone(ownZone);
  if (!timeZone) throw new DateError('names an unknown time zone: send an offset, or a name such as Europe/Paris');
  const instant = instantAt(ms, timeZone);
  return { kind: 'instant', ms: instant, midnight: time === 0 && instant === ms };
}

function readObject(object: Record<string, unknown>, outerZone: unknown): Moment {
  const fields = new Map(Object.entries(object).map(([key, value]) => [key.toLowerCase().replaceAll('_', ''), value]));
  const first = (keys: string[]): unknown => keys.map((key) => fields.get(key)).find((value) => !isAbsent(value));
  const zone = first(['timezone']) ?? outerZone;
  const start = first(START_KEYS);
  const parts = [fields.get('year'), fields.get('month'), fields.get('day')];
  const day = parts.every(Number.isInteger) ? parts.join('-') : first(DAY_KEYS);

  const isSplit = typeof day === 'string' && typeof start === 'string' && TIME_ONLY.test(start);
  const moment = readMoment(isSplit ? `${day} ${start}` : (start ?? day), zone);
  const end = moment.kind === 'day' ? first(END_KEYS) : undefined;
  // Calendar APIs end a one-day event on the next day.
  if (end !== undefined && readMoment(end, zone).ms > moment.ms + DAY_MS) {
    throw new DateError('is a range of days: send each day as YYYY-MM-DD');
  }
  return moment;
}

/** When a zone's clocks show this time. A time that a clock change skips moves forward. */
export function instantAt(wallClock: number, timeZone: string): number {
  return toCalendarDateTime(fromAbsolute(wallClock, 'UTC')).toDate(timeZone).getTime();
}

/** What a zone's clocks show at this instant, counted as if it were UTC. */
export function wallClockAt(instant: number, timeZone: string): number {
  return instant + fromAbsolute(instant, timeZone).offset;
}

/** Always Gregorian, to match the grid, and in UTC unless `options` names a zone. */
export const dateFormat = memoize(
  (locale: string, options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat =>
    new Intl.DateTimeFormat(locale, { calendar: 'gregory', timeZone: 'UTC', ...options }),
  (locale, options) => `${locale} ${JSON.stringify(options)}`,
);
