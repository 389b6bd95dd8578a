import { z } from 'zod';
import type { ViewContext } from '../../cards/layout.ts';
import { readFlag } from '../../fields/flag.ts';
import { entriesOf } from './answer.ts';
import { autocompleteFor } from './autocomplete.ts';
import { type Field, type FieldType, type Form, fieldsOf, isScalar, oneLine } from './fields.ts';
import type phrases from './phrases.json';
import { decimalMark } from './validate.ts';

const INPUT_MODES: Partial<Record<FieldType, string>> = { email: 'email', tel: 'tel', number: 'decimal' };

export function formView(form: Form, { id, rejected, locale, t }: ViewContext<typeof phrases>): object {
  const typed = entriesOf(rejected?.value);
  const errors = new Map(rejected?.errors.map(({ path, message }) => [path, message]));
  const fields = fieldsOf(form).map((field, index) => {
    const path = z.core.toDotPath(['value', field.name]);
    const error = errors.get(path);
    errors.delete(path);
    const value = inputValue(field, rejected ? typed.get(field.name) : field.value, locale);
    return {
      ...field,
      id: `${id}-field-${index}`,
      value,
      error,
      checked: readFlag(value) === true,
      // An `<input type="number">` posts nothing for text that it cannot parse, which would silently lose what was
      // typed.
      inputType: field.type === 'number' ? 'text' : field.type,
      inputMode: INPUT_MODES[field.type],
      autocomplete: autocompleteFor(field),
    };
  });
  // The answer partial shows an error about the whole value.
  errors.delete('value');
  return {
    fields,
    submit: form.submitLabel ?? t('submit'),
    firstInvalid: fields.find((field) => field.error),
    otherErrors: [...new Set(errors.values())],
  };
}

function inputValue({ type }: Field, value: unknown, locale: string): string {
  if (!isScalar(value)) return '';
  if (type === 'number' && typeof value === 'number') return String(value).replace('.', decimalMark(locale));
  if (type === 'date') return /^\d{4,6}-\d\d-\d\d/.exec(oneLine(value))?.[0] ?? '';
  return type === 'textarea' ? String(value) : oneLine(value);
}
