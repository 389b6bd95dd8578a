import { z } from 'zod';
import { type Named, nameOptions } from '../../cards/duplicate-labels.ts';
import { flag } from '../../fields/flag.ts';
import { normalizeKey } from '../../fields/normalize.ts';
import { isAbsent, item, leaveOut, list, reader, warnAt } from '../../fields/reading.ts';
import { readText, text } from '../../fields/text.ts';
import { isRecord } from '../../lib/json.ts';

const TYPES = ['text', 'textarea', 'email', 'tel', 'number', 'date', 'select', 'checkbox'] as const;

export type FieldType = (typeof TYPES)[number];
export type Scalar = string | number | boolean;
export type Form = z.output<typeof formSchema>;
export type Field = Omit<SentField, 'name' | 'label' | 'type' | 'options'> & {
  name: string;
  label: string;
  type: FieldType;
  options: Named<Option>[] | undefined;
};
type Option = NonNullable<SentField['options']>[number];
type SentField = NonNullable<z.output<typeof field>>;

const TYPE_ALIASES: Record<FieldType, string[]> = {
  text: ['string', 'input'],
  textarea: ['multiline', 'longtext', 'paragraph'],
  email: ['mail', 'emailaddress'],
  tel: ['phone', 'telephone', 'phonenumber'],
  number: ['integer', 'int', 'float', 'decimal', 'numeric'],
  date: ['day'],
  select: ['dropdown', 'choice', 'enum', 'radio'],
  checkbox: ['boolean', 'bool', 'toggle', 'switch'],
};

const type = reader((sent) => {
  const word = typeof sent === 'string' ? normalizeKey(sent) : '';
  return (
    TYPES.find((each) => each === word || TYPE_ALIASES[each].includes(word)) ??
    leaveOut('is not a known type, so the field takes text')
  );
});

const scalar = reader((sent) => (isScalar(sent) ? sent : leaveOut('is not text, a number or a boolean')));

const MANY_OPTIONS = 10_000;
const OPTION_KEYS = ['value', 'id', 'label', 'description'];

const option = reader((sent) => {
  const value = isRecord(sent) ? (sent.value ?? sent.id ?? readText(sent)) : sent;
  if (isAbsent(value)) return undefined;
  if (!isScalar(value)) return leaveOut('has no value that is text, a number or a boolean');
  const label = readText(isRecord(sent) ? (sent.label ?? sent) : sent) ?? String(value);
  return { value, label, description: isRecord(sent) ? readText(sent.description) : undefined, key: oneLine(value) };
}, OPTION_KEYS);

const field = item({ name: scalar, label: text, type, required: flag, value: scalar, options: list(option) }, 'label');

export const formSchema = z
  .unknown()
  .refine(hasExpectedShape, 'must have "fields"')
  .pipe(z.object({ submitLabel: text, fields: list(field) }, { error: 'must be an object' }))
  .superRefine(({ fields = [] }, zod) => {
    const names = new Set<string>();
    for (const [index, each] of fields.entries()) {
      // An unreadable item is still a placeholder at this point, and must not be reported as a field with no name.
      if (each.constructor !== Object) continue;
      const name = nameOf(each);
      const message = name ? 'repeats the name of an earlier field' : 'must have a "name" or a "label"';
      if (!name || names.has(name)) zod.addIssue({ code: 'custom', path: ['fields', index], message });
      names.add(name);
    }
    if (fields.reduce((sum, { options }) => sum + (options?.length ?? 0), 0) > MANY_OPTIONS) {
      warnAt(['fields'], `With over ${MANY_OPTIONS} options, the form may be too large to show. Send fewer.`);
    }
  });

/** The form's fields, with their defaults filled in. */
export function fieldsOf({ fields = [] }: Form): Field[] {
  return fields.map((each) => {
    const name = nameOf(each);
    const hasOptions = Boolean(each.options?.length);
    const type = each.type ?? 'select';
    const options = each.options && nameOptions(withoutRepeats(each.options));
    return {
      ...each,
      name,
      options,
      label: each.label ?? name,
      type: type === 'select' && !hasOptions ? 'text' : type,
    };
  });
}

/** What the options of the form's selects take at the least. */
export function leastBytes({ fields = [] }: Form): number {
  const selects = fields.filter(({ type = 'select' }) => type === 'select');
  const counts = selects.map(({ options = [] }) => new Set(options.map(({ key }) => key)).size);
  return counts.reduce((sum, count) => sum + count, 0) * '<option value=""></option>'.length;
}

export function isScalar(value: unknown): value is Scalar {
  return typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
}

/** Removes what a browser would alter when it posts a value back, which would then match no option or name. */
export function oneLine(value: Scalar): string {
  if (typeof value !== 'string') return String(value);
  return value
    .toWellFormed()
    .replace(/\p{Cc}+/gu, ' ')
    .trim();
}

function withoutRepeats(options: Option[]): Option[] {
  return [...new Map(options.map((each) => [`${each.key}\n${each.label}`, each])).values()];
}

function nameOf({ name, label }: SentField): string {
  return oneLine([name, label].find(isScalar) ?? '');
}

/** Tools may use this layout's name for another shape. Refusing it gets them the generic view, not an empty card. */
function hasExpectedShape(sent: unknown): boolean {
  if (!isRecord(sent) || !isAbsent(sent.fields)) return true;
  return Object.entries(sent).every(([key, value]) => key === 'submitLabel' || isAbsent(value));
}
