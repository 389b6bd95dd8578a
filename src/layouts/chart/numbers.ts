import { scaleLinear } from 'd3-scale';
import { formatMoney, keepSymbolWhole } from '../../fields/money.ts';
import { formatExact, withoutFloatNoise } from '../../fields/number.ts';
import { memoize } from '../../lib/memoize.ts';
import type { Units } from './units.ts';

const CURRENCY_CODE = /^[a-z]{3}$/i;

export const numberFormat = memoize(
  (locale: string, options: Intl.NumberFormatOptions) => new Intl.NumberFormat(locale, options),
  (locale, options) => `${locale} ${JSON.stringify(options)}`,
);

/** Writes a value with all its digits, and its currency or unit. */
export function formatValue(value: number, { unit, currency }: Units, locale: string): string {
  if (unit === '%' && !currency)
    return numberFormat(locale, { ...PERCENT, maximumSignificantDigits: 15 }).format(value);
  const amount = String(withoutFloatNoise(value));
  const figure = currency && !amount.includes('e') ? formatMoney({ amount }, currency, locale) : undefined;
  return [figure ?? formatExact(value + 0, locale), !figure && currency, unit].filter(Boolean).join('\u00a0');
}

const PERCENT = { style: 'unit', unit: 'percent' } as const;

/** What an axis' ticks do not say themselves, to be written once above it. */
export function captionOf({ unit, currency }: Units): string {
  const isInTicks = currency ? CURRENCY_CODE.test(currency) && currency : unit === '%' && unit;
  return [currency, unit].filter((word) => word && word !== isInTicks).join(' ');
}

/** Writes ticks as briefly as keeps each exact: 1.5M, but 1,000,000,002. */
export function formatTicks(ticks: number[], { unit, currency }: Units, locale: string): string[] {
  const largest = Math.max(...ticks.map(Math.abs));
  const isRound = ticks.every((tick) => Number(tick.toPrecision(4)) === tick);
  const options: Intl.NumberFormatOptions = { maximumSignificantDigits: 15 };
  if (largest >= 1e15 || (largest > 0 && largest < 1e-6)) options.notation = 'scientific';
  else if (largest >= 10_000 && isRound) options.notation = 'compact';
  else if (currency && ticks.some((tick) => !Number.isInteger(tick)) && ticks.every(isInCents)) {
    Object.assign(options, { maximumSignificantDigits: undefined, minimumFractionDigits: 2 });
  }
  if (currency && CURRENCY_CODE.test(currency)) Object.assign(options, { style: 'currency', currency });
  else if (unit === '%' && !currency) Object.assign(options, PERCENT);
  const format = numberFormat(locale, options);
  return ticks.map((tick) => keepSymbolWhole(format.format(tick + 0)));
}

function isInCents(tick: number): boolean {
  return Number(tick.toFixed(2)) === tick;
}

/** A few round, evenly spaced ticks whose ends enclose the range. */
export function roundTicks(least: number, most: number, areWhole: boolean): number[] {
  const size = Math.max(Math.abs(least), Math.abs(most));
  if (size < 1e-100) return [0, 1];
  // A flat line has no range of its own, so it is shown against zero.
  const isFlat = most - least <= size * 1e-13;
  const [from, to] = isFlat ? [Math.min(0, least * 1.2), Math.max(0, most * 1.2)] : [least, most];
  const [first = 0, second = 1] = scaleLinear([0, to - from], [0, 1]).ticks(4);
  const step = Math.max(second - first, areWhole ? 1 : 0);
  const start = Math.floor(withoutFloatNoise(from / step));
  const count = Math.max(1, Math.ceil(withoutFloatNoise(to / step)) - start);
  return Array.from({ length: count + 1 }, (_, index) => Number(((start + index) * step).toPrecision(15)));
}
