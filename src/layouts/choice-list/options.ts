import { z } from 'zod';
import { readFlag } from '../../fields/flag.ts';
import { image } from '../../fields/image.ts';
import { declareContent } from '../../fields/key-tree.ts';
import { isAbsent, item, leaveOut, list, reader } from '../../fields/reading.ts';
import { readText, text } from '../../fields/text.ts';
import { isRecord } from '../../lib/json.ts';

interface Option {
  value: unknown;
  label: string;
  description?: string | undefined;
  image?: string | undefined;
}

const option = z
  .unknown()
  .transform(withDefaultValue)
  .refine((sent) => isAbsent(sent) || hasLabel(sent), 'must have a "label" or a "value" that can be shown')
  .pipe(item({ value: reader((value) => value), label: text, description: text, image }));

const options = list(option).refine(
  (all = []) =>
    new Set(all.map(({ value }) => canonicalJson(value))).size >= new Set(all.filter(hasValue).map(identityOf)).size,
  'must each have a "value" of their own, or an answer could mean two of them',
);

const multiple = reader((sent) => readFlag(sent) ?? leaveOut('is not true or false'));

const choices = z.object({ prompt: text, multiple, options }, { error: 'must be an object' });
// A prompt with no options is a whole card: a yes or no.
declareContent(choices, ['prompt', 'options']);

export const choicesSchema = z
  .unknown()
  .refine(hasExpectedShape, 'must have "options", or a "prompt" for a yes or no')
  .pipe(choices);

type Choices = z.output<typeof choicesSchema>;

/**
 * A prompt whose list is under another key than `options` must get the generic view, not be drawn as a yes-or-no
 * question.
 */
function hasExpectedShape(sent: unknown): boolean {
  if (!isRecord(sent) || Array.isArray(sent.options) || !isAbsent(sent.options)) return true;
  const others = Object.entries(sent).filter(
    ([key, value]) => !['prompt', 'multiple'].includes(key) && !isAbsent(value),
  );
  return isAbsent(sent.prompt) ? others.length === 0 : others.every(([, value]) => typeof value !== 'object');
}

function withDefaultValue(sent: unknown): unknown {
  if (isAbsent(sent)) return undefined;
  if (!isRecord(sent)) return { value: sent };
  return isAbsent(sent.value) ? { ...sent, value: sent.label } : sent;
}

function hasLabel(sent: unknown): boolean {
  return isRecord(sent) && Boolean(typeof sent.value === 'boolean' || readText(sent.label) || readText(sent.value));
}

function identityOf({ value, label, description, image }: Partial<Option>): string {
  return JSON.stringify([label, description, image]) + canonicalJson(value);
}

function hasValue({ value }: { value?: unknown }): boolean {
  return value !== undefined;
}

export function optionsOf({ prompt, options }: Choices, t: (word: 'yes' | 'no') => string): Option[] {
  const sent: Partial<Option>[] = options ?? (prompt ? [{ value: true }, { value: false }] : []);
  const distinct = new Map(sent.map((option) => [canonicalJson(option.value), option]));
  return [...distinct.values()].map(({ value, label, ...rest }) => ({
    ...rest,
    value,
    label: label ?? (typeof value === 'boolean' ? t(value ? 'yes' : 'no') : (readText(value) ?? '')),
  }));
}

export function isMultiple({ multiple, options }: Choices): boolean {
  return Boolean(multiple && options);
}

export function isYesOrNo(options: Option[]): boolean {
  return options.length === 2 && options.every(({ value }) => typeof value === 'boolean');
}

/** The option for each value, `undefined` where there is none. `"2"` names `2`, unless `"2"` is an option itself. */
export function findOptions<T extends Option>(options: T[], value: unknown): (T | undefined)[] {
  if (isAbsent(value)) return [];
  const byKey = new Map([
    ...options.map((option) => [canonicalJson(stringifyScalar(option.value)), option] as const),
    ...options.map((option) => [canonicalJson(option.value), option] as const),
  ]);
  const find = (each: unknown): T | undefined =>
    byKey.get(canonicalJson(each)) ?? byKey.get(canonicalJson(stringifyScalar(each)));
  return Array.isArray(value) && !find(value) ? value.map(find) : [find(value)];
}

function stringifyScalar(value: unknown): unknown {
  return typeof value === 'object' ? value : String(value).trim();
}

const canonicalForms = new WeakMap<object, string>();

function canonicalJson(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const json = canonicalForms.get(value) ?? sortedJson(value);
  canonicalForms.set(value, json);
  return json;
}

/** Sorts keys, so that objects that differ only in key order are one option. */
function sortedJson(value: object): string {
  return JSON.stringify(value, (_, part) =>
    isRecord(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part,
  );
}
