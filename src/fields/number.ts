import { isRecord } from '../lib/json.ts';
import { memoize } from '../lib/memoize.ts';
import { leaveOut, reader } from './reading.ts';

export const DECIMAL = /^[+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?$/i;
const GROUPED = /^[1-9]\d{0,2}([,.'\s])\d{3}(?:\1\d{3})*$/;
/** Zeros or nines in a row, where a decimal would have ended but for the error of binary arithmetic. */
const NOISE_RUN = /0{8}|9{8}/;

const exactFormat = memoize((locale: string) => new Intl.NumberFormat(locale, { maximumSignificantDigits: 15 }));

/** Any finite number, such as a score. */
export const number = reader((value) => readNumber(value) ?? leaveOut('is not a number'));

export const count = reader((value) => readCount(value) ?? leaveOut('is not a count'));

export function readNumber(value: unknown): number | undefined {
  const read = typeof value === 'string' && DECIMAL.test(value.trim()) ? Number(value) : value;
  return typeof read === 'number' && Number.isFinite(read) ? read : undefined;
}

/** A count has no fraction, so a separator in it can only group thousands. */
export function readCount(value: unknown): number | undefined {
  const sent = isRecord(value) ? (value.value ?? value.count ?? value.total) : value;
  const read = readNumber(typeof sent === 'string' && GROUPED.test(sent.trim()) ? sent.replace(/\D/g, '') : sent);
  return read !== undefined && Number.isSafeInteger(read) && read >= 0 ? read : undefined;
}

/** The decimal that arithmetic meant: 0.3 for 0.1 + 0.2, and 0.99 for 19.99 - 19. Any other number keeps every digit. */
export function withoutFloatNoise(value: number): number {
  if (Number.isInteger(value) || String(value).length < 16) return value;
  const [mantissa = '', exponent] = Math.abs(value).toExponential().split('e');
  const digits = mantissa.replace('.', '');
  if (digits.length < 15) return value;
  // Subtraction leaves a long run and then any digits. A run among the whole digits is part of the number.
  const firstDecimal = Math.max(Number(exponent) + 1, 1);
  const run = digits.slice(firstDecimal).search(NOISE_RUN);
  if (run >= 0) return Number(value.toPrecision(firstDecimal + run));
  // A large number has no room for a long run, and is off by its last bits only.
  const short = Number(value.toPrecision(12));
  return Math.abs(short - value) <= 2 * Number.EPSILON * Math.abs(value) ? short : value;
}

/** Writes a number with all its digits, less the noise of binary arithmetic. */
export function formatExact(value: number, locale: string): string {
  return exactFormat(locale).format(withoutFloatNoise(value));
}
