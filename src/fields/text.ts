import { isRecord } from '../lib/json.ts';
import { plainText } from './markup.ts';
import { withoutFloatNoise } from './number.ts';
import { isAbsent, leaveOut, reader } from './reading.ts';

/** Where WordPress, JSON-LD and the like keep the words of a value. */
const TEXT_KEYS = ['rendered', 'text', 'name', 'title', 'label', 'displayName', 'display_name', 'value', '@value'];
const UNIT_KEYS = ['unit', 'unitText', 'unitCode'];
const MAY_BE_HTML = /<[a-z/!]|&#?\w{1,32};/i;

export const text = reader(
  (value) => {
    const words = wordsOf(value);
    return words === undefined ? leaveOut('is not text') : words || undefined;
  },
  [...TEXT_KEYS, ...UNIT_KEYS],
);

/** Plain text, or `undefined` where there is none. */
export function readText(value: unknown): string | undefined {
  return wordsOf(value) || undefined;
}

/** The key that names the unit of an object's figure, as in `{value, unit}` or schema.org's `{value, unitText}`. */
export function unitKeyOf(value: Record<string, unknown>): string | undefined {
  return UNIT_KEYS.find((key) => readText(value[key]));
}

/** Empty for a value that is text but says nothing, such as `<p></p>`. */
function wordsOf(value: unknown): string | undefined {
  if (typeof value === 'string') return MAY_BE_HTML.test(value) ? plainText(value) : value.trim();
  if (typeof value === 'number') return String(withoutFloatNoise(value));
  if (Array.isArray(value)) {
    const parts = [...new Set(value)].filter((part) => !isAbsent(part)).map(wordsOf);
    return parts.includes(undefined) ? undefined : [...new Set(parts)].filter(Boolean).join(', ');
  }
  if (!isRecord(value)) return undefined;
  const key = TEXT_KEYS.find((name) => !isAbsent(value[name]));
  if (!key) return TEXT_KEYS.some((name) => name in value) ? '' : undefined;
  const words = wordsOf(value[key]);
  const unitKey = key === 'value' && unitKeyOf(value);
  return words && unitKey ? `${words} ${wordsOf(value[unitKey])}` : words;
}
