import { parseAbsolute, parseDateTime, toCalendarDateTime, toZoned } from '@internationalized/date';
import type { ViewContext } from '../../cards/layout.ts';
import { readFlag } from '../../fields/flag.ts';
import { readNumber } from '../../fields/number.ts';
import { isScalar, oneLine } from './fields.ts';
import type phrases from './phrases.json';
import type { SchemaField } from './schema-fields.ts';
import { losesDigits, toDecimal, writeNumber } from './typed-number.ts';

type Context = ViewContext<typeof phrases>;

/** The JSON value for what a form posted under one name. Whether the schema takes it is checked afterwards. */
export function readPosted(
  { type, options, empty }: SchemaField,
  posted: string[],
  { t, locale, timeZone }: Context,
): { value?: unknown; error?: string } {
  const entries = posted.map((text) => text.toWellFormed().replace(/\r\n?/g, '\n').trim()).filter(Boolean);
  const entry = entries.at(-1);
  if (entry === undefined || type === 'fixed') return { value: empty };
  if (options) {
    const values = new Map(options.map(({ key, value }) => [key, value]));
    if (!entries.every((key) => values.has(key))) return { error: t('optionNotOffered') };
    return { value: type === 'select' ? values.get(entry) : [...new Set(entries)].map((key) => values.get(key)) };
  }
  if (type === 'checkbox') return { value: readFlag(entry) ?? entry };
  if (type === 'time') return { value: /^\d\d:\d\d$/.test(entry) ? `${entry}:00` : entry };
  // A browser turns a year typed as 27 into 0027, which nobody means.
  if (type === 'date' && entry.startsWith('0')) return { error: t('notDate') };
  if (type === 'datetime-local') {
    const value = instantOf(entry, timeZone);
    return value ? { value } : { error: t('notDateTime') };
  }
  if (type !== 'number') return { value: entry };
  const decimal = toDecimal(oneLine(entry), locale);
  if (losesDigits(decimal)) return { error: t('tooManyDigits') };
  const value = readNumber(decimal);
  return value === undefined ? { error: t('notNumber') } : { value };
}

/** What a form would post for a JSON value. */
export function toPosted({ type, options }: SchemaField, value: unknown, { locale, timeZone }: Context): string[] {
  if (options) return options.filter((option) => [value].flat().includes(option.value)).map(({ key }) => key);
  if (!isScalar(value)) return [];
  if (type === 'number') return [typeof value === 'boolean' ? '' : writeNumber(value, locale)];
  const text = String(value);
  if (type === 'datetime-local') return [withoutZeroSeconds(localTimeOf(text, timeZone))];
  return [type === 'time' ? withoutZeroSeconds(text.slice(0, 8)) : text];
}

/** A field's value in a receipt. */
export function describeValue(field: SchemaField, value: unknown, context: Context): string {
  const { type, options } = field;
  if (Array.isArray(value)) return value.map((each) => describeValue(field, each, context)).join(', ');
  const name = options?.find((option) => option.value === value)?.name ?? String(value);
  if (typeof value === 'boolean' && name === String(value)) return context.t(value ? 'yes' : 'no');
  if (type === 'date' || type === 'datetime-local') return context.format.date(value) ?? name;
  if (type === 'time') return withoutZeroSeconds(name);
  if (type === 'number' && typeof value === 'number') return writeNumber(value, context.locale);
  return isScalar(value) ? name : JSON.stringify(value);
}

/** In UTC, since zod's `datetime` takes no other offset unless it is told to. */
function instantOf(local: string, timeZone: string): string | undefined {
  if (!/^[1-9].*T/.test(local)) return undefined;
  try {
    const typed = parseDateTime(local);
    const zoned = toZoned(typed, timeZone);
    // A time that the clocks skip would be moved by an hour.
    return toCalendarDateTime(zoned).compare(typed) === 0 ? zoned.toAbsoluteString().replace('.000', '') : undefined;
  } catch {
    return undefined;
  }
}

function localTimeOf(instant: string, timeZone: string): string {
  try {
    return toCalendarDateTime(parseAbsolute(instant, timeZone)).toString().slice(0, 19);
  } catch {
    return instant.slice(0, 19);
  }
}

function withoutZeroSeconds(time: string): string {
  return time.replace(/(\d\d:\d\d):00$/, '$1');
}
