import { z } from 'zod';
import { isRecord } from '../lib/json.ts';
import { describeIssues, Problem } from '../lib/problem.ts';
import { parseExpression, splitAtExpressions } from './expression.ts';
import type { Expression } from './interpreter.ts';
import { isTargetKey } from './stored-buttons.ts';

/** An expression, with where and how it was written. */
export interface TemplateExpression {
  expression: Expression;
  source: string;
  path: string;
}

/** JSON with expressions in it, parsed once. */
export type Template =
  | { kind: 'literal'; value: unknown }
  | ({ kind: 'value' } & TemplateExpression)
  | { kind: 'text'; pieces: (string | TemplateExpression)[] }
  | { kind: 'list'; items: Template[] }
  | ObjectTemplate;

export interface ObjectTemplate {
  kind: 'object';
  each: TemplateExpression | undefined;
  condition: TemplateExpression | undefined;
  fields: [string, Template][];
  /** It names a tool or a page's action in plain text, so no response can have put that there. */
  spellsOutButton: boolean;
}

/** An `answerSchema` has these. Any other key that starts with `$` is a mistyped `$each` or `$if`. */
const JSON_SCHEMA_KEYS = new Set(['$schema', '$ref', '$defs', '$id', '$comment', '$anchor']);

/** Throws a `Problem` that names the place of a mistake. `variables` are those that it may use, without their `$`. */
export function parseTemplate(json: unknown, path: PropertyKey[], variables = ['input']): Template {
  if (typeof json === 'string') return parseText(json, path, variables);
  if (Array.isArray(json)) {
    return { kind: 'list', items: json.map((item, index) => parseTemplate(item, [...path, index], variables)) };
  }
  if (!isRecord(json)) return { kind: 'literal', value: json };

  const { $each, $if, ...rest } = json;
  const fields = Object.entries(rest).map(([key, value]): [string, Template] => {
    if (key.includes('{{')) throw mistake([...path, key], 'a key cannot hold an expression');
    if (key.startsWith('$') && !JSON_SCHEMA_KEYS.has(key)) throw mistake([...path, key], 'must be "$each" or "$if"');
    return [key, parseTemplate(value, [...path, key], variables)];
  });
  const targets = fields.filter(([key]) => isTargetKey(key));
  return {
    kind: 'object',
    each: $each === undefined ? undefined : parseBareExpression($each, [...path, '$each'], variables),
    condition: $if === undefined ? undefined : parseBareExpression($if, [...path, '$if'], variables),
    fields,
    spellsOutButton: targets.length > 0 && targets.every(([, { kind }]) => kind === 'literal'),
  };
}

/** An expression that needs no braces, as in `$each`. It may have them. */
export function parseBareExpression(json: unknown, path: PropertyKey[], variables = ['input']): TemplateExpression {
  if (typeof json !== 'string') throw mistake(path, 'must be an expression, as text');
  return place(json.match(/^\s*\{\{(.*)\}\}\s*$/s)?.[1]?.trim() ?? json, path, variables);
}

function parseText(text: string, path: PropertyKey[], variables: string[]): Template {
  let split: string[];
  try {
    split = splitAtExpressions(text);
  } catch (error) {
    throw mistake(path, (error as Error).message);
  }
  if (split.length === 1) return { kind: 'literal', value: text };
  const pieces = split.map((piece, index) => (index % 2 ? place(piece, path, variables) : piece)).filter(Boolean);
  const [only] = pieces;
  return pieces.length === 1 && typeof only === 'object' ? { kind: 'value', ...only } : { kind: 'text', pieces };
}

function place(source: string, path: PropertyKey[], variables: string[]): TemplateExpression {
  try {
    return { expression: parseExpression(source, variables), source, path: z.core.toDotPath(path) };
  } catch (error) {
    throw mistake(path, `{{ ${source} }} cannot be read: ${(error as Error).message.replace(/\.$/, '')}`);
  }
}

export function mistake(path: PropertyKey[], message: string): Problem {
  const issue = { path: z.core.toDotPath(path), message };
  return new Problem(422, describeIssues([issue]), [issue]);
}
