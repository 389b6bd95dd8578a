import { type Calendar, CalendarDate, GregorianCalendar, toCalendar, today } from '@internationalized/date';
import { memoize } from '../lib/memoize.ts';
import { mapInSteps, type Steps } from '../lib/steps.ts';
import { type DateVocabulary, dateVocabulary, type FieldOrder, normalizeDateText } from './date-vocabulary.ts';

/** The fields of a date, before it is known which number is which. */
interface Fields {
  numbers: string[];
  month: number | undefined;
  /** Milliseconds after midnight, less the offset from UTC. */
  time: number | undefined;
}

const LONGEST = 100;
const SAMPLE_SIZE = 40;
/** A year of two digits is taken to be at most this far ahead. */
const YEARS_AHEAD = 30;
const GREGORIAN = new GregorianCalendar();

const ISO = /^\d{4}-\d\d-\d\d(?:([T ])\d\d:\d\d(?::\d\d(?:\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?$/;
const ZONE_NAME = /(?<=[:.]\d\d(?:\s[AP]M)?) [A-Z]{2,4}[TZ]$| ?[([][A-Za-z /_]{4,}[)\]]$/;
const OFFSET = /(?:utc|gmt|(?<=:\d\d(?:\.\d+)? ?)(?=[+-]\d\d:?\d\d$))([+-])(\d\d?)[:.]?(\d\d)?/;
const CLOCK = /(?<!\d)(\d\d?)(?::([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?(?!\d)|(?:\.([0-5]\d))?(?= ?[ap]\.?m\b))/g;
const DOTTED = /^\d\d?\. ?\d\d?\./;
const VERSION = /^(?:\d\.\d\d?|\d\d\.\d)\.\d\d$/;

const thisYearIn = memoize(
  (calendar: Calendar): number => toCalendar(today('UTC'), calendar).year,
  (calendar) => calendar.identifier,
);

/**
 * The milliseconds of each date or time in a column, or `NaN`; `undefined` if too few are dates to read them all.
 * Whether 03/05/27 is in March or May is decided by the other dates, or else by the locale.
 */
export function* readLocalDates(texts: string[], locale: string): Steps<number[] | undefined> {
  const step = Math.ceil(texts.length / SAMPLE_SIZE);
  const sample = texts.filter((text, index) => index % step === 0 && /\p{Nd}/u.test(text));
  if (sample.length === 0) return undefined;
  if (texts.every((text) => ISO.test(text))) return yield* mapInSteps(texts, parseIso);

  const vocabulary = dateVocabulary(locale);
  const orders = ordersToTry(sample, vocabulary);
  let best: number[] | undefined;
  let mostRead = 0;
  // Where a time is written 13.05.07, so may a date be.
  for (const ownClock of new Set([vocabulary.ownClock, undefined])) {
    const split = (text: string): Fields | undefined => splitFields(text, vocabulary, ownClock);
    if (sample.filter(split).length * 4 < sample.length) continue;
    const column = yield* mapInSteps(texts, (text) => (ISO.test(text) ? parseIso(text) : (split(text) ?? Number.NaN)));
    if (ownClock && mixesTimesWithDates(column)) continue;
    for (const order of orders) {
      const values = yield* mapInSteps(column, (cell) =>
        typeof cell === 'number' ? cell : toMs(cell, order, vocabulary.calendar),
      );
      const read = values.filter(Number.isFinite).length;
      if (read === texts.length) return values;
      if (read > mostRead) [best, mostRead] = [values, read];
    }
  }
  return best;
}

function mixesTimesWithDates(column: (Fields | number)[]): boolean {
  const fields = column.filter((cell) => typeof cell !== 'number');
  return fields.some(({ numbers }) => numbers.length === 0) && fields.some(({ numbers }) => numbers.length === 3);
}

function ordersToTry(sample: string[], { order, dotted, shortYear }: DateVocabulary): Set<FieldOrder> {
  // Dates with full stops are day first, except in a locale that writes them otherwise.
  const isForeign = (!dotted && sample.some((text) => DOTTED.test(text))) || (order === 'ymd' && !shortYear);
  return new Set([isForeign ? 'dmy' : order, 'dmy', 'mdy', 'ymd']);
}

/** "Z" is added where there is no offset, or `Date.parse` would use the server's time zone. */
function parseIso(text: string): number {
  const [, hasTime, offset] = ISO.exec(text) ?? [];
  return Date.parse(text.replace(' ', 'T') + (hasTime && !offset ? 'Z' : ''));
}

function splitFields(written: string, vocabulary: DateVocabulary, ownClock: RegExp | undefined): Fields | undefined {
  if (written.length > LONGEST || (!vocabulary.dotted && !ownClock && VERSION.test(written))) return undefined;
  let text = normalizeDateText(written.replace(ZONE_NAME, ''));
  const offset = OFFSET.exec(text);
  if (offset) text = without(offset, text);
  const clock = lastMatch(CLOCK, text) ?? (ownClock && lastMatch(ownClock, text));
  if (clock) text = without(clock, text);

  const fields: Fields = { numbers: [], month: undefined, time: undefined };
  let hour = Number(clock?.[1]);
  for (const token of text.match(vocabulary.tokens) ?? []) {
    const word = vocabulary.words.get(token);
    if (word) {
      // A weekday can spell a month, as "mar" does in Spanish, and it comes first.
      fields.month = word.month ?? fields.month;
      if (hour <= 12) hour = word.hours?.find((covered) => covered % 12 === hour % 12) ?? hour;
    } else if (/^\d/.test(token)) fields.numbers.push(token);
    else return undefined;
  }
  if (!clock) return fields;
  const ahead = offset ? (Number(offset[2]) * 60 + Number(offset[3] ?? 0)) * (offset[1] === '-' ? -1 : 1) : 0;
  const minutes = hour * 60 + Number(clock[2] ?? clock[4] ?? 0) - ahead;
  fields.time = (minutes * 60 + Number(clock[3] ?? 0)) * 1000;
  return fields;
}

function toMs({ numbers, month, time }: Fields, order: FieldOrder, calendar: Calendar): number {
  const [first, second, third] = numbers;
  if (first === undefined) return month ? Number.NaN : (time ?? Number.NaN);
  if (numbers.length > (month ? 2 : 3)) return Number.NaN;
  const at = (year: string | undefined, inMonth: unknown, day: unknown): number =>
    dayMs(year, Number(inMonth), Number(day), calendar) + (time ?? 0);

  const yearFirst = first.length === 4;
  if (month) return yearFirst ? at(first, month, second ?? 1) : at(second, month, first);
  if (third === undefined) {
    if (second === undefined) return Number.NaN;
    return yearFirst ? at(first, second, 1) : second.length === 4 ? at(second, first, 1) : Number.NaN;
  }
  if (yearFirst || (order === 'ymd' && third.length < 4)) return at(first, second, third);
  return order === 'mdy' ? at(third, first, second) : at(third, second, first);
}

/** The year tells the calendar: in Thailand, 2570 is Buddhist and 2027 is not. */
function dayMs(written: string | undefined, month: number, day: number, local: Calendar): number {
  if (written !== undefined && written.length !== 2 && written.length !== 4) return Number.NaN;
  if (!(month >= 1 && month <= 12 && day >= 1 && day <= 31)) return Number.NaN;
  const latest = thisYearIn(local) + YEARS_AHEAD;
  let year = written === undefined ? thisYearIn(local) : Number(written);
  if (written?.length === 2) year = latest - ((latest - year) % 100);
  const isLocal = Math.abs(year - thisYearIn(local)) < Math.abs(year - thisYearIn(GREGORIAN));
  const date = isLocal ? toCalendar(new CalendarDate(local, year, month, day), GREGORIAN) : { year, month, day };
  return Date.UTC(date.year, date.month - 1, date.day);
}

function lastMatch(pattern: RegExp, text: string): RegExpExecArray | undefined {
  let last: RegExpExecArray | undefined;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) last = match;
  return last;
}

function without(match: RegExpExecArray, text: string): string {
  return `${text.slice(0, match.index)} ${text.slice(match.index + match[0].length)}`;
}
