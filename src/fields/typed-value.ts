import { isRecord } from '../lib/json.ts';
import { memoize } from '../lib/memoize.ts';
import { readCell, writeCell } from './cell.ts';
import { type DateValue, dateFormat, instantAt, readLeniently } from './date.ts';
import { isHollow } from './hollow.ts';
import { readImage } from './image.ts';
import { baseUrlHint, readLink, siteName } from './link.ts';
import { readMeasure, writeMeasure } from './measure.ts';
import { formatMoney, inCurrency, MONEY_KEYS, type Money, namesCurrency, readMoney } from './money.ts';
import { normalizeKey } from './normalize.ts';
import { readNumber, withoutFloatNoise } from './number.ts';
import { isAbsent, leaveOut, readContext, reader, warnAt } from './reading.ts';
import { readText } from './text.ts';
import { DateError } from './written-date.ts';
import { numberValue, parseWrittenNumber, withScale } from './written-number.ts';

export const VALUE_TYPES = [
  'text',
  'number',
  'money',
  'percent',
  'date',
  'dateTime',
  'link',
  'image',
  'badge',
] as const;
export type ValueType = (typeof VALUE_TYPES)[number];

/** A value that was read as a type. It is the same for every viewer. */
export type TypedValue = (
  | { type: 'text' | 'badge'; text: string; flag?: boolean }
  | { type: 'number' | 'percent'; number: number; digits?: string }
  | { type: 'money'; money: Money }
  | { type: 'date' | 'dateTime'; date: Omit<DateValue, 'sent'> }
  | { type: 'link' | 'image'; url: string; text?: string | undefined }
) & {
  /** The warning for a value that does not fit its type, and so is text, as it was sent. */
  misfit?: string;
  /** What stands after a figure, such as "kg". */
  unit?: string | undefined;
};

/** What the partial `value` draws. */
export interface ShownValue {
  type: ValueType;
  text: string;
  url?: string;
}

/** A layout's `ViewContext` is one. Without `t`, a boolean is "true" or "false". */
export interface ValueAudience {
  locale: string;
  timeZone: string;
  currency?: string | undefined;
  t?(phrase: 'yes' | 'no'): string;
}

interface ValueSettings {
  baseUrl?: string | undefined;
  /** For money that names none. */
  currency?: string | undefined;
}

const TYPES_BY_SPELLING = new Map(VALUE_TYPES.map((type) => [normalizeKey(type), type]));
const LONG_DECIMAL = /^-?\d{1,30}(?:\.\d{1,20})?$/;
const EXPECTED: Record<ValueType, string> = {
  text: 'text',
  number: 'a number',
  money: 'an amount of money in a clear currency',
  percent: 'a percentage',
  date: 'a date',
  dateTime: 'a date and time',
  link: 'an http, https, mailto or tel link',
  image: 'an http or https image',
  badge: 'text',
};

const numberFormat = memoize((locale: string) => new Intl.NumberFormat(locale, { maximumFractionDigits: 100 }));
const percentFormat = memoize(
  (locale: string) => new Intl.NumberFormat(locale, { style: 'unit', unit: 'percent', maximumFractionDigits: 100 }),
);

export const valueType = reader(
  (sent) =>
    (typeof sent === 'string' && TYPES_BY_SPELLING.get(normalizeKey(sent))) ||
    leaveOut(`is none of the types ${VALUE_TYPES.join(', ')}`),
);

/** `undefined` for an absent value. It needs no schema around it, and leaves the warning of a `misfit` to its caller. */
export function readTyped(sent: unknown, type: ValueType, settings: ValueSettings = {}): TypedValue | undefined {
  if (isAbsent(sent) || isHollow(sent)) return undefined;
  const read = readAs(sent, type, settings);
  if (read) return read;
  const isAddress = (type === 'link' || type === 'image') && typeof sent === 'string';
  const cause = (isAddress && baseUrlHint(sent, settings.baseUrl)) || `is not ${EXPECTED[type]}`;
  return { type: 'text', text: writeCell(readCell(sent), 'en'), misfit: `Shown as sent: it ${cause}.` };
}

/** `readTyped` inside a layout's schema, with the conversation's settings and a warning at `path`. */
export function readTypedAt(
  path: PropertyKey[],
  sent: unknown,
  type: ValueType,
  currency?: string,
): TypedValue | undefined {
  const context = readContext();
  const read = readTyped(sent, type, { baseUrl: context.baseUrl, currency: currency ?? context.currency });
  if (read?.misfit) warnAt(path, read.misfit);
  return read;
}

/** For a value that its layout reads with `readTypedAt`, once its type is known. */
export const sentValue = reader((sent) => sent, MONEY_KEYS);

function readAs(sent: unknown, type: ValueType, { baseUrl, currency }: ValueSettings): TypedValue | undefined {
  switch (type) {
    case 'text':
    case 'badge': {
      if (typeof sent === 'boolean') return { type, text: String(sent), flag: sent };
      const text = readWords(sent);
      return text === undefined ? undefined : { type, text };
    }
    case 'number':
    case 'percent':
      return readFigure(sent, type);
    case 'money': {
      const read = readMeasure(sent) ? undefined : readMoney(sent);
      const money = read && inCurrency(read, currency);
      return money && ('amount' in money || /\p{Nd}/u.test(money.written)) ? { type, money } : undefined;
    }
    case 'date':
    case 'dateTime':
      return readDate(sent, type);
    case 'link':
    case 'image': {
      const url = type === 'link' ? readLink(sent, baseUrl) : readImage(sent, baseUrl);
      const isNamed = typeof sent === 'object' && !Array.isArray(sent);
      return url ? { type, url, text: isNamed ? readText(sent) : undefined } : undefined;
    }
  }
}

/** A price is not text, since its `value` alone would lose its currency. */
function readWords(sent: unknown): string | undefined {
  if (!isRecord(sent)) return readText(sent);
  const words = readText({ ...sent, value: undefined });
  if (words || (namesCurrency(sent) && readNumber(sent.value) !== undefined)) return words;
  const measure = readMeasure(sent);
  return measure ? writeMeasure(measure) : readText(sent);
}

function readFigure(sent: unknown, type: 'number' | 'percent'): TypedValue | undefined {
  const number = readNumber(sent);
  if (number !== undefined) {
    // A double would lose the last digits of a long figure.
    const isLong = typeof sent === 'string' && sent.length > 15 && LONG_DECIMAL.test(sent) && String(number) !== sent;
    return isLong ? { type, number, digits: sent } : { type, number: withoutFloatNoise(number) + 0 };
  }
  const written = typeof sent === 'string' ? parseWrittenNumber(sent.trim()) : undefined;
  if (!written) return undefined;
  const unit = written.before + written.after;
  if (unit && !(type === 'percent' && /^[%٪]$/.test(unit))) return undefined;
  // "1,299" is a thousand or so in London and one or so in Berlin.
  const [point, comma] = [numberValue(written, '.'), numberValue(written, ',')];
  return point === comma && Number.isFinite(point) ? { type, number: point } : undefined;
}

function readDate(sent: unknown, type: 'date' | 'dateTime'): TypedValue | undefined {
  try {
    const { kind, ms, midnight } = readLeniently(sent);
    // Midnight in UTC is how many APIs spell a day, which must not become the day before in America.
    return { type, date: { kind: type === 'date' && midnight ? 'day' : kind, ms, midnight } };
  } catch (error) {
    if (error instanceof DateError) return undefined;
    throw error;
  }
}

/** For the partial `value`: `it.partials.value({ value })`, in a layout that has `sharedStyles: ['value']`. */
export function showTyped(value: TypedValue, audience: ValueAudience): ShownValue {
  if (!('url' in value)) return { type: value.type, text: formatTyped(value, audience) };
  return { type: value.type, url: value.url, text: value.text ?? (value.type === 'link' ? siteName(value.url) : '') };
}

/** The value as plain text. A link or an image is its address. */
export function formatTyped(value: TypedValue, audience: ValueAudience): string {
  const text = formatWithoutUnit(value, audience);
  return value.unit ? `${text} ${value.unit}` : text;
}

function formatWithoutUnit(value: TypedValue, audience: ValueAudience): string {
  const { locale } = audience;
  switch (value.type) {
    case 'text':
    case 'badge':
      return value.flag !== undefined && audience.t ? audience.t(value.flag ? 'yes' : 'no') : value.text;
    case 'number':
    case 'percent': {
      const format = value.type === 'number' ? numberFormat(locale) : percentFormat(locale);
      return format.format((value.digits as Intl.StringNumericLiteral | undefined) ?? value.number);
    }
    case 'money':
      return formatMoney(value.money, audience.currency, locale);
    case 'date':
    case 'dateTime': {
      const { kind, ms } = value.date;
      // Days and wall-clock times are held as if they were UTC.
      const timeZone = kind === 'instant' ? audience.timeZone : 'UTC';
      const timeStyle = value.type === 'date' || kind === 'day' ? undefined : 'short';
      return dateFormat(locale, { dateStyle: 'medium', timeStyle, timeZone }).format(ms);
    }
    default:
      return value.url;
  }
}

/** A number for figures and dates, text for a collator, or `undefined` for a value that has no place in the order. */
export function sortKeyOf(value: TypedValue | undefined, timeZone = 'UTC'): number | string | undefined {
  if (!value || value.misfit) return undefined;
  if ('number' in value) return value.number;
  if ('date' in value) return value.date.kind === 'instant' ? value.date.ms : instantAt(value.date.ms, timeZone);
  if ('url' in value) return value.text ?? `${siteName(value.url)} ${value.url}`;
  if ('text' in value) return value.text;
  if ('amount' in value.money) return Number(value.money.amount);
  const written = parseWrittenNumber(value.money.written);
  // An amount seldom has three decimals, so the mark in "$1,299" or "1.299 €" groups thousands.
  return written && numberValue(withScale(written, 'en'), '');
}
