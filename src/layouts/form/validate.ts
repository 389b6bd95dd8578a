import { z } from 'zod';
import type { ViewContext } from '../../cards/layout.ts';
import { readFlag } from '../../fields/flag.ts';
import { toAsciiDigits } from '../../fields/normalize.ts';
import { formatExact, readNumber } from '../../fields/number.ts';
import { isAbsent } from '../../fields/reading.ts';
import { type Field, isScalar, oneLine, type Scalar } from './fields.ts';
import type phrases from './phrases.json';

const MAX_LINE_LENGTH = 500;
const MAX_TEXTAREA_LENGTH = 5000;
const EMAIL = /^[^\s@<>,;:]+@[\p{L}\p{N}-]+(?:\.[\p{L}\p{M}\p{N}-]+)+$/u;
const PHONE = /^\(?\+?[\d\s()./\p{Pd}]+(?:(?:, ?)?(?:ext\.?|x|#) ?\d+)?$/iu;
const GROUPED = /^[+-]?[1-9]\d{0,2}(?:([,.'’\s])\d{2,3}(?=\1))*([,.'’\s])\d{3}(?:([.,])\d+)?$/;
const isoDay = z.iso.date();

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
  const value = parseValue(field, entry, locale);
  return value === undefined ? { error: t(ERROR_PHRASES[field.type]) } : { value };
}

function parseValue({ type, options }: Field, entry: Scalar, locale: string): Scalar | undefined {
  const line = oneLine(entry);
  if (type === 'checkbox') return readFlag(entry);
  if (type === 'select') return options?.find(({ key }) => key === line)?.value;
  if (typeof entry === 'boolean') return undefined;
  if (type === 'number') return typeof entry === 'number' ? entry : readTypedNumber(normalizeDigits(line), locale);
  if (type === 'date') return isoDay.safeParse(line).data;
  if (type === 'email') return EMAIL.test(line) ? line : undefined;
  if (type === 'textarea') return String(entry);
  if (type === 'text') return line || undefined;
  const phone = normalizeDigits(line);
  return PHONE.test(phone) && phone.replace(/\D/g, '').length >= 3 ? phone : undefined;
}

/** Either decimal mark is read. Only where a mark could also group thousands ("1,500") does the locale decide. */
function readTypedNumber(typed: string, locale: string): number | undefined {
  const [, earlier, group, mark] = GROUPED.exec(typed) ?? [];
  const isGrouped = group && group !== mark && (earlier ? earlier === group : mark || group !== decimalMark(locale));
  return readNumber((isGrouped ? typed.replaceAll(group, '') : typed).replace(/[,٫]/, '.'));
}

export function decimalMark(locale: string): string {
  return formatExact(1.5, locale).includes(',') ? ',' : '.';
}

/** Full-width, Arabic and Persian digits as ASCII, without the direction marks that come with a pasted number. */
function normalizeDigits(typed: string): string {
  return toAsciiDigits(
    typed
      .normalize('NFKC')
      .replace(/\p{Cf}/gu, '')
      .replace('−', '-'),
  );
}
