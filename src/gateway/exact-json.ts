import type { Limits } from '../config/limits.ts';
import { parseJson } from '../fields/json.ts';
import { isRecord } from '../lib/json.ts';

// Templates see an integer that is too long for a double as text. A typed API wants it back as a number.

/** JSON as templates see it, and the text that it was read from. */
export interface Source {
  value: unknown;
  text: string;
}

const MAY_BE_LONG = /\d{16}|\de\+?\d\d/i;

export function sourceOf(text: string, limits: Limits): Source {
  return { value: parseJson(text, limits), text };
}

/** The digits of each long number. Those that are also sent as text, as in an `id` beside an `id_str`, stay text. */
export function longNumbersIn(sources: Source[]): Set<string> {
  const numbers = new Set<string>();
  const texts = new Set<string>();
  for (const { text } of sources.filter(({ text }) => MAY_BE_LONG.test(text))) {
    JSON.parse(text, (_key, value: unknown, context?: { source?: string }) => {
      if (typeof value === 'string') texts.add(value);
      else if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER && context?.source)
        numbers.add(context.source);
      return value;
    });
  }
  return numbers.difference(texts);
}

/** A copy in which each of `numbers` is stringified as a number again. */
export function withLongNumbers(value: unknown, numbers: Set<string>): unknown {
  if (numbers.size === 0) return value;
  if (typeof value === 'string') return numbers.has(value) ? JSON.rawJSON(value) : value;
  if (Array.isArray(value)) return value.map((item) => withLongNumbers(item, numbers));
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, withLongNumbers(child, numbers)]));
}

/** Text, a number with all its digits, or a boolean, as text. Nothing for `null`, a list or an object. */
export function scalarText(value: unknown): string | undefined {
  if (JSON.isRawJSON(value)) return JSON.stringify(value);
  return typeof value === 'object' || value === undefined ? undefined : String(value);
}

/** As `isRecord`, but false for the object in which `parseLossless` holds a long number. */
export function isJsonObject(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && !JSON.isRawJSON(value);
}
