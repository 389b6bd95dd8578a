import { fromAbsolute, toCalendarDateTime } from '@internationalized/date';
import { canonicalTimeZone } from '../lib/intl.ts';
import { isRecord } from '../lib/json.ts';
import { memoize } from '../lib/memoize.ts';
import { readFlag } from './flag.ts';
import { memoizeKey, normalizeKey } from './normalize.ts';
import { isAbsent, reader } from './reading.ts';
import {
  DateError,
  isTimeOnly,
  parseWrittenDate,
  parseWrittenTime,
  UNREADABLE,
  type WrittenDate,
} from './written-date.ts';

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

/** A date with all that a calendar needs to know of it. */
export interface Moment extends Omit<DateValue, 'sent'> {
  /** The day and time as written, whatever their zone, counted as if in UTC. */
  written: number;
  /** Where a span ends. It is `null` if an end was sent that cannot be used. */
  end?: Pick<Moment, 'kind' | 'ms' | 'written'> | null;
  /** Set for an all-day event: how many days it lasts. */
  days?: number;
}

export const DAY_MS = 86_400_000;
const MINUTE_MS = 60_000;
/** No zone changes its clocks and changes them back within this time. */
const STRETCH_MS = 4 * DAY_MS;

// Each is a `plainKey`. Of two that an object has, the earlier is used.
export const START_KEYS = 'starttime start startsat startat startdatetime datetime time from begin slot'.split(' ');
export const DAY_KEYS = ['date', 'startdate', 'day'];
export const END_KEYS = 'endtime end endsat endat enddatetime to until enddate'.split(' ');
/** Tools also use these for what is no start or end of the date beside them, such as how long an offer holds. */
const LOOSE_KEYS = 'begin until endtime endsat endat enddatetime'.split(' ');
const ZONE_KEYS = ['timezone', 'timezoneid', 'tz'];
const MINUTES_KEYS = ['durationminutes', 'durationinminutes', 'durationmins', 'durationmin', 'minutes'];
const DURATION = /^(?:pt)?(?:(\d+) ?h(?:ours?|rs?)? ?)?(?:(\d+) ?m(?:in(?:ute)?s?)?)?$/i;
// Unix times in seconds and in milliseconds differ in length for every year from 2001 to 2286.
const UNIX_TIME = /^\d{10}(?:\d{3})?$/;

/** Refuses what it cannot read, because a calendar that lacks a date would mislead. */
export const date = reader((value, _context, refuse): DateValue => {
  try {
    const { kind, ms, midnight } = readLeniently(value);
    return { kind, ms, midnight, sent: value };
  } catch (error) {
    if (error instanceof DateError) return refuse(error.message);
    throw error;
  }
});

/** One spelling for `start_time`, `startTime` and `Start-Time`. */
export const plainKey = memoizeKey(normalizeKey);

/** Throws a `DateError`. `zone` is for a time that names none. */
export function readMoment(value: unknown, zone?: unknown): Moment {
  if (isRecord(value)) return readObject(value, zone);
  if (typeof value !== 'string' && typeof value !== 'number') throw new DateError(UNREADABLE);
  const text = String(value).trim();
  if (UNIX_TIME.test(text)) {
    const ms = Number(text.padEnd(13, '0'));
    return { kind: 'instant', ms, written: ms, midnight: ms % DAY_MS === 0 };
  }
  const written = parseWrittenDate(text);
  const { year, month, day } = written.day;
  return momentOn(Date.UTC(year, month - 1, day), written, zone);
}

/** As `readMoment`, but an object that cannot be read with its loosely named fields is read without them. */
export function readLeniently(value: unknown, onIgnored?: () => void): Moment {
  try {
    return readMoment(value);
  } catch (error) {
    if (!(error instanceof DateError) || !isRecord(value)) throw error;
    const kept = Object.entries(value).filter(([key]) => !LOOSE_KEYS.includes(plainKey(key)));
    if (!kept.some(([key]) => DAY_KEYS.includes(plainKey(key)))) throw error;
    const moment = readMoment(Object.fromEntries(kept));
    onIgnored?.();
    return moment;
  }
}

function momentOn(day: number, clock: Omit<WrittenDate, 'day'>, outerZone: unknown): Moment {
  const { time, offset, zone = outerZone } = clock;
  const written = day + (time ?? 0);
  if (time === undefined) return { kind: 'day', ms: written, written, midnight: true };
  if (offset !== undefined) return { kind: 'instant', ms: written - offset, written, midnight: !time && !offset };
  if (zone === undefined) return { kind: 'wallClock', ms: written, written, midnight: time === 0 };

  const timeZone = typeof zone === 'string' && canonicalTimeZone(zone);
  if (!timeZone) throw new DateError('names an unknown time zone: send an offset, or a name such as Europe/Paris');
  const ms = instantAt(written, timeZone);
  return { kind: 'instant', ms, written, midnight: time === 0 && ms === written };
}

function readObject(object: Record<string, unknown>, outerZone: unknown): Moment {
  const fields = new Map<string, unknown>();
  for (const key in object) fields.set(plainKey(key), object[key]);
  const first = (keys: string[]): unknown =>
    fields.get(keys.find((key) => !isAbsent(fields.get(key))) ?? keys[0] ?? '');
  const zone = first(ZONE_KEYS) ?? outerZone;
  const parts = [fields.get('year'), fields.get('month'), fields.get('day')];
  const day = parts.every(Number.isInteger) ? parts.join('-') : first(DAY_KEYS);
  // A `slot` may also be a number or a name.
  const start = first(START_KEYS.filter((key) => key !== 'slot' || day === undefined || isTimeOnly(fields.get(key))));
  const moment = day !== undefined && isTimeOnly(start) ? readTimeOn(day, start, zone) : readMoment(start ?? day, zone);

  const end = first(END_KEYS);
  if (moment.kind === 'day') {
    // Calendar APIs end a one-day event on the next day.
    if (end === undefined || readMoment(end, zone).ms <= moment.ms + DAY_MS) return moment;
    throw new DateError('is a range of days: send each day as YYYY-MM-DD');
  }
  const minutes = Number(first(MINUTES_KEYS)) || minutesOf(fields.get('duration'));
  let span = minutes > 0 && minutes < 1e7 ? lasting(moment, minutes * MINUTE_MS) : moment;
  if (end !== undefined) span = endingAt(moment, readEnd(moment, end, fields.get('enddate'), zone));
  const isAllDay = readFlag(first(['allday', 'isallday']));
  if (isAllDay) return { ...wholeDayOf(span), days: span.days ?? 1 };
  return span;
}

function readTimeOn(sentDay: unknown, text: string, zone: unknown): Moment {
  const day = readMoment(sentDay, zone);
  const { length, ...clock } = parseWrittenTime(text);
  // A day that is written as midnight with an offset lends that offset to its times.
  const hasOffset = day.ms !== day.written && zone === undefined && clock.zone === undefined;
  const moment = momentOn(dayOf(day.written), { ...(hasOffset && { offset: day.written - day.ms }), ...clock }, zone);
  return length ? lasting(moment, length) : moment;
}

function readEnd(start: Moment, end: unknown, endDay: unknown, zone: unknown): Moment['end'] {
  try {
    if (isTimeOnly(end)) {
      const day = dayOf(isAbsent(endDay) ? start.written : readMoment(endDay).written);
      const length = day + parseWrittenTime(end).time - start.written;
      return lasting(start, length < 0 || (length === 0 && start.written === day) ? length + DAY_MS : length).end;
    }
    const { kind, ms, written } = readMoment(end, zone);
    if (kind === 'day') return lasting(start, written + DAY_MS - start.written).end;
    // An end with no zone is in the zone of its start.
    return kind === 'wallClock' ? lasting(start, written - start.written).end : { kind, ms, written };
  } catch (error) {
    if (error instanceof DateError) return null;
    throw error;
  }
}

/** A bare number is minutes only where it could hardly be hours, days or seconds. */
function minutesOf(duration: unknown): number {
  if (typeof duration !== 'string' && typeof duration !== 'number') return 0;
  if (Number(duration) >= 15 && Number(duration) <= 480) return Number(duration);
  const [, hours = 0, minutes = 0] = DURATION.exec(String(duration).slice(0, 40)) ?? [];
  return Number(hours) * 60 + Number(minutes);
}

function lasting(start: Moment, length: number): Moment {
  return endingAt(start, { kind: start.kind, ms: start.ms + length, written: start.written + length });
}

function endingAt(start: Moment, end: Moment['end']): Moment {
  if (!end || (end.kind === start.kind && end.ms < start.ms)) return { ...start, end: null };
  if (end.ms === start.ms) return start;
  // An all-day event ends at midnight, or in the minute before it.
  const isAllDay = start.written === dayOf(start.written) && dayOf(end.written + MINUTE_MS) >= end.written;
  const days = Math.round((end.written - start.written) / DAY_MS);
  return isAllDay && days > 0 ? { ...start, end, days } : { ...start, end, midnight: false };
}

/** The day that a moment is written on. */
export function wholeDayOf({ written }: Moment): Moment {
  return momentOn(dayOf(written), {}, undefined);
}

/** The midnight that begins the day. */
export function dayOf(wallClock: number): number {
  return Math.floor(wallClock / DAY_MS) * DAY_MS;
}

/** When a zone's clocks show this time. A time that a clock change skips moves forward. */
export function instantAt(wallClock: number, timeZone: string): number {
  const offset = steadyOffset(wallClock - DAY_MS, timeZone);
  if (offset !== undefined && offset === steadyOffset(wallClock + DAY_MS, timeZone)) return wallClock - offset;
  return toCalendarDateTime(fromAbsolute(wallClock, 'UTC')).toDate(timeZone).getTime();
}

/** What a zone's clocks show at this instant, counted as if it were UTC. */
export function wallClockAt(instant: number, timeZone: string): number {
  return instant + (steadyOffset(instant, timeZone) ?? fromAbsolute(instant, timeZone).offset);
}

/** A zone's offset at the start of each stretch. Asking `Intl` for every slot would be most of a calendar's cost. */
const offsetsIn = memoize((timeZone: string) =>
  memoize((stretch: number): number => fromAbsolute(stretch * STRETCH_MS, timeZone).offset),
);

/** The offset around an instant, or `undefined` near a change of the clocks. */
function steadyOffset(instant: number, timeZone: string): number | undefined {
  const offsetAt = offsetsIn(timeZone);
  const stretch = Math.floor(instant / STRETCH_MS);
  const offset = offsetAt(stretch);
  return offset === offsetAt(stretch + 1) ? offset : undefined;
}

/** Always Gregorian, to match the grid, and in UTC unless `options` names a zone. */
export const dateFormat = memoize(
  (locale: string, options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat =>
    new Intl.DateTimeFormat(locale, { calendar: 'gregory', timeZone: 'UTC', ...options }),
  (locale, options) => `${locale} ${JSON.stringify(options)}`,
);
