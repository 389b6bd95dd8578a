import { z } from 'zod';
import type { ViewContext } from '../../cards/layout.ts';
import { isRecord } from '../../lib/json.ts';
import { type Field, type Form, fieldsOf, oneLine } from './fields.ts';
import type phrases from './phrases.json';
import { writeNumber } from './typed-number.ts';
import { validateField } from './validate.ts';

const MAX_UNKNOWN_REPORTED = 10;

// Not z.object: a field may be called "__proto__" or "constructor".
export function answerSchemaFor(form: Form, context: ViewContext<typeof phrases>): z.ZodType {
  return z.unknown().transform((sent, zod) => {
    const refuse = (path: string[], message: string): void => zod.addIssue({ code: 'custom', path, message });
    const fields = fieldsOf(form);
    if (fields.length === 0 || !isRecord(sent ?? {})) {
      refuse([], context.t('fieldUnknown'));
      return z.NEVER;
    }
    const entries = entriesOf(sent);
    const checked = fields.flatMap((field) => {
      const { value, error } = validateField(field, entries.get(field.name), context);
      entries.delete(field.name);
      if (error) refuse([field.name], error);
      return value === undefined ? [] : [[field.name, value]];
    });
    for (const name of [...entries.keys()].slice(0, MAX_UNKNOWN_REPORTED)) refuse([name], context.t('fieldUnknown'));
    return Object.fromEntries(checked);
  });
}

export function valueOfForm(posted: URLSearchParams): Record<string, string> {
  const named = [...posted].filter(([name]) => name.startsWith('value.'));
  return Object.fromEntries(named.map(([name, value]) => [name.slice('value.'.length), value]));
}

export function describeAnswer(
  value: unknown,
  form: Form,
  context: ViewContext<typeof phrases>,
  sent: unknown,
): string {
  const entries = entriesOf(value);
  const typed = entriesOf(sent);
  return fieldsOf(form)
    .filter(({ name }) => entries.has(name))
    .map(
      (field) =>
        `${field.label.replace(/:$/, '')}: ${formatValue(field, entries.get(field.name), typed.get(field.name), context)}`,
    )
    .join('\n');
}

export function entriesOf(value: unknown): Map<string, unknown> {
  return new Map(isRecord(value) ? Object.entries(value) : []);
}

function formatValue(
  { type, options }: Field,
  value: unknown,
  typed: unknown,
  { t, format, locale }: ViewContext<typeof phrases>,
): string {
  if (type === 'checkbox') return t(value ? 'yes' : 'no');
  if (type === 'select') return options?.find((option) => option.value === value)?.name ?? String(value);
  if (type === 'date') return format.date(value) ?? String(value);
  // A number may be a year, a postcode or a card, which formatting would spoil.
  if ((type === 'number' || type === 'tel') && typeof typed === 'string') return oneLine(typed);
  return typeof value === 'number' ? writeNumber(value, locale) : String(value);
}
