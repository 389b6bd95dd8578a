import { DECIMAL, formatExact, readNumber } from '../../fields/number.ts';

const GROUPED = /^[+-]?[1-9]\d{0,2}(?:([,.'’٬\s])\d{2,3}(?=\1))*([,.'’٬\s])\d{3}(?:([.,٫])\d+)?$/;
const DIGIT = /\p{Nd}/u;

/**
 * What was typed, in JavaScript's notation. Either decimal mark is read. Only where a mark could also group thousands
 * ("1,500") does the locale decide.
 */
export function toDecimal(typed: string, locale: string): string {
  const ascii = normalizeDigits(typed);
  const [, earlier, group, mark] = GROUPED.exec(ascii) ?? [];
  const isGrouped = group && group !== mark && (earlier ? earlier === group : mark || group !== decimalMark(locale));
  return (isGrouped ? ascii.replaceAll(group, '') : ascii).replace(/[,٫]/, '.').trim();
}

/** Whether a JSON number would have other digits than this decimal. */
export function losesDigits(decimal: string): boolean {
  return DECIMAL.test(decimal) && significantDigits(decimal) !== significantDigits(Number(decimal).toExponential());
}

/** A program's number as a visitor would type it: with every digit, no grouping, and the locale's decimal mark. */
export function writeNumber(value: number | string, locale: string): string {
  if (readNumber(value) === undefined) return String(value);
  return value
    .toLocaleString('en', { useGrouping: false, maximumSignificantDigits: 21 })
    .replace('.', decimalMark(locale));
}

/** The digits of any script as ASCII, without the direction marks that come with a pasted number. */
export function normalizeDigits(typed: string): string {
  return (
    typed
      // Superscripts and fractions are left alone, or 10² would be read as 102.
      .replace(/\P{No}+/gu, (run) => run.normalize('NFKC'))
      .replace(/\p{Cf}/gu, '')
      .replace('−', '-')
      .replace(/(?!\d)\p{Nd}/gu, toAsciiDigit)
  );
}

/** Unicode keeps each script's digits in a run from zero to nine, and some runs follow one another. */
function toAsciiDigit(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (DIGIT.test(String.fromCodePoint(zero - 1))) zero--;
  return String((code - zero) % 10);
}

function significantDigits(decimal: string): string {
  return decimal.replace(/e.*|\D/gi, '').replace(/^0+|0+$/g, '');
}

function decimalMark(locale: string): string {
  return formatExact(1.5, locale).includes(',') ? ',' : '.';
}
