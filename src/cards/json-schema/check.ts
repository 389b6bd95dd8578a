import { format, type OutputUnit, type Schema, validate } from '@cfworker/json-schema';
import { RE2JSException } from 're2js';
import { z } from 'zod';
import { isRecord } from '../../lib/json.ts';
import { withinTime } from '../../lib/time-limit.ts';
import { PATTERN_FORMAT, withLongPatterns } from './patterns.ts';
import type { SchemaDocument } from './read.ts';

/** One way in which a value does not fit. `expected` is the value of the `keyword` that it fails. */
export interface Violation {
  path: PropertyKey[];
  keyword: string;
  expected?: unknown;
}

const MAX_VIOLATIONS = 200;
/** The validator reports each of these only to introduce the errors below it. */
const INTRODUCTIONS = new Set([
  ...['$ref', 'allOf', 'if', 'dependentSchemas', 'properties', 'patternProperties', 'propertyNames'],
  ...['additionalProperties', 'unevaluatedProperties', 'prefixItems', 'items', 'additionalItems', 'unevaluatedItems'],
]);
/** The validator names a missing key only in its message. */
const MISSING_KEY = /^Instance (?:does not have required property|has ".*" but does not have) "(.*)"\.$/s;

// pydantic calls a time of day "time" too, although the standard asks for an offset.
const withOffset = format.time;
const localTime = z.iso.time({ precision: null }).regex(/^..:..:/);
format.time = (text) => localTime.safeParse(text).success || withOffset?.(text) === true;

/**
 * How a value does not fit a schema, or `undefined` if that could not be found out in time. A hard stop bounds all that
 * a schema can make slow: patterns that backtrack, `$ref`s that multiply, and `uniqueItems`.
 */
export function violationsOf(value: unknown, document: SchemaDocument, timeoutMs: number): Violation[] | undefined {
  try {
    return withLongPatterns(document.longPatterns, () =>
      withinTime(timeoutMs, () => {
        const targets = document.targets as Record<string, Schema>;
        const { valid, errors } = validate(value, document.root as Schema, '2020-12', targets, false);
        if (valid) return [];
        const causes = causesAmong(errors).slice(0, MAX_VIOLATIONS);
        return causes.length > 0
          ? causes.map((unit) => violationOf(unit, value, document))
          : [{ path: [], keyword: '' }];
      }),
    );
  } catch (error) {
    // The stack has run out, a key is no Unicode text, or RE2 finds a pattern too large.
    if (error instanceof RangeError || error instanceof URIError || error instanceof RE2JSException) return undefined;
    throw error;
  }
}

function causesAmong(errors: OutputUnit[]): OutputUnit[] {
  const causes: OutputUnit[] = [];
  for (let index = 0; index < errors.length; ) {
    const unit = errors[index++] as OutputUnit;
    if (INTRODUCTIONS.has(unit.keyword)) continue;
    const start = index;
    const isChoice = unit.keyword === 'anyOf' || unit.keyword === 'oneOf';
    if (isChoice || unit.keyword === 'contains')
      while (errors[index]?.keywordLocation.startsWith(`${unit.keywordLocation}/`)) index++;
    if (isChoice) causes.push(...causesOfChoice(unit, errors.slice(start, index)));
    else if (unit.keyword !== 'dependencies' || MISSING_KEY.test(unit.error)) causes.push(unit);
  }
  return causes;
}

/** Keeps the errors of the union's branch that the value was meant for. Others, such as "must be null", do not help. */
function causesOfChoice(choice: OutputUnit, errors: OutputUnit[]): OutputUnit[] {
  if (choice.keyword === 'oneOf' && !choice.error.includes('(0 matches)')) return [choice];
  const branchOf = (unit: OutputUnit) =>
    Number.parseInt(unit.keywordLocation.slice(choice.keywordLocation.length + 1), 10);
  const branches = [...Map.groupBy(errors, branchOf).values()].map(causesAmong);
  const fails = (branch: OutputUnit[], keywords: RegExp, levelsDown: number): boolean =>
    branch.some((unit) => keywords.test(unit.keyword) && levelOf(unit) === levelOf(choice) + levelsDown);
  if (branches.every((branch) => fails(branch, /^(const|enum)$/, 0))) return [{ ...choice, keyword: 'enum' }];
  const ofType = branches.filter((branch) => !fails(branch, /^type$/, 0));
  const meant = ofType.length > 1 ? ofType.filter((branch) => !fails(branch, /^const$/, 1)) : ofType;
  if (meant.length === 1) return meant[0] ?? [];
  if (ofType.length === 0) return branches[0] ?? [choice];
  return [choice];
}

function levelOf({ instanceLocation }: OutputUnit): number {
  return instanceLocation.split('/').length;
}

function violationOf(unit: OutputUnit, value: unknown, { root, targets }: SchemaDocument): Violation {
  let at = value;
  const path = keysOf(unit.instanceLocation).map((key) => {
    const step = Array.isArray(at) ? Number(key) : key;
    at = childOf(at, key);
    return step;
  });
  const missing = MISSING_KEY.exec(unit.error)?.[1];
  if (missing !== undefined) return { path: [...path, missing], keyword: 'required' };
  const expected = keysOf(unit.keywordLocation).reduce<unknown>((parent, key) => {
    const child = childOf(parent, key);
    return key === '$ref' && typeof child === 'string' ? targets[child] : child;
  }, root);
  const isPattern = unit.keyword === 'format' && String(expected).startsWith(PATTERN_FORMAT);
  return { path, keyword: isPattern ? 'pattern' : unit.keyword, expected };
}

function childOf(parent: unknown, key: string): unknown {
  return isRecord(parent) || Array.isArray(parent) ? Reflect.get(parent, key) : undefined;
}

function keysOf(pointer: string): string[] {
  const [, ...keys] = pointer.split('/');
  return keys.map((key) => decodeURIComponent(key).replace(/~1/g, '/').replace(/~0/g, '~'));
}
