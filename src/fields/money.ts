import { isRecord } from '../lib/json.ts';
import { memoize } from '../lib/memoize.ts';
import { isHollow } from './hollow.ts';
import { isoPlacesOf, type MinorUnits, readMinorUnits, toMajorUnits } from './minor-units.ts';
import { withoutFloatNoise } from './number.ts';
import { isAbsent, leaveOut, reader, settleLater } from './reading.ts';
import { readText } from './text.ts';

/** `amount` is a decimal kept as text, so that no digit is lost; `written` is a price that the tool formatted. */
export type Money = ({ amount: string } | { written: string }) & {
  currency?: string | undefined;
  /** Set once minor units were applied, so that they are not applied twice. */
  isMajor?: true;
  /** Set while `amount` is in the minor units of a currency that is not known yet. No card's data has it. */
  isMinor?: true;
};

const ISO_CURRENCIES = new Set(Intl.supportedValuesOf('currency'));
const AMOUNT = /^-?(?:\d{1,30}(?:\.\d{1,30})?|\.\d{1,30})$/;
const WHOLE = /^-?\d+$/;
const FRACTION = /\.\d*[1-9]/;
const SCIENTIFIC = /^[+-]?\d+(?:\.\d+)?e[+-]?\d{1,2}$/i;
const MAY_BE_THOUSANDS = /^-?[1-9]\d{0,2}\.\d{3}$/;
const FIGURES_ONLY = /^[\d\s.,'’–-]+$/;
const NO_PRICE = /^(?:null|undefined|nan|none|n\/a|-?infinity|\[object object\]|[-–—])$/i;
const SYMBOL = /^[A-Z]{0,3}\p{Sc}$/u;
const MINOR_COUNT_KEY = /^minor[ _-]?units$/i;
/** A price that starts with a right-to-left mark, and ends in a symbol such as "US$". */
const ENDS_AGAINST_DIRECTION = /^[\u200f\u061c].*[A-Z]\p{Sc}$/u;
const MAX_CURRENCY_LENGTH = 16;
const MAX_WRITTEN_LENGTH = 120;

const exactFormat = new Intl.NumberFormat('en', { useGrouping: false, maximumSignificantDigits: 15 });
const withoutNoise = roundingTo(10);
const toCents = roundingTo(2);

const isoFormats = memoize((locale: string) =>
  memoize((currency: string) => {
    const options = { style: 'currency', currency, maximumFractionDigits: 100 } as const;
    const whole = new Intl.NumberFormat(locale, options);
    // Intl writes forints with no decimals, and would make 19.5 of 19.50.
    const minimumFractionDigits = isoPlacesOf(currency) ?? 0;
    const hasPlaces = (whole.resolvedOptions().minimumFractionDigits ?? 0) >= minimumFractionDigits;
    return {
      whole,
      fraction: hasPlaces ? whole : new Intl.NumberFormat(locale, { ...options, minimumFractionDigits }),
    };
  }),
);

/** All that qualify the amount are here, or an amount in cents would be read as whole units. */
export const MONEY_KEYS = `amount value price centAmount currency currencyCode priceCurrency code formatted
  formattedValue formatted_amount divisor scale exponent precision decimals currency_minor_unit unit base
  decimalPlaces decimalDigits fractionDigits minorUnit minorUnits subunitToUnit currencyExponent currencyDecimals`.split(
  /\s+/,
);

export const UNCLEAR_PRICE = 'is not a price, or its currency or its minor units are unclear';

export const money = reader(readPrice, MONEY_KEYS);

/** The `money` reader's work, for a reader that takes other values too. */
function readPrice(value: unknown): Money | undefined {
  if (isHollow(value) || (isRecord(value) && 'amount' in value && isAbsent(value.amount))) return undefined;
  const price = readMoney(value);
  if (!price) return leaveOut(UNCLEAR_PRICE);
  if (!price.isMinor) return price;
  return settleLater(price, (holders, context) => {
    const nearest = holders.map((holder) => readCurrency(holder.currency)).find(Boolean);
    return (
      inCurrency(price, nearest ?? context.currency) ?? leaveOut('is in minor units, and has no ISO 4217 currency')
    );
  });
}

export const currency = reader((value) => readCurrency(value) ?? leaveOut('is not a currency'));

/** `isAmount` is whether an object gave this value as its amount, where a dot is always a decimal point. */
export function readMoney(value: unknown, isAmount = false): Money | undefined {
  if (typeof value === 'number') return Number.isFinite(value) ? { amount: digitsOf(value) } : undefined;
  if (typeof value === 'string') {
    const written = readWritten(value);
    if (!written) return undefined;
    if (isPrintedFloat(written)) return { amount: digitsOf(Number(written)) };
    return AMOUNT.test(written) && (isAmount || !MAY_BE_THOUSANDS.test(written)) ? { amount: written } : { written };
  }
  if (Array.isArray(value)) return value.length === 1 ? readMoney(value[0], isAmount) : undefined;
  if (!isRecord(value)) return undefined;
  const sent = sentCurrencyOf(value);
  const price = priceIn(value);
  if (!price || isAbsent(sent)) return price;
  // The conversation's currency must not stand in for one that was named.
  const currency = readCurrency(sent);
  if (currency) return inCurrency({ ...price, currency }, undefined);
  return 'written' in price && !FIGURES_ONLY.test(price.written) ? { ...price, currency } : undefined;
}

/** The currency that an object names, as it was sent. A `unit` is one only if it is an ISO code or a symbol. */
export function sentCurrencyOf(value: Record<string, unknown>): unknown {
  const { unit } = value;
  const inUnit = typeof unit === 'string' && (ISO_CURRENCIES.has(unit) || SYMBOL.test(unit)) ? unit : undefined;
  return value.currencyCode ?? value.currency_code ?? value.currency ?? value.priceCurrency ?? inUnit;
}

export function namesCurrency(value: unknown): boolean {
  return isRecord(value) && !isAbsent(sentCurrencyOf(value));
}

function priceIn(value: Record<string, unknown>): Money | undefined {
  const formatted = value.formatted ?? value.formattedValue ?? value.formatted_amount;
  const written = typeof formatted === 'string' && readWritten(formatted);
  if (written) return { written };
  if (countsMinorUnits(value)) return minorPriceIn(value);
  const price = readMoney(value.amount ?? value.value ?? value.price, true);
  const units = readMinorUnits(value) ?? readMinorUnits(value.currency);
  if (price) return units ? inMajorUnits(price, units) : price;
  const cents = readMoney(value.centAmount, true);
  return cents && units && inMajorUnits(cents, units);
}

/** Beside an amount, `minorUnits` is not a count but the number of that amount's decimals. */
export function countsMinorUnits(value: Record<string, unknown>): boolean {
  return (
    !['amount', 'value', 'price', 'centAmount'].some((key) => key in value) && minorCountKeyOf(value) !== undefined
  );
}

/** The key that holds `minorUnits`, however it is spelt. */
export function minorCountKeyOf(value: Record<string, unknown>): string | undefined {
  return Object.keys(value).find((key) => MINOR_COUNT_KEY.test(key) && !isAbsent(value[key]));
}

function minorPriceIn(value: Record<string, unknown>): Money | undefined {
  const minorUnits = value[minorCountKeyOf(value) ?? ''];
  // No spelling of the count may remain, or it would be read as a number of decimals.
  const rest = Object.fromEntries(Object.entries(value).filter(([key]) => !MINOR_COUNT_KEY.test(key)));
  const count = typeof minorUnits === 'object' ? undefined : readMoney(minorUnits, true);
  if (!count || !('amount' in count) || !WHOLE.test(count.amount)) return undefined;
  const units = readMinorUnits(rest) ?? readMinorUnits(rest.currency);
  return units ? inMajorUnits(count, units) : { ...count, isMinor: true };
}

/** `undefined` where the units are unclear. A price that the tool formatted is already in major units. */
export function inMajorUnits(price: Money, units: MinorUnits): Money | undefined {
  if ('written' in price || price.isMajor) return price;
  const amount = toMajorUnits(price.amount, units);
  const { isMinor: _, ...rest } = price;
  return amount === undefined ? undefined : { ...rest, amount, isMajor: true };
}

/** The price with `fallback` as its currency, if it names none. `undefined` for minor units of unknown size. */
export function inCurrency(price: Money, fallback: string | undefined): Money | undefined {
  const named = price.currency || !fallback ? price : { ...price, currency: fallback };
  if (!named.isMinor) return named;
  const places = named.currency ? isoPlacesOf(named.currency) : undefined;
  return places === undefined ? undefined : inMajorUnits(named, { places, isDivisor: true });
}

/** Text that a program made of a float: "2.45e+01" or "3.3000000000000003". */
function isPrintedFloat(text: string): boolean {
  return (
    SCIENTIFIC.test(text) ||
    (text.length > 15 && withoutFloatNoise(Number(text)) !== Number(text) && String(Number(text)) === text)
  );
}

function readWritten(value: string): string | undefined {
  const written = readText(value);
  return written && written.length <= MAX_WRITTEN_LENGTH && !NO_PRICE.test(written) ? written : undefined;
}

/** More than twelve digits is what arithmetic leaves behind, as in 19.99 - 19, or never ends, as in 10 / 3. */
function digitsOf(value: number): string {
  const plain = String(value);
  if (AMOUNT.test(plain) && (plain.length < 13 || Number.isInteger(value))) return plain;
  if (Number(value.toPrecision(12)) === value) return exactFormat.format(value);
  const rounded = withoutNoise.format(Number(value.toPrecision(15)));
  return /\.\d{9}/.test(rounded) ? toCents.format(value) : rounded;
}

/** A very small amount keeps three digits. */
function roundingTo(maximumFractionDigits: number): Intl.NumberFormat {
  const digits = { maximumFractionDigits, maximumSignificantDigits: 3, roundingPriority: 'morePrecision' } as const;
  return new Intl.NumberFormat('en', { useGrouping: false, ...digits });
}

export function readCurrency(value: unknown): string | undefined {
  if (typeof value === 'string' && ISO_CURRENCIES.has(value)) return value;
  const sent = isRecord(value)
    ? (value.code ?? value.isoCode ?? value.currencyCode ?? value.iso_code ?? value.symbol ?? value.id)
    : value;
  const name =
    typeof sent === 'string'
      ? readText(sent)
          ?.normalize('NFKC')
          .replace(/^([a-z]{3})\.$/i, '$1')
      : undefined;
  if (!name || name.length > MAX_CURRENCY_LENGTH || NO_PRICE.test(name) || FIGURES_ONLY.test(name)) return undefined;
  return name;
}

/** `fallback` is the currency of a price that names none. */
export function formatMoney(price: Money, fallback: string | undefined, locale: string): string {
  if (price.isMinor) {
    const major = inCurrency(price, fallback);
    return major ? formatMoney(major, fallback, locale) : '–';
  }
  const name = price.currency ?? fallback;
  const iso = name && isoCodeOf(name);
  if ('written' in price) {
    // "1,299" is a thousand or so in London and one or so in Berlin, so it is never parsed.
    return name && FIGURES_ONLY.test(price.written) ? `${price.written}\u00a0${iso || name}` : price.written;
  }
  const amount = price.amount as Intl.StringNumericLiteral;
  // Intl takes a number faster than its digits, and a double holds fifteen of them exactly.
  if (iso) {
    const { whole, fraction } = isoFormats(locale)(iso);
    const format = FRACTION.test(amount) ? fraction : whole;
    return keepSymbolWhole(format.format(amount.length < 16 ? Number(amount) : amount));
  }

  // Nothing says how many decimals this currency has, so it keeps those that were sent.
  const decimals = amount.split('.')[1]?.length ?? 0;
  if (name && SYMBOL.test(name)) {
    const parts = fixedDecimalsFormat(locale, decimals, 'currency').formatToParts(amount);
    return keepSymbolWhole(parts.map((part) => (part.type === 'currency' ? name : part.value)).join(''));
  }
  const figures = fixedDecimalsFormat(locale, decimals, 'decimal').format(amount);
  return name ? `${figures}\u00a0${name}` : figures;
}

/** A currency sign has no direction, so right-to-left text parts it from its letters unless a left-to-right mark follows. */
export function keepSymbolWhole(price: string): string {
  return ENDS_AGAINST_DIRECTION.test(price) ? `${price}\u200e` : price;
}

function isoCodeOf(name: string): string | undefined {
  const code = name.toUpperCase();
  return ISO_CURRENCIES.has(code) ? code : undefined;
}

/** As a currency, the dollar only marks where the locale puts a symbol. */
const fixedDecimalsFormat = memoize(
  (locale: string, decimals: number, style: 'currency' | 'decimal'): Intl.NumberFormat => {
    const digits = Math.min(decimals, 100);
    const fraction = { minimumFractionDigits: digits, maximumFractionDigits: digits };
    return new Intl.NumberFormat(locale, { style, currency: 'USD', currencyDisplay: 'narrowSymbol', ...fraction });
  },
  (...args) => args.join(),
);
