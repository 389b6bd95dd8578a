import { z } from 'zod';
import type { ViewContext } from '../../cards/layout.ts';
import { readFlag } from '../../fields/flag.ts';
import { entriesOf } from './answer.ts';
import { autocompleteFor } from './autocomplete.ts';
import { type Field, type Form, fieldsOf, isScalar, oneLine } from './fields.ts';
import type phrases from './phrases.json';
import type { InputType } from './schema-fields.ts';
import { writeNumber } from './typed-number.ts';

const INPUT_MODES: Partial<Record<InputType, string>> = { email: 'email', tel: 'tel', number: 'decimal', url: 'url' };

/** A field, with the text that its input holds. */
type Input = { name: string; label: string; type: InputType; value: string };

export function formView(form: Form, context: ViewContext<typeof phrases>): object {
  const { rejected, locale, t } = context;
  const typed = entriesOf(rejected?.value);
  const inputs = fieldsOf(form).map((field) => ({
    ...field,
    value: rejected ? inputValue(field, typed.get(field.name), locale) : initialValue(field, locale),
  }));
  return viewOfFields(inputs, form.submitLabel ?? t('submit'), context);
}

export function viewOfFields(inputs: Input[], submit: string, { id, rejected }: ViewContext<typeof phrases>): object {
  const errors = new Map(rejected?.errors.map(({ path, message }) => [path, message]));
  const fields = inputs.map((field, index) => {
    const path = z.core.toDotPath(['value', field.name]);
    const error = errors.get(path);
    errors.delete(path);
    return {
      ...field,
      id: `${id}-field-${index}`,
      error,
      checked: readFlag(field.value) === true,
      // A browser's number input posts nothing for text that it cannot parse, and its email input rewrites an
      // international domain as Punycode.
      inputType: field.type === 'number' || field.type === 'email' ? 'text' : field.type,
      inputMode: INPUT_MODES[field.type],
      autocomplete: autocompleteFor(field),
    };
  });
  // The answer partial shows an error about the whole value.
  errors.delete('value');
  return {
    fields,
    submit,
    firstInvalid: fields.find((field) => field.error),
    otherErrors: [...new Set(errors.values())],
  };
}

/** A tool's "1.234" has a decimal point, even for a visitor who would mean thousands by it. */
function initialValue(field: Field, locale: string): string {
  const value = inputValue(field, field.value, locale);
  return field.type === 'number' && typeof field.value === 'string' ? writeNumber(value, locale) : value;
}

function inputValue({ type }: Field, value: unknown, locale: string): string {
  if (!isScalar(value)) return '';
  if (type === 'number' && typeof value === 'number') return writeNumber(value, locale);
  if (type === 'date') return /^\d{4,6}-\d\d-\d\d/.exec(oneLine(value))?.[0] ?? '';
  return type === 'textarea' ? String(value) : oneLine(value);
}
