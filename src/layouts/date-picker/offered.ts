import { isDeepStrictEqual } from 'node:util';
import { defaultLimits } from '../../config/limits.ts';
import { type DateValue, date as dateField } from '../../fields/date.ts';
import { readWith } from '../../fields/reading.ts';
import { isRecord } from '../../lib/json.ts';
import { Problem } from '../../lib/problem.ts';
import { type Dates, dayKey, type LocalDate, scheduleOf, toLocalDate } from './schedule.ts';

/**
 * The day or slot on offer that `value` names: the tool's own value, or any spelling of the same day or instant.
 * `timeZone` is the one that the card was drawn in.
 */
export function findOfferedDate(dates: Dates, value: unknown, timeZone: string): LocalDate | undefined {
  const { open, blocked, listed, free } = scheduleOf(dates, timeZone, 0);
  const named = readDate(value);
  if (!named) return undefined;
  if (!open) {
    if (!named.midnight || blocked.has(named.ms)) return undefined;
    return { day: named.ms, date: { ...named, sent: dayKey(named.ms) } };
  }
  const { instant } = toLocalDate(named, timeZone);
  const ways: ((local: LocalDate) => boolean)[] = [
    ({ date }) => isDeepStrictEqual(value, date.sent),
    ({ date }) => containsValue(date.sent, value) && findStartField(date.sent, date) === value,
    (local) => instant !== undefined && local.instant === instant,
    (local) => named.midnight && local.instant === undefined && local.day === named.ms,
  ];
  // A value that names a taken slot must not go on to match a free one more loosely.
  const matches = ways.find((way) => listed.some(way));
  return matches && free.find(matches);
}

/** The field of a slot that spells its start, which may be in a time zone that only the slot names. */
function findStartField(sent: unknown, date: DateValue, outerZone?: unknown): unknown {
  if (!isRecord(sent)) {
    const read = readDate({ start: sent, timezone: outerZone });
    return read?.ms === date.ms && read.kind === date.kind ? sent : undefined;
  }
  const zone = Object.entries(sent).find(([key]) => /^(?:time_?zone|tz)$/i.test(key))?.[1] ?? outerZone;
  // An id may spell the same moment in another way, so fields that are named as a start come first.
  const rank = (key: string): number => (/start/i.test(key) ? 0 : /date|time|day|from/i.test(key) ? 1 : 2);
  return Object.keys(sent)
    .sort((a, b) => rank(a) - rank(b))
    .map((key) => findStartField(sent[key], date, zone))
    .find((start) => start !== undefined);
}

function containsValue(sent: unknown, value: unknown): boolean {
  return isRecord(sent) ? Object.values(sent).some((part) => containsValue(part, value)) : sent === value;
}

export function readDate(value: unknown): DateValue | undefined {
  try {
    return readWith(dateField, value, [], { limits: defaultLimits }).data;
  } catch (error) {
    if (error instanceof Problem) return undefined;
    throw error;
  }
}
