import { z } from 'zod';
import type { ViewContext } from '../../cards/layout.ts';
import { readFlag } from '../../fields/flag.ts';
import { readNumber } from '../../fields/number.ts';
import { isAbsent } from '../../fields/reading.ts';
import { type Field, isScalar, oneLine, type Scalar } from './fields.ts';
import type phrases from './phrases.json';
import { losesDigits, normalizeDigits, toDecimal } from './typed-number.ts';

const MAX_LINE_LENGTH = 500;
const MAX_TEXTAREA_LENGTH = 5000;
const EMAIL = /^[^\s@<>,;:]+@[\p{L}\p{M}\p{N}-]+(?:\.[\p{L}\p{M}\p{N}-]+)+$/u;
const PHONE = /^\(?\+?[\d\s()./\p{Pd}]+(?:(?:, ?)?(?:ext\.?|x|#) ?\d+)?$/iu;
/** A browser turns a year typed as 27 into 0027, which nobody means. */
const isoDay = z.iso.date().regex(/^[1-9]/);

const ERROR_PHRASES = {
  text: 'notText',
  textarea: 'notText',
  email: 'notEmail',
  tel: 'notPhone',
  number: 'notNumber',
  date: 'notDate',
  select: 'optionNotOffered',
  checkbox: 'optionNotOffered',
} as const;

/** Checks what was entered in one field. An optional field that was left empty has neither value nor error. */
export function validateField(
  field: Field,
  sent: unknown,
  { t, locale }: ViewContext<typeof phrases>,
): { value?: Scalar; error?: string } {
  if (isAbsent(sent) || (field.type === 'checkbox' && readFlag(sent) === false)) {
    if (field.required) return { error: t('fieldRequired') };
    return field.type === 'checkbox' ? { value: false } : {};
  }
  if (!isScalar(sent)) return { error: t(ERROR_PHRASES[field.type]) };
  const entry = typeof sent === 'string' ? sent.toWellFormed().replace(/\r\n?/g, '\n').trim() : sent;
  const count = field.type === 'textarea' ? MAX_TEXTAREA_LENGTH : MAX_LINE_LENGTH;
  if (field.type !== 'select' && String(entry).length > count) return { error: t('fieldTooLong', { count }) };
  if (field.type === 'number' && typeof entry === 'string' && losesDigits(toDecimal(oneLine(entry), locale)))
    return { error: t('tooManyDigits') };
  const value = parseValue(field, entry, locale);
  return value === undefined ? { error: t(ERROR_PHRASES[field.type]) } : { value };
}

function parseValue({ type, options }: Field, entry: Scalar, locale: string): Scalar | undefined {
  const line = oneLine(entry);
  if (type === 'checkbox') return readFlag(entry);
  if (type === 'select') return options?.find(({ key }) => key === line)?.value;
  if (typeof entry === 'boolean') return undefined;
  if (type === 'number') return typeof entry === 'number' ? entry : readNumber(toDecimal(line, locale));
  if (type === 'date') return isoDay.safeParse(line).data;
  if (type === 'email') return EMAIL.test(line) ? line : undefined;
  if (type === 'textarea') return String(entry);
  if (type === 'text') return line || undefined;
  const phone = normalizeDigits(line);
  return PHONE.test(phone) && phone.replace(/\D/g, '').length >= 3 ? phone : undefined;
}
