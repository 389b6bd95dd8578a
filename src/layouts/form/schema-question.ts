import { z } from 'zod';
import { violationsOf } from '../../cards/json-schema/check.ts';
import type { SchemaDocument } from '../../cards/json-schema/read.ts';
import type { Layout, SchemaQuestion, ViewContext } from '../../cards/layout.ts';
import { entriesOf } from './answer.ts';
import type phrases from './phrases.json';
import { fieldsOfSchema, type SchemaField } from './schema-fields.ts';
import { messageFor } from './schema-messages.ts';
import { describeValue, readPosted, toPosted } from './schema-values.ts';
import { viewOfFields } from './view.ts';

type Context = ViewContext<typeof phrases>;
type Refuse = (path: PropertyKey[], message: string) => void;

/** Asks for a value that fits a JSON Schema. A form's text is given its JSON types; JSON is taken just as it is. */
export function askFor(document: SchemaDocument, translator: Layout['translator'], timeoutMs: number): SchemaQuestion {
  const read = fieldsOfSchema(document);
  const fields = typeof read === 'string' ? undefined : read;

  const schema = (_data: unknown, viewer: ViewContext): z.ZodType =>
    z.unknown().transform((sent, zod) => {
      // The card may be drawn by the generic view, which lacks the form's phrases.
      const context: Context = { ...viewer, t: translator(viewer.locale) };
      const refused = new Set<string>();
      const refuse: Refuse = (path, message) => {
        const place = z.core.toDotPath(path);
        if (!refused.has(place)) zod.addIssue({ code: 'custom', path, message });
        refused.add(place);
      };
      const value = sent instanceof URLSearchParams ? fields && valueOfPosted(fields, sent, context, refuse) : sent;
      const violations =
        value === undefined ? [{ path: [], keyword: 'required' }] : violationsOf(value, document, timeoutMs);
      if (!violations) refuse([], context.t('notChecked'));
      // zod gives a format a pattern too, and the format's message says more.
      const ranked = violations?.toSorted((a, b) => Number(a.keyword === 'pattern') - Number(b.keyword === 'pattern'));
      for (const violation of ranked ?? []) refuse(violation.path, messageFor(violation, context));
      return value;
    });

  const answer = { schema, fromForm: (posted: URLSearchParams) => posted };
  if (typeof read === 'string') return { answer, whyNoForm: read };
  return {
    answer: { ...answer, describe: (value, _data, context) => describeAnswer(read, value, context as Context) },
    view: (_data, context) => viewOf(read, context as Context),
  };
}

function valueOfPosted(fields: SchemaField[], posted: URLSearchParams, context: Context, refuse: Refuse): object {
  const known = new Set(fields.map(({ name }) => `value.${name}`));
  const unknown = posted.keys().find((name) => name.startsWith('value.') && !known.has(name));
  if (unknown) refuse([unknown.slice('value.'.length)], context.t('fieldUnknown'));
  const entries = fields.flatMap((field) => {
    const { value, error } = readPosted(field, posted.getAll(`value.${field.name}`), context);
    if (error) refuse([field.name], error);
    return value === undefined ? [] : [[field.name, value]];
  });
  return Object.fromEntries(entries);
}

function viewOf(fields: SchemaField[], context: Context): object {
  const { rejected, t } = context;
  const sent = entriesOf(rejected?.value);
  const inputs = fields.flatMap(({ type, ...field }) => {
    if (type === 'fixed') return [];
    const values =
      rejected?.value instanceof URLSearchParams
        ? rejected.value.getAll(`value.${field.name}`)
        : toPosted({ ...field, type }, rejected ? sent.get(field.name) : field.initial, context);
    const picked = new Set(values);
    const options = field.options?.map(({ key, name, value }) => ({
      key,
      name: typeof value === 'boolean' && name === String(value) ? t(value ? 'yes' : 'no') : name,
      checked: picked.has(key),
    }));
    return [{ ...field, type, options, value: values.at(-1) ?? '' }];
  });
  return { ...viewOfFields(inputs, t('submit'), context), takesNoFields: inputs.length === 0 };
}

function describeAnswer(fields: SchemaField[], value: unknown, context: Context): string {
  const byName = new Map(fields.map((field) => [field.name, field]));
  const lines = [...entriesOf(value)].flatMap(([name, part]) => {
    const field = byName.get(name);
    if (part === null || field?.type === 'fixed') return [];
    const text = field ? describeValue(field, part, context) : JSON.stringify(part);
    return text ? [`${field?.label.replace(/:$/, '') ?? name}: ${text}`] : [];
  });
  return lines.join('\n') || context.t('answered');
}
