import { parseDigits, parsePhoneNumberFromString } from 'libphonenumber-js/min';
import { isRecord } from '../lib/json.ts';
import { type PhoneType, splitLabel, typesOf } from './phone-label.ts';
import { leaveOut, reader } from './reading.ts';
import { readText } from './text.ts';

export interface Phone {
  /** As written, with any label. */
  text: string;
  /** As written, without its label. */
  number: string;
  /** What the tool calls it, in the text or beside it. */
  label: string | undefined;
  types: PhoneType[];
  /** Absent for a fax, and where it is unclear what to dial, as in "1-800-FLOWERS". */
  href: string | undefined;
  /** The ISO code of an international number's country. */
  country: string | undefined;
}

const LONGEST = 100;
const EXTENSION = /(?:[,;] ?)?(?:ext(?:ension)?[.:=]?|x|#) ?(\d+)$/i;
const NUMBER_KEYS = ['number', 'phone', 'value', 'phoneNumber', 'phone_number'];
const LABEL_KEYS = ['type', 'label', 'kind', 'use', 'phoneType', 'phone_type', 'system'];

const KEYS = [...NUMBER_KEYS, ...LABEL_KEYS, 'extension', 'ext'];

export const phone = reader((value) => readPhone(value) ?? leaveOut('is not a phone number'), KEYS);

export const fax = reader((value) => readPhone(value, 'fax') ?? leaveOut('is not a phone number'), KEYS);

/** Whether this is one number with its details, as against numbers by their labels: `{mobile, fax}`. */
export function isOnePhone(object: Record<string, unknown>): boolean {
  const isLabel = (key: string): boolean => !NUMBER_KEYS.includes(key) && typesOf(key).length > 0;
  return !Object.entries(object).some(([key, value]) => isLabel(key) && typeof value !== 'boolean');
}

/** `key` is the name that the number was sent under, where that says what it is. */
export function readPhone(value: unknown, key = ''): Phone | undefined {
  const details = isRecord(value) ? value : { number: value };
  const sent = NUMBER_KEYS.map((name) => details[name]).find((each) => each !== undefined && each !== null);
  if (typeof sent !== 'string' && !Number.isSafeInteger(sent)) return undefined;
  const written = String(sent)
    .trim()
    .replace(/^tel:\s*/i, '');
  if (written.length > LONGEST || !/\p{Nd}/u.test(written)) return undefined;

  const extension = readText(details.extension ?? details.ext);
  const split = splitLabel(written);
  const suffix = extension && /^\d{1,10}$/.test(extension) && !EXTENSION.test(split.number) ? ` x${extension}` : '';
  const number = split.number + suffix;
  const labels = [split.label, ...LABEL_KEYS.map((name) => readText(details[name])), key].filter(Boolean);
  const types = typesOf(labels.join(' '));
  const { href, country } = dial(number);
  const isFaxOnly = types.includes('fax') && !types.includes('voice');
  return { text: written + suffix, number, label: labels[0], types, href: isFaxOnly ? undefined : href, country };
}

/** The link is RFC 3966, with the extension as `;ext=`. */
function dial(text: string): Partial<Pick<Phone, 'href' | 'country'>> {
  const plain = text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\p{Nd}/gu, (digit) => parseDigits(digit) || digit)
    .trim();
  const extension = EXTENSION.exec(plain);
  const digits = plain
    .slice(0, extension?.index)
    // The 0 of "+44 (0)20" is dialled only from inside the country.
    .replace(/^(\+\d+ ?)\(0\)/, '$1')
    .replace(/[\s()./\p{Pd}]/gu, '');
  // Without a country code, more than 13 digits is two numbers.
  if (!/^(?:(?:\+|00)\d{3,15}|\d{3,13})$/.test(digits)) return {};
  const parsed = digits.startsWith('+') ? parsePhoneNumberFromString(digits) : undefined;
  const number = parsed?.isPossible() ? parsed.number : digits;
  return { href: `tel:${number}${extension ? `;ext=${extension[1]}` : ''}`, country: parsed?.country };
}
