import { nameOptions } from '../../cards/duplicate-labels.ts';
import type { JsonSchema } from '../../cards/json-schema/keywords.ts';
import { appliedInPlace, type SchemaDocument } from '../../cards/json-schema/read.ts';
import { type FieldType, isScalar, oneLine, type Scalar } from './fields.ts';

export type InputType = FieldType | 'url' | 'time' | 'datetime-local' | 'checkboxes';

/** A property of a flat object's schema. One that can have only one value is `fixed`, and is not drawn. */
export interface SchemaField {
  name: string;
  label: string;
  description: string | undefined;
  type: InputType | 'fixed';
  /** The visitor must fill it in. */
  required: boolean;
  initial: unknown;
  /** Its value when it is left empty. With `undefined`, its key is left out. */
  empty: unknown;
  options?: { value: Scalar; key: string; name: string }[] | undefined;
}

type Choice = { value: unknown; title?: string | undefined };

const MAX_FIELDS = 100;
/** `$ref`s let a small schema repeat a large part many times. */
const MAX_PARTS = 10_000;
const LONGEST_LINE = 500;
const INPUTS = new Map<string | undefined, InputType>([
  ['email', 'email'],
  ['uri', 'url'],
  ['date', 'date'],
  ['time', 'time'],
  ['date-time', 'datetime-local'],
]);

class NotFlat extends Error {}

/** The fields for a schema, or why no form can ask for it. */
export function fieldsOfSchema(document: SchemaDocument): SchemaField[] | string {
  try {
    return new FieldReader(document).fields();
  } catch (error) {
    if (error instanceof NotFlat) return error.message;
    throw error;
  }
}

class FieldReader {
  readonly #document: SchemaDocument;
  #parts = 0;

  constructor(document: SchemaDocument) {
    this.#document = document;
  }

  fields(): SchemaField[] {
    const { type = ['object'], properties, required = [] } = this.#merged(this.#document.root);
    if (!properties || !type.includes('object')) throw new NotFlat('it is not an object with "properties"');
    const entries = Object.entries(properties);
    if (entries.length > MAX_FIELDS) throw new NotFlat(`it has more than ${MAX_FIELDS} properties`);
    const undeclared = this.#namesIn(this.#document.root).find((name) => !Object.hasOwn(properties, name));
    if (undeclared !== undefined) throw new NotFlat(`${quote(undeclared)} is not among its "properties"`);
    return entries.map(([name, schema]) => this.#field(name, this.#merged(schema), required.includes(name)));
  }

  #field(name: string, schema: JsonSchema, isRequired: boolean): SchemaField {
    if (!name || name !== oneLine(name)) throw new NotFlat(`a form cannot post the name ${quote(name)}`);
    const { open, choices, isNullable } = this.#alternatives(schema);
    const initial = schema.default ?? undefined;
    const label = schema.title?.trim() || labelOf(name);
    // Without its key, a field that the visitor emptied would get its default back.
    const needsKey = isRequired || initial !== undefined;
    const empty = isNullable && needsKey ? null : undefined;
    const field = { name, label, description: schema.description ?? open?.description, initial, empty };
    const required = isRequired && !isNullable;
    const notFlat = new NotFlat(`${quote(name)} is not text, a number, a boolean, a choice or a list of choices`);
    const optionsOf = (all: Choice[]): SchemaField['options'] => {
      if (all.length === 0 || !all.every(({ value }) => isScalar(value))) throw notFlat;
      return keyedOptions(all);
    };

    if (!open) {
      const only = choices.length === 1 && !isNullable ? choices[0]?.value : undefined;
      if (only === true) return { ...field, type: 'checkbox', required };
      if (only !== undefined && needsKey && schema.const !== undefined)
        return { ...field, type: 'fixed', required, empty: only };
      return { ...field, type: 'select', required, options: optionsOf(choices) };
    }
    const type = open.type?.find((each) => each !== 'null');
    if (type === 'number' || type === 'integer') return { ...field, type: 'number', required };
    if (type === 'string') {
      const isLong = (open.maxLength ?? 0) > LONGEST_LINE || (typeof initial === 'string' && initial.includes('\n'));
      return { ...field, type: INPUTS.get(open.format) ?? (isLong ? 'textarea' : 'text'), required };
    }
    if (type === 'boolean') {
      if (!isNullable) return { ...field, type: 'checkbox', required: false, empty: false };
      return { ...field, type: 'select', required, options: optionsOf([{ value: true }, { value: false }]) };
    }
    if (type !== 'array' || !open.items || Array.isArray(open.items)) throw notFlat;
    const items = this.#alternatives(this.#merged(open.items));
    if (items.open) throw notFlat;
    const list = { ...field, type: 'checkboxes' as const, options: optionsOf(items.choices) };
    return open.minItems ? { ...list, required } : { ...list, required: false, empty: needsKey ? [] : undefined };
  }

  /** What a schema allows: listed values, null, and the first branch that takes any value of a type. */
  #alternatives(schema: JsonSchema): { open: JsonSchema | undefined; choices: Choice[]; isNullable: boolean } {
    const branches = this.#branches(schema);
    const listed = branches.flatMap((branch): Choice[] => {
      if (branch.const !== undefined) return [{ value: branch.const, title: branch === schema ? '' : branch.title }];
      this.#count(branch.enum?.length ?? 0);
      return (branch.enum ?? []).map((value, index) => ({ value, title: branch.enumNames?.[index] }));
    });
    const unlisted = branches.filter((branch) => branch.const === undefined && !branch.enum);
    return {
      open: unlisted.find(({ type }) => !type || type.some((each) => each !== 'null')),
      choices: listed.filter(({ value }) => value !== null),
      isNullable: listed.some(({ value }) => value === null) || unlisted.some(({ type }) => type?.includes('null')),
    };
  }

  #branches(schema: JsonSchema): JsonSchema[] {
    const { anyOf, oneOf, title: _, ...shared } = schema;
    const union = anyOf ?? oneOf;
    return union ? union.flatMap((branch) => this.#branches({ ...shared, ...this.#merged(branch) })) : [schema];
  }

  /** A schema with its `$ref` and `allOf` folded in. This decides only what is drawn, never what is accepted. */
  #merged({ $ref, allOf = [], ...own }: JsonSchema): JsonSchema {
    this.#count(1 + (own.anyOf ?? own.oneOf ?? []).length);
    const target = $ref === undefined ? undefined : this.#document.targets[$ref];
    // A definition's title is the name of a type, such as "SizeEnum", and not of the field.
    const referred = target && this.#merged(target);
    if (referred && referred.const === undefined) delete referred.title;
    const parts = [...(referred ? [referred] : []), ...allOf.map((each) => this.#merged(each)), own];
    const properties = parts.flatMap((part) => Object.entries(part.properties ?? {}));
    const required = parts.flatMap((part) => part.required ?? []);
    this.#count(properties.length + required.length);
    const hasProperties = parts.some((part) => part.properties);
    return Object.assign({}, ...parts, hasProperties && { properties: Object.fromEntries(properties) }, { required });
  }

  /** The properties that a schema speaks of, under any condition. */
  #namesIn(schema: JsonSchema): string[] {
    const own = [...Object.keys(schema.properties ?? {}), ...(schema.required ?? [])];
    this.#count(1 + own.length);
    return [...own, ...appliedInPlace(schema, this.#document).flatMap((each) => this.#namesIn(each))];
  }

  #count(parts: number): void {
    this.#parts += parts;
    if (this.#parts > MAX_PARTS) throw new NotFlat(`it has more than ${MAX_PARTS} options and subschemas`);
  }
}

/** An option is posted as its text, or by its position where that would not tell it apart, as with 1 and "1". */
function keyedOptions(choices: Choice[]): SchemaField['options'] {
  const labelled = choices.map(({ value, title }) => ({
    value: value as Scalar,
    label: title || String(value) || '""',
  }));
  const options = nameOptions([...new Map(labelled.map((option) => [option.value, option])).values()]);
  const keys = options.map(({ value }) => oneLine(value));
  const areDistinct = new Set(keys.filter(Boolean)).size === keys.length;
  return options.map(({ value, name }, index) => ({
    value,
    name,
    key: areDistinct ? oneLine(value) : `#${index + 1}`,
  }));
}

/** zod gives no titles, so "firstName" and "first_name" become "First name". */
function labelOf(name: string): string {
  const words = name
    .replace(/(?<=\p{Ll})\p{Lu}(?=\p{Ll})/gu, (capital) => ` ${capital.toLowerCase()}`)
    .replace(/_+/g, ' ')
    .trim();
  return words.replace(/^./u, (first) => first.toUpperCase()) || name;
}

function quote(name: string): string {
  return JSON.stringify(name.slice(0, 64));
}
