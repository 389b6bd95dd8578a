import { memoize } from '../lib/memoize.ts';

const LONGEST_REMEMBERED = 64;

/** Makes "First Name", "first_name" and "first-name" compare equal. */
export function normalizeKey(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}

/** Caches what is made of a key, since each item of a list has the same keys. A long one is not held on to. */
export function memoizeKey<Value>(compute: (key: string) => Value): (key: string) => Value {
  const remembered = memoize(compute);
  return (key) => (key.length > LONGEST_REMEMBERED ? compute(key) : remembered(key));
}

/** Replaces Arabic and Persian digits. In both ranges, a code point's last four bits are the digit's value. */
export function toAsciiDigits(text: string): string {
  return text.replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16));
}
