import { z } from 'zod';
import { isRecord } from '../../lib/json.ts';
import { type Issue, Problem } from '../../lib/problem.ts';
import {
  ANNOTATIONS,
  HOLDS_LIST,
  HOLDS_MAP,
  HOLDS_SCHEMA,
  isTextList,
  type JsonSchema,
  TYPES,
  VALUE_READERS,
} from './keywords.ts';
import { LONGEST_NATIVE, PATTERN_FORMAT, readPattern } from './patterns.ts';

export interface SchemaDocument {
  root: JsonSchema;
  /** The target of each `$ref`. */
  targets: Record<string, JsonSchema>;
  longPatterns: string[];
}

type Path = PropertyKey[];

interface Walk {
  base: Path;
  /** Every subschema, by its JSON Pointer and by its anchor. */
  places: Map<string, JsonSchema>;
  refs: { ref: string; path: Path }[];
  longPatterns: string[];
  warnings: Issue[];
  /** How many Unicode property escapes its patterns have so far. */
  propertyEscapes: number;
}

// These are not settings: a stored card must be read alike on every replica.
const MAX_BYTES = 64 * 1024;
const MAX_DEPTH = 32;
/** Merely parsing a `\p{…}` is slow, and cannot be interrupted. */
const MAX_PROPERTY_ESCAPES = 50;
const MAX_WARNINGS = 20;

/** Reads a JSON Schema from outside, and warns of all that will not be enforced. Throws a `Problem` if it is of no use. */
export function readJsonSchema(sent: unknown, base: Path): { document: SchemaDocument; warnings: Issue[] } {
  const walk: Walk = { base, places: new Map(), refs: [], longPatterns: [], warnings: [], propertyEscapes: 0 };
  if (!isRecord(sent)) throw unusable(walk, [], 'it must be a JSON Schema object.');
  if (Buffer.byteLength(JSON.stringify(sent)) > MAX_BYTES) throw unusable(walk, [], `it is over ${MAX_BYTES} bytes.`);
  const root = readSchema(sent, [], 1, walk);
  if (walk.warnings.length > 0 && Object.keys(root).every((key) => ANNOTATIONS.has(key)))
    throw unusable(walk, [], 'it is no JSON Schema, which has keywords such as "type" and "properties".');

  const targets: SchemaDocument['targets'] = Object.create(null);
  for (const { ref, path } of walk.refs) {
    const target = walk.places.get(decodeRef(ref));
    if (!target) throw unusable(walk, path, 'a "$ref" must name a part of this schema, such as "#/$defs/Name".');
    targets[ref] = target;
  }
  const document = { root, targets, longPatterns: walk.longPatterns };
  const heights = new Map<JsonSchema, number>();
  for (const { ref, path } of walk.refs) {
    if (heightOf({ $ref: ref }, document, heights, 0) > MAX_DEPTH)
      throw unusable(walk, path, `this "$ref" leads round in a circle, or through more than ${MAX_DEPTH} schemas.`);
  }
  return { document, warnings: walk.warnings };
}

/** The subschemas that apply to the same value as their schema does. */
export function appliedInPlace(schema: JsonSchema, { targets }: SchemaDocument): JsonSchema[] {
  const dependent = [schema.dependentSchemas, schema.dependencies].flatMap((map) => Object.values(map ?? {}));
  const { $ref, allOf, anyOf, oneOf } = schema;
  return [$ref && targets[$ref], allOf, anyOf, oneOf, schema.not, schema.if, schema.then, schema.else, dependent]
    .flat()
    .filter(isRecord);
}

/** A schema may hold itself under a property or item, where each round uses up some of the value. Other circles never end. */
function heightOf(schema: JsonSchema, document: SchemaDocument, known: Map<JsonSchema, number>, depth: number): number {
  if (depth > MAX_DEPTH) return Infinity;
  if (!known.has(schema)) {
    known.set(schema, Infinity);
    const below = appliedInPlace(schema, document).map((each) => heightOf(each, document, known, depth + 1));
    known.set(schema, 1 + Math.max(0, ...below));
  }
  return known.get(schema) ?? Infinity;
}

function readSchema(sent: unknown, path: Path, depth: number, walk: Walk): JsonSchema {
  if (depth > MAX_DEPTH) throw unusable(walk, [], `it is nested more than ${MAX_DEPTH} schemas deep.`);
  if (!isRecord(sent) && typeof sent !== 'boolean') throw unusable(walk, path, 'this must be a schema.');
  const schema: JsonSchema = sent === false ? { not: {} } : {};
  walk.places.set(['#', ...path.map((key) => String(key).replace(/~/g, '~0').replace(/\//g, '~1'))].join('/'), schema);
  if (!isRecord(sent)) return schema;
  if (typeof sent.$anchor === 'string') walk.places.set(`#${sent.$anchor}`, schema);

  for (const [keyword, value] of Object.entries(withModernBounds(sent))) {
    // Serialisers write null for a keyword that is not set.
    if (value === undefined || (value === null && keyword !== 'const' && keyword !== 'default')) continue;
    const read = readKeyword(keyword, value, [...path, keyword], depth, walk);
    if (read !== undefined) schema[keyword] = read;
  }
  if (sent.nullable === true) schema.type?.push('null');
  if (schema.pattern && schema.pattern.length > LONGEST_NATIVE) {
    walk.longPatterns.push(schema.pattern);
    schema.allOf = [...(schema.allOf ?? []), { format: PATTERN_FORMAT + schema.pattern }];
    delete schema.pattern;
  }
  return schema;
}

function readKeyword(keyword: string, value: unknown, path: Path, depth: number, walk: Walk): unknown {
  const below = (sent: unknown, ...keys: Path): JsonSchema => readSchema(sent, [...path, ...keys], depth + 1, walk);
  if (keyword === 'type') {
    const types = [value].flat();
    if (isTextList(types) && types.every((type) => TYPES.includes(type))) return types;
    throw unusable(walk, path, `a type must be one of ${TYPES.join(', ')}.`);
  }
  if (keyword === '$ref') {
    walk.refs.push({ ref: typeof value === 'string' ? value : '', path });
    return value;
  }
  if (HOLDS_LIST.has(keyword) && Array.isArray(value)) return value.map((each, index) => below(each, index));
  if (HOLDS_SCHEMA.has(keyword)) return below(value);
  if (HOLDS_MAP.has(keyword) && isRecord(value)) {
    const entries = Object.entries(value).map(([name, each]) => {
      const key = keyword === 'patternProperties' ? readPattern(counted(name, walk)) : name;
      const isTooLong = keyword === 'patternProperties' && (key?.length ?? 0) > LONGEST_NATIVE;
      if (!key?.isWellFormed() || isTooLong)
        throw unusable(walk, [...path, name], 'this name or pattern is too long, or cannot be read.');
      return [key, keyword === 'dependencies' && isTextList(each) ? each : below(each, name)];
    });
    return Object.fromEntries(entries);
  }
  if (keyword === 'title' || keyword === 'description') return typeof value === 'string' ? value : undefined;
  if (keyword === 'enumNames') return isTextList(value) ? value : undefined;
  if (keyword === 'default') return value;
  if (ANNOTATIONS.has(keyword) || keyword.startsWith('x-')) return undefined;

  const read = VALUE_READERS.get(keyword)?.(keyword === 'pattern' ? counted(value, walk) : value);
  if (read === undefined && walk.warnings.length < MAX_WARNINGS)
    walk.warnings.push(issueAt(walk, path, `It is not enforced: ${whyNotEnforced(keyword)}.`));
  return read;
}

function whyNotEnforced(keyword: string): string {
  if (keyword === 'format') return 'this format is not known';
  if (keyword === 'pattern') return 'JavaScript cannot read it, or it is too long to be run safely';
  const isKnown = VALUE_READERS.has(keyword) || HOLDS_LIST.has(keyword) || HOLDS_MAP.has(keyword);
  return isKnown ? 'its value is of the wrong kind' : 'this keyword is not known';
}

function counted(pattern: unknown, walk: Walk): unknown {
  if (typeof pattern === 'string') walk.propertyEscapes += pattern.match(/\\p\{/gi)?.length ?? 0;
  if (walk.propertyEscapes <= MAX_PROPERTY_ESCAPES) return pattern;
  throw unusable(walk, [], `its patterns have more than ${MAX_PROPERTY_ESCAPES} Unicode property escapes.`);
}

/** In draft 4 and OpenAPI 3.0, `exclusiveMinimum` is a flag on `minimum`. */
function withModernBounds(sent: Record<string, unknown>): Record<string, unknown> {
  const modern = { ...sent };
  for (const [flag, bound] of Object.entries({ exclusiveMinimum: 'minimum', exclusiveMaximum: 'maximum' }))
    if (typeof sent[flag] === 'boolean') modern[flag] = sent[flag] ? sent[bound] : undefined;
  return modern;
}

function decodeRef(ref: string): string {
  try {
    return decodeURIComponent(ref);
  } catch {
    return ref;
  }
}

function issueAt({ base }: Walk, path: Path, message: string): Issue {
  return { path: z.core.toDotPath([...base, ...path.map(shortened)]), message };
}

function shortened(key: PropertyKey): PropertyKey {
  return typeof key === 'string' ? key.slice(0, 64) : key;
}

function unusable(walk: Walk, path: Path, cause: string): Problem {
  return new Problem(422, cause, [issueAt(walk, path, cause)]);
}
