import { Problem } from './problem.ts';

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** Drops a byte-order mark, and refuses other encodings rather than showing mangled text. */
export function decodeText(bytes: ArrayBuffer | Uint8Array): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw new Problem(400, 'The JSON is not UTF-8 text. Save or send it as UTF-8.');
  }
}

/** More digits, or a larger exponent, than a double is sure to hold. */
const LONG_NUMBER = /[\d.]{16}|\de[+-]?\d{3}/i;

/** Parses JSON so that stringifying it again keeps each number's digits. Long numbers may come back as raw JSON. */
export function parseLossless(text: string): unknown {
  // A reviver makes parsing several times slower.
  if (!LONG_NUMBER.test(text)) return JSON.parse(text);
  return JSON.parse(text, (_key, value: unknown, context?: { source?: string }) =>
    typeof value === 'number' && context?.source ? JSON.rawJSON(context.source) : value,
  );
}
