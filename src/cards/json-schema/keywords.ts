import { format } from '@cfworker/json-schema';
import { isRecord } from '../../lib/json.ts';
import { readPattern } from './patterns.ts';

/** A schema as `readJsonSchema` leaves it: every subschema is an object, and every keyword has a value of its kind. */
export interface JsonSchema {
  $ref?: string;
  type?: string[];
  title?: string;
  description?: string;
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
  enumNames?: string[];
  format?: string;
  pattern?: string;
  maxLength?: number;
  minItems?: number;
  required?: string[];
  properties?: Record<string, JsonSchema>;
  items?: JsonSchema | JsonSchema[];
  allOf?: JsonSchema[];
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  [keyword: string]: unknown;
}

export const TYPES = ['string', 'number', 'integer', 'boolean', 'object', 'array', 'null'];

const words = (list: string): Set<string> => new Set(list.split(/\s+/));

export const HOLDS_SCHEMA = words(`not if then else items additionalItems unevaluatedItems contains propertyNames
  additionalProperties unevaluatedProperties`);
export const HOLDS_LIST = words('allOf anyOf oneOf prefixItems items');
export const HOLDS_MAP = words('properties patternProperties dependentSchemas dependencies $defs definitions');
/** These say something about a value, and ask nothing of it. */
export const ANNOTATIONS = words(`$schema $id id $anchor $comment title description default examples example
  deprecated readOnly writeOnly enumNames discriminator nullable`);

/** Reads a keyword's value, or gives `undefined` if it is not of the keyword's kind. */
type ValueReader = (sent: unknown) => unknown;

// The JSON reader turns a number past 2^53, such as the bound of a 64-bit integer, into text.
const number = (sent: unknown): number | undefined =>
  /^(number|string)$/.test(typeof sent) && sent !== '' && Number.isFinite(Number(sent)) ? Number(sent) : undefined;
const count: ValueReader = (sent) => (Number.isInteger(number(sent)) && Number(sent) >= 0 ? Number(sent) : undefined);
const each = (keywords: string, read: ValueReader) => [...words(keywords)].map((keyword) => [keyword, read] as const);

export const VALUE_READERS = new Map<string, ValueReader>([
  ...each('minimum maximum exclusiveMinimum exclusiveMaximum', number),
  ...each('minLength maxLength minItems maxItems minContains maxContains minProperties maxProperties', count),
  ['multipleOf', (sent) => ((number(sent) ?? 0) > 0 ? Number(sent) : undefined)],
  ['const', (sent) => sent],
  ['enum', (sent) => (Array.isArray(sent) ? sent : undefined)],
  ['uniqueItems', (sent) => (typeof sent === 'boolean' ? sent : undefined)],
  ['required', (sent) => (isTextList(sent) ? sent : undefined)],
  ['dependentRequired', (sent) => (isRecord(sent) && Object.values(sent).every(isTextList) ? sent : undefined)],
  ['pattern', readPattern],
  ['format', readFormat],
]);

export function isTextList(sent: unknown): sent is string[] {
  return Array.isArray(sent) && sent.every((item) => typeof item === 'string');
}

function readFormat(sent: unknown): string | undefined {
  // The validator's own "url" refuses private hosts, and is slow to refuse long text.
  if (sent === 'url') return 'uri';
  return typeof sent === 'string' && Object.hasOwn(format, sent) ? sent : undefined;
}
