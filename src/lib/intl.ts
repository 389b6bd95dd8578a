import { memoize } from './memoize.ts';

// Making a formatter costs more than drawing a card, and ratings and counts are the same few numbers again and again.
const numberFormat = memoize((locale: string) => memoize<[number], string>(new Intl.NumberFormat(locale).format));

const resolveTimeZone = memoize(
  (timeZone: string): string => new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone,
);

export function formatNumber(value: number, locale: string): string {
  // Adding 0 turns -0 into 0: the cache has one key for both.
  return numberFormat(locale)(value + 0);
}

/** The canonical form of a language tag, accepting `en_US`; `undefined` if it is none. */
export function canonicalLocale(tag: string): string | undefined {
  try {
    return Intl.getCanonicalLocales(tag.trim().replaceAll('_', '-'))[0];
  } catch {
    return undefined;
  }
}

export function canonicalTimeZone(timeZone: string): string | undefined {
  try {
    return resolveTimeZone(timeZone.trim());
  } catch {
    return undefined;
  }
}
