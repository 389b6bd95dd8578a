import { isNumeric } from '../../fields/cell.ts';
import { toAsciiDigits } from '../../fields/normalize.ts';
import { DateError, parseWrittenDate } from '../../fields/written-date.ts';
import { memoize } from '../../lib/memoize.ts';

const PLAIN = /^-?\d+$/;
const ISO = /^\d{4}-\d\d-\d\d(?:([T ])\d\d:\d\d(?::\d\d(?:\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?$/;
const YEAR_LAST = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})/;
const MAYBE_DATE = /\d{4}[-/.年]\d|\d(?:st|nd|rd|th)?[-/., ]+\d{4}|\d[a-z]*[- ](?:of )?[a-z]{3,9}[-., ]+\d{4}/i;
// A separator is the decimal one if it cannot be grouping thousands, or if it follows one that does.
const DECIMAL_COMMA = /,(?:\d{1,2}|\d{4,})(?![\d,])|\.\d{3}[.,]|(?<![\d,])0,/;
const DECIMAL_POINT = /\.(?:\d{1,2}|\d{4,})(?![\d.])|,\d{3}[.,]|(?<![\d.])0\./;

const groupsWithPoint = memoize((locale: string) => new Intl.NumberFormat(locale).format(1_000_000).includes('.'));

/** The value of each text, if most are numbers or most are dates; `NaN` for the rest. Otherwise `undefined`. */
export function sortKeysOf(texts: string[], locale: string): number[] | undefined {
  const isMost = (count: number): boolean => count * 2 > texts.length;
  const dates = texts.filter((text) => MAYBE_DATE.test(text.slice(0, 60)));
  // Dates come first, because 05.03.2027 also looks like a number.
  if (
    isMost(dates.length) &&
    dates.slice(0, 20).some((text) => !Number.isNaN(parseDateMs(text, true) || parseDateMs(text, false)))
  ) {
    const dayFirst = isDayFirst(dates, locale);
    return texts.map((text) => parseDateMs(text, dayFirst));
  }
  const figures = texts.map((text) => (PLAIN.test(text) ? text : extractNumber(text)));
  if (!isMost(figures.filter(Boolean).length)) return undefined;
  const comma = hasDecimalComma(figures, locale);
  return figures.map((text) =>
    Number.parseFloat(comma ? text.replaceAll('.', '').replace(',', '.') : text.replaceAll(',', '')),
  );
}

/** A number's sign, digits and marks, without its currency; empty if it is no number. */
function extractNumber(written: string): string {
  const text = toAsciiDigits(written)
    .replace(/(?<=\d)[ '’٬\u00a0\u202f](?=\d{3})|[\u200e\u200f\u061c]/g, '')
    .replace('٫', '.');
  if (!isNumeric(text)) return '';
  const figures = text.match(/[\d.,]+(?:e[+-]?\d+)?/)?.[0] ?? '';
  return figures && /^\D*[(−-]/.test(text) ? `-${figures}` : figures;
}

/** Whether 1,200 is a thousand or a fraction is decided by the other numbers in its column. */
function hasDecimalComma(figures: string[], locale: string): boolean {
  if (figures.some((text) => DECIMAL_POINT.test(text))) return false;
  if (figures.some((text) => DECIMAL_COMMA.test(text))) return true;
  // With nothing to go by, a comma groups thousands, and a point does so only where that is the custom.
  return groupsWithPoint(locale) && !figures.some((text) => text.includes(','));
}

/** Whether 03/05/2027 is in March or May is decided by the other dates in its column, or else by the locale. */
function isDayFirst(texts: string[], locale: string): boolean {
  let ambiguous = false;
  for (const text of texts) {
    const match = YEAR_LAST.exec(text);
    if (!match) continue;
    if (Number(match[1]) > 12) return true;
    if (Number(match[2]) > 12) return false;
    ambiguous = true;
  }
  if (!ambiguous) return false;
  const order = new Intl.DateTimeFormat(locale).formatToParts(0).map((part) => part.type);
  return order.indexOf('day') < order.indexOf('month');
}

function parseDateMs(text: string, dayFirst: boolean): number {
  // A fast path for ISO dates. "Z" is added where there is no offset, or `Date.parse` would use the server's time zone.
  const iso = ISO.exec(text);
  if (iso) return Date.parse(text.replace(' ', 'T') + (iso[1] && !iso[2] ? 'Z' : ''));
  try {
    const { day, time = 0, offset = 0 } = parseWrittenDate(text.replace(YEAR_LAST, dayFirst ? '$3-$2-$1' : '$3-$1-$2'));
    return Date.UTC(day.year, day.month - 1, day.day) + time - offset;
  } catch (error) {
    if (error instanceof DateError) return Number.NaN;
    throw error;
  }
}
