import { DAY_KEYS, dayOf, END_KEYS, type Moment, plainKey, readMoment, START_KEYS } from '../../fields/date.ts';
import { isAbsent } from '../../fields/reading.ts';
import { DateError, isTimeOnly } from '../../fields/written-date.ts';
import { isRecord } from '../../lib/json.ts';
import { isAvailabilityKey, namesTakenTimes } from './taken.ts';

// What the keys of one day or slot say about it: whether it holds slots, which date it names, and what its slots inherit.

export type Fields = Record<string, unknown>;

const SLOT_LIST =
  /(?:slots|times|spots|openings|sessions|periods|intervals|windows|availabilit(?:y|ies))$|^(?:hours|days|dates)$/;
const WHEN_KEYS = new Set([...START_KEYS, ...END_KEYS]);
/** Each slot copies its day's fields, so their number has to be bounded. */
const MAX_DAY_FIELDS = 50;

export function holdsSlots(key: string, value: unknown, item: Fields): boolean {
  if (typeof value !== 'object' && !isTimeOnly(value)) return false;
  const name = plainKey(key);
  if (name === 'openingtimes') return false;
  if (Array.isArray(value)) {
    if (namesTakenTimes(key)) return true;
    // A slot with a time of its own may list other things, such as its sessions.
    if (hasKeyIn(item, START_KEYS)) return /(?:slots|times)$/.test(name);
    return SLOT_LIST.test(name) || /^(?:available|free|open)$/.test(name);
  }
  if (!SLOT_LIST.test(name) || hasKeyIn(item, START_KEYS)) return false;
  if (value === null) return /(?:slots|times)$/.test(name);
  const isGrouped = isRecord(value) && Object.values(value).every(Array.isArray);
  return (isTimeOnly(value) && name !== 'hours') || isKeyedByTime(value) || isGrouped;
}

/** A day's own hours and status are not those of its slots. */
export function inheritedFields(own: [string, unknown][]): Fields {
  const kept = own.filter(
    ([key]) => !WHEN_KEYS.has(plainKey(key)) && !isAvailabilityKey(key) && !/^(?:is)?allday$/.test(plainKey(key)),
  );
  const isNeeded = ([key]: [string, unknown]): number => Number(/date|day|zone|^tz$/i.test(key));
  const bounded = kept.length > MAX_DAY_FIELDS ? kept.sort((a, b) => isNeeded(b) - isNeeded(a)) : kept;
  const fields = Object.fromEntries(bounded.slice(0, MAX_DAY_FIELDS));
  const start = own.find(([key]) => START_KEYS.includes(plainKey(key)))?.[1];
  return start === undefined || hasKeyIn(fields, DAY_KEYS) ? fields : { date: start, ...fields };
}

export function dateNamedIn(fields: unknown): Moment | undefined {
  if (!isRecord(fields)) return undefined;
  const dayKey = Object.keys(fields).find((key) => DAY_KEYS.includes(plainKey(key)));
  const sent = dayKey && fields[dayKey];
  return sent ? tryMoment(sent) : undefined;
}

export function dayNamedIn(fields: unknown): number | undefined {
  const moment = dateNamedIn(fields);
  return moment && moment.written === dayOf(moment.written) ? moment.written : undefined;
}

function tryMoment(value: unknown): Moment | undefined {
  try {
    return readMoment(value);
  } catch (error) {
    if (error instanceof DateError) return undefined;
    throw error;
  }
}

export function isTimed(value: unknown): boolean {
  if (isRecord(value)) return hasKeyIn(value, START_KEYS);
  return typeof value === 'string' && (isTimeOnly(value) || /\d:\d\d/.test(value));
}

export function hasKeyIn(fields: Fields, keys: string[]): boolean {
  return Object.keys(fields).some((key) => keys.includes(plainKey(key)) && !isAbsent(fields[key]));
}

export function isKeyedByDay(value: unknown): value is Fields {
  return isRecord(value) && Object.keys(value).every((key) => /\d{4}/.test(key) || isTimeOnly(key));
}

export function isKeyedByTime(value: unknown): value is Fields {
  return isRecord(value) && Object.keys(value).every((key) => isTimeOnly(key) || /\d:\d/.test(key));
}
