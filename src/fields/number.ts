import { isRecord } from '../lib/json.ts';
import { memoize } from '../lib/memoize.ts';
import { leaveOut, reader } from './reading.ts';

const DECIMAL = /^[+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?$/i;
const GROUPED = /^[1-9]\d{0,2}([,.'\s])\d{3}(?:\1\d{3})*$/;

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

/** Writes a number with all its digits, less the noise of binary arithmetic. */
export function formatExact(value: number, locale: string): string {
  return exactFormat(locale).format(value);
}
