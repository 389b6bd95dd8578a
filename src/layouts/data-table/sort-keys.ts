import { readLocalDates } from '../../fields/local-dates.ts';
import {
  decimalMarkOf,
  isQuantity,
  numberValue,
  parseWrittenNumber,
  type WrittenNumber,
  withScale,
} from '../../fields/written-number.ts';
import { mapInSteps, type Steps } from '../../lib/steps.ts';

type Numbers = (WrittenNumber | undefined)[];

/** Before a number, only an abbreviation such as "Fr." is a unit: "Version 1.10" is no decimal. */
const LEADING_UNIT = /^(?:[\p{L}.]{1,4}\.)?$/u;

/**
 * The value of each text, if most are numbers or most are dates; `NaN` for the rest. Otherwise `undefined`.
 * `amounts` has the values that are known already.
 */
export function* sortKeysOf(
  texts: string[],
  amounts: (number | undefined)[],
  locale: string,
): Steps<number[] | undefined> {
  const ifMost = (values: number[] | undefined): number[] | undefined =>
    values && values.filter((value) => !Number.isNaN(value)).length * 2 > texts.length ? values : undefined;
  const numbers = yield* mapInSteps(texts, (text, index) =>
    amounts[index] === undefined ? parseWrittenNumber(text) : undefined,
  );
  const quantities = yield* mapInSteps(numbers, (number) => {
    const scaled = number && withScale(number, locale);
    return scaled && isQuantity(scaled, locale) ? scaled : undefined;
  });
  return (
    ifMost(valuesOf(quantities, locale).map((value, index) => amounts[index] ?? value)) ??
    ifMost(yield* readLocalDates(texts, locale)) ??
    (shareUnit(numbers) ? ifMost(valuesOf(numbers, locale)) : undefined)
  );
}

function shareUnit(numbers: Numbers): boolean {
  const first = numbers.find(Boolean);
  if (!first || !LEADING_UNIT.test(first.before)) return false;
  return numbers.every((number) => !number || (number.before === first.before && number.after === first.after));
}

function valuesOf(numbers: Numbers, locale: string): number[] {
  const decimal = decimalMarkIn(numbers, locale);
  return numbers.map((number) => (number ? numberValue(number, decimal) : Number.NaN));
}

/** Whether 1,200 is a thousand or a fraction is decided by the other numbers in its column, or else by the locale. */
function decimalMarkIn(numbers: Numbers, locale: string): string {
  const told = numbers.find((number) => number?.decimal)?.decimal;
  if (told) return told;
  // Beside $90, $1,200 is a thousand in any locale, since prices with three decimals would all have them.
  const isPrice = (number: WrittenNumber): boolean => /\p{Sc}|[A-Z]{3}/u.test(number.before + number.after);
  const hasComma = numbers.some((number) => number?.figure.includes(',') && isPrice(number));
  return hasComma && numbers.some((number) => number && !number.figure.includes(',')) ? '.' : decimalMarkOf(locale);
}
