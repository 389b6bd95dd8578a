import { isRecord } from '../../../lib/json.ts';
import { isNumeric, isWrittenDate } from './kinds.ts';
import { isSecretValue, looksRandom } from './secrets.ts';
import { ending, named } from './words.ts';

const LONGEST_KEY = 100;

/** Keys that hold a thing's fields and say nothing of them. */
const WRAPPER = named(
  'node|nodes|edges|attributes|source data|fields|properties|data|document|doc|payload|resource|record|result|response',
  'embedded|content|body|object|entry|values|list|elements',
);
const WRAPPER_ENDING = ending('(?:item|product|variation|volume|basic|sale) (?:data|info)');

/** Keys that hold one value for the key above them, as in `title.rendered` or `name.en`. */
const VALUE_HOLDER = named(
  'value|values|text|rendered|raw|plain text|rich text|content|v|en|en us|en gb|default',
  '(?:string|integer|double|number|long|boolean|timestamp) value',
);

export function isWrapper(key: string, name: string): boolean {
  return key === '_source' || WRAPPER.test(name) || WRAPPER_ENDING.test(name);
}

export function isValueHolder(key: string, name: string): boolean {
  return VALUE_HOLDER.test(name) || /^(?:S|N|BOOL|\$t?)$/.test(key);
}

/** Whether a key may be written into a draft. */
export function isUsableKey(key: string): boolean {
  return key.length <= LONGEST_KEY && key.isWellFormed() && !isSecretValue(key);
}

/** Whether an object's keys are data, such as days or ids, which the next response will not repeat. */
export function isKeyedByData(object: Record<string, unknown>): boolean {
  const keys = Object.keys(object).slice(0, 50);
  if (keys.length === 0) return false;
  if (keys.every(isDataKey)) return true;
  const values = keys.map((key) => object[key]);
  return values.every((value, index) => repeatsKey(value, keys[index]));
}

function isDataKey(key: string): boolean {
  if (key.length > LONGEST_KEY) return false;
  return (
    /^-?\d+$|^\d{4}-\d\d$|^\d\d?:\d\d$|^[A-Za-z]{1,8}[_:-]\d{3,}$|^[A-Z]{1,3}\d{4,}$/.test(key) ||
    isWrittenDate(key) ||
    (/^\S{12,}$/.test(key) && looksRandom(key))
  );
}

function repeatsKey(value: unknown, key: string | undefined): boolean {
  return isRecord(value) && ['id', 'symbol', 'code', 'slug', 'sku', 'uid', 'key'].some((name) => value[name] === key);
}

/** Whether an object is a list in all but form: three or more objects of one shape, each under its own name. */
export function holdsLikeRecords(object: Record<string, unknown>): boolean {
  const values = Object.values(object).slice(0, 50);
  const shapes = new Set(values.map((value) => (isRecord(value) ? Object.keys(value).sort().join() : '')));
  return values.length >= 3 && shapes.size === 1 && [...shapes].every((shape) => shape.includes(','));
}

/** Whether an object is a long table of figures by name, such as exchange rates. */
export function holdsManyFigures(object: Record<string, unknown>): boolean {
  const entries = Object.entries(object);
  return entries.length > 12 && entries.every(([key, value]) => /^[A-Za-z]{2,6}$/.test(key) && isFigure(value));
}

function isFigure(value: unknown): boolean {
  return typeof value === 'number' || (typeof value === 'string' && isNumeric(value));
}
