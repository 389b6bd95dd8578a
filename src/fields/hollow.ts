import { isRecord } from '../lib/json.ts';
import { isAbsent } from './reading.ts';

const FIGURE_KEY = /^(?:amount|value|price|cent_?amount|minor[ _-]?units|lat|latitude)$/i;
const UNIT_KEY = /^(?:(?:price_?)?currency(?:_?code)?|unit|decimals|exponent|fraction_?digits|scale|divisor)$/i;

/**
 * Whether an object has a place for a figure and nothing in it, as `{minorUnits: null, currency: "EUR"}` has. A mapping
 * makes one wherever an API leaves a value out, so it is as absent as `null`.
 */
export function isHollow(value: unknown): boolean {
  if (!isRecord(value)) return false;
  for (const key in value) if (!isAbsent(value[key]) && !UNIT_KEY.test(key)) return false;
  return Object.keys(value).some((key) => FIGURE_KEY.test(key));
}
