import QuickLRU from 'quick-lru';
import { remembering } from './memoize.ts';

// Making a formatter costs more than drawing a card. Callers choose the locale and zone, so the cache is bounded.
const made = new QuickLRU<string, unknown>({ maxSize: 500 });

/** Returns what `make` made for this key before, if it is still cached. */
export function cached<T>(key: string, make: () => T): T {
  let value = made.get(key) as T | undefined;
  if (value === undefined) {
    value = make();
    made.set(key, value);
  }
  return value;
}

// Ratings and counts are the same few numbers again and again.
const numberFormat = remembering((locale: string) => remembering<number, string>(new Intl.NumberFormat(locale).format));

export function formatNumber(value: number, locale: string): string {
  // A map cannot tell -0 from 0.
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
    const make = (): string => new Intl.DateTimeFormat('en', { timeZone: timeZone.trim() }).resolvedOptions().timeZone;
    return cached(`zone ${timeZone}`, make);
  } catch {
    return undefined;
  }
}
