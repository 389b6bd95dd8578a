import { isHollow } from '../../fields/hollow.ts';
import { type Measure, readMeasure } from '../../fields/measure.ts';
import { inCurrency, readMoney } from '../../fields/money.ts';
import { readNumber } from '../../fields/number.ts';
import { isAbsent, readContext, warnAt } from '../../fields/reading.ts';
import { isRecord } from '../../lib/json.ts';
import { LARGEST } from './read-x.ts';
import type { SeriesUnits } from './units.ts';

/** Reads numbers, measures and amounts of money. Those of one series must all be in one unit or currency. */
export class ValueReader {
  /** The chart's, or else the first that an amount names in a series that has none. */
  currency: string | undefined;
  hasFailed = false;

  constructor(currency: string | undefined) {
    this.currency = currency;
  }

  /** `own` gains the unit or the currency of the first value that names one. */
  read(sent: unknown, own: SeriesUnits, series: number, key: string, place: number): number | null {
    if (isAbsent(sent) || isHollow(sent)) return null;
    const measure = readMeasure(sent);
    const value = measure ? figureOf(measure, own) : (readNumber(sent) ?? this.#amountOf(sent, own));
    if (value !== undefined && Math.abs(value) <= LARGEST) return value;
    this.hasFailed = true;
    const expected = measure ? "a number in its series' unit" : "a number, or an amount in the chart's currency";
    warnAt(['series', series, key, place], `Left out: it is not ${expected}.`);
    return null;
  }

  #amountOf(sent: unknown, own: SeriesUnits): number | undefined {
    const read = isRecord(sent) ? readMoney(sent) : undefined;
    const expected = own.currency ?? this.currency;
    const price = read?.isMinor ? inCurrency(read, expected ?? readContext().currency) : read;
    if (!price || !('amount' in price)) return undefined;
    if (price.currency) {
      if (own.isMeasured || (expected && price.currency.toUpperCase() !== expected.toUpperCase())) return undefined;
      if (!expected) this.currency = price.currency;
      own.currency ??= this.currency;
    }
    return Number(price.amount);
  }
}

function figureOf({ figure, unit }: Measure, own: SeriesUnits): number | undefined {
  const value = readNumber(figure);
  if (value === undefined || own.currency || (own.unit ?? unit) !== unit) return undefined;
  own.unit = unit;
  own.isMeasured = true;
  return value;
}
