import { type Calendar, type CalendarIdentifier, createCalendar } from '@internationalized/date';
import { memoize } from '../lib/memoize.ts';
import { toPlainFigures } from './figures.ts';

/** A month's name; a part of the day, with the hours that it covers; or, with neither, a word such as "at". */
interface DateWord {
  month?: number;
  hours?: number[];
}

export type FieldOrder = 'dmy' | 'mdy' | 'ymd';

/** How a locale writes dates and times, learnt from what `Intl` writes. */
export interface DateVocabulary {
  words: Map<string, DateWord>;
  /** Matches a number, the longest known word, or else one character that is no punctuation. */
  tokens: RegExp;
  /** Matches the hours, minutes and seconds of a time that has no colon, such as 13.05 or 13 h 05. */
  ownClock: RegExp | undefined;
  calendar: Calendar;
  /** The order of a short date. */
  order: FieldOrder;
  dotted: boolean;
  shortYear: boolean;
}

type Entry = [word: string, meaning: DateWord];

const DAY_MS = 86_400_000;
const SAMPLE_MS = Date.UTC(2025, 9, 23, 13, 45, 56);
const DATE_STYLES = ['short', 'medium', 'long', 'full'] as const;
const TIME_STYLES = ['short', 'medium', 'long'] as const;
/** A tool often writes in its own language, whoever is looking. Of two languages that share a word, the first wins. */
const OTHER_LANGUAGES = ['en', 'en-GB', 'en-CA', 'de', 'fr', 'es', 'pt', 'it', 'nl', 'ja', 'ko'];
/** What people and other programs add to a date, and `Intl` does not. */
const EXTRA_WORDS = ['st', 'nd', 'rd', 'th', 'of', 'the', 't', 'z', 'uhr'];

export const dateVocabulary = memoize((locale: string): DateVocabulary => {
  const entries = [locale, ...OTHER_LANGUAGES].flatMap((language) => wordsOf(language));
  const words = new Map([...entries, ...EXTRA_WORDS.map((word): Entry => [word, {}])].toReversed());
  const longestFirst = [...words.keys()].sort((a, b) => b.length - a.length).map((word) => RegExp.escape(word));
  const short = formatIn(locale, { dateStyle: 'short' });
  const parts = short.formatToParts(SAMPLE_MS);
  const first = parts.find(({ type }) => type === 'day' || type === 'month' || type === 'year')?.type;
  return {
    words,
    tokens: new RegExp(`\\d+|${longestFirst.join('|')}|[^\\p{P}\\s]`, 'gu'),
    ownClock: ownClockOf(locale),
    calendar: createCalendar(short.resolvedOptions().calendar as CalendarIdentifier),
    order: first === 'year' ? 'ymd' : first === 'month' ? 'mdy' : 'dmy',
    dotted: parts.some(({ value }) => value.startsWith('.')),
    shortYear: parts.some(({ type, value }) => type === 'year' && value.length === 2),
  };
});

export function normalizeDateText(text: string): string {
  return toPlainFigures(text).toLowerCase();
}

const wordsOf = memoize((locale: string): Entry[] => {
  const entries = [...dayPeriodsOf(locale), ...monthsOf(locale), ...fillersOf(locale)];
  return entries
    .map(([word, meaning]): Entry => [normalizeDateText(word).replace(/^[\p{P}\s]+|[\p{P}\s]+$/gu, ''), meaning])
    .filter(([word]) => word !== '' && !/\d/.test(word));
});

function monthsOf(locale: string): Entry[] {
  const calendars = new Set([formatIn(locale, {}).resolvedOptions().calendar, 'gregory']);
  // Many languages inflect a month's name beside a day.
  const styles = [{ dateStyle: 'medium' }, { dateStyle: 'long' }, { month: 'short' }, { month: 'long' }] as const;
  const days = Array.from({ length: 13 }, (_, index) => SAMPLE_MS + index * 29 * DAY_MS);
  return [...calendars].flatMap((calendar) => {
    const numeric = formatIn('en', { calendar, month: 'numeric' });
    const formats = styles.map((style) => formatIn(locale, { ...style, calendar }));
    return days.flatMap((ms) => {
      const month = Number(partOf(numeric, ms, 'month'));
      return formats.map((format): Entry => [partOf(format, ms, 'month'), { month }]);
    });
  });
}

function dayPeriodsOf(locale: string): Entry[] {
  const hours = Array.from({ length: 24 }, (_, hour) => hour);
  return [{}, { hour12: true }].flatMap((clock) => {
    const format = formatIn(locale, { timeStyle: 'short', ...clock });
    const periods = Map.groupBy(hours, (hour) => partOf(format, Date.UTC(2025, 0, 1, hour, 30), 'dayPeriod'));
    return [...periods].map(([name, covered]): Entry => [name, { hours: covered }]);
  });
}

function fillersOf(locale: string): Entry[] {
  // Some words change with the hour, as in "a la 1:00" and "a las 2:00".
  const joined = [...DATE_STYLES, undefined]
    .map((dateStyle) => formatIn(locale, { dateStyle, timeStyle: 'long' }))
    .flatMap((format) => [SAMPLE_MS, Date.UTC(2025, 0, 1, 1)].flatMap((ms) => format.formatToParts(ms)))
    .filter(({ type }) => type !== 'dayPeriod')
    .flatMap(({ type, value }) => (type === 'month' && !/\p{Nd}/u.test(value) ? [] : value.split(/[\s\p{Nd}]+/u)));
  const weekdays = ([{ dateStyle: 'full' }, { weekday: 'short' }] as const)
    .map((style) => formatIn(locale, style))
    .flatMap((format) => Array.from({ length: 7 }, (_, day) => partOf(format, day * DAY_MS, 'weekday')));
  return [...joined, ...weekdays].map((word) => [word, {}]);
}

function ownClockOf(locale: string): RegExp | undefined {
  const marksAfter = (field: string): string[] =>
    TIME_STYLES.flatMap((timeStyle) => {
      const parts = formatIn(locale, { timeStyle }).formatToParts(SAMPLE_MS);
      const mark = normalizeDateText(parts[parts.findIndex(({ type }) => type === field) + 1]?.value ?? '');
      return mark.trim() && mark !== ':' ? [RegExp.escape(mark)] : [];
    });
  const [hour, minute] = [marksAfter('hour').join('|'), marksAfter('minute').join('|')];
  if (!hour) return undefined;
  return new RegExp(`(?<!\\d\\.?)([01]?\\d|2[0-3])(?:${hour})([0-5]?\\d)(?:(?:${minute})([0-5]?\\d))?(?!\\.?\\d)`, 'g');
}

function formatIn(locale: string, options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
  return new Intl.DateTimeFormat(locale, { ...options, timeZone: 'UTC' });
}

function partOf(format: Intl.DateTimeFormat, ms: number, field: Intl.DateTimeFormatPartTypes): string {
  return format.formatToParts(ms).find(({ type }) => type === field)?.value ?? '';
}
