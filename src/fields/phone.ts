import { isRecord } from '../lib/json.ts';
import { leaveOut, reader } from './reading.ts';

export interface Phone {
  text: string;
  /** Absent where it is unclear what to dial, as in "1-800-FLOWERS". */
  href: string | undefined;
}

const LONGEST = 100;
const EXTENSION = /(?:[,;] ?)?(?:ext(?:ension)?[.:=]?|x|#) ?(\d+)$/i;
const LABEL = /^\p{L}[\p{L} .]*:|\(\p{L}+\)$/gu;

const KEYS = ['number', 'phone', 'value'];

export const phone = reader((value) => readPhone(value) ?? leaveOut('is not a phone number'), KEYS);

function readPhone(value: unknown): Phone | undefined {
  const sent = isRecord(value) ? (value.number ?? value.phone ?? value.value) : value;
  if (typeof sent !== 'string' && !Number.isSafeInteger(sent)) return undefined;
  const text = String(sent)
    .trim()
    .replace(/^tel:\s*/i, '');
  return text.length <= LONGEST && /\p{Nd}/u.test(text) ? { text, href: dialLink(text) } : undefined;
}

/** RFC 3966, with the extension as `;ext=`. */
function dialLink(text: string): string | undefined {
  const plain = text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(LABEL, '')
    .trim();
  const extension = EXTENSION.exec(plain);
  const number = plain
    .slice(0, extension?.index)
    // The 0 of "+44 (0)20" is dialled only from inside the country.
    .replace(/^(\+\d+ ?)\(0\)/, '$1')
    .replace(/[\s()./\p{Pd}]/gu, '');
  // Without a country code, more than 13 digits is two numbers.
  if (!/^(?:(?:\+|00)\d{3,15}|\d{3,13})$/.test(number)) return undefined;
  return `tel:${number}${extension ? `;ext=${extension[1]}` : ''}`;
}
