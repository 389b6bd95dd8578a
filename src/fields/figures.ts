import { memoize } from '../lib/memoize.ts';

const PRINTABLE_ASCII = /^[ -~]*$/;
const DIGIT = /\p{Nd}/u;

/** Unicode keeps each script's digits in a row from zero to nine, and some such rows follow each other. */
const asciiDigit = memoize((digit: string): string => {
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (DIGIT.test(String.fromCodePoint(zero - 1))) zero--;
  return String((code - zero) % 10);
});

/** Text as a plain keyboard types it: ASCII digits, spaces and minus signs, and no invisible marks of direction. */
export function toPlainFigures(text: string): string {
  if (PRINTABLE_ASCII.test(text)) return text;
  return text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/[^\P{Nd}0-9]/gu, asciiDigit)
    .replaceAll('−', '-')
    .replaceAll('’', "'");
}
