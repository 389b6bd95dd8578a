import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { isRecord } from '../lib/json.ts';
import type { Issue } from '../lib/problem.ts';
import type { KeyTree } from './key-tree.ts';
import { isRelated, NAMING_KEYS } from './likely-key.ts';
import { isAbsent } from './reading.ts';

type Fields = Record<string, unknown>;

interface Walk {
  path: PropertyKey[];
  rootDepth: number;
  /** By message, so that a mistake in every item of a list is reported once. */
  warnings: Map<string, Issue>;
  suggestions: Issue[];
  isForeign: boolean;
  /** The unknown keys that were compared with the schema's. */
  compared: Set<string>;
}

export interface MatchedKeys {
  /** What was sent, itself, if no key was respelled. */
  value: unknown;
  warnings: Issue[];
  /** The warnings that name a likely key, which also explain a refusal. */
  suggestions: Issue[];
  /** It has unused keys, and none of those that hold the schema's content. */
  isForeign: boolean;
  /** A key that holds the schema's content was sent in another case. */
  isContentRespelled: boolean;
}

const MAX_WARNINGS = 20;
const MAX_COMPARED = 1000;
const MAX_QUOTED = 5;
const LONGEST_QUOTED = 64;
const TOO_MANY_KEYS = `After ${MAX_COMPARED} unknown keys, others are read only in their exact spelling.`;

const originals = new WeakMap<object, object>();

/** The object as it was sent, where `matchKeys` put a copy in its place. */
export function originalOf(matched: object): object {
  return originals.get(matched) ?? matched;
}

/**
 * Gives keys in another case their schema's spelling, and warns of unused keys that were probably meant to be read.
 * `sent` is never changed.
 */
export function matchKeys(tree: KeyTree | undefined, sent: unknown, path: PropertyKey[]): MatchedKeys {
  const walk: Walk = {
    path: [...path],
    rootDepth: path.length,
    warnings: new Map(),
    suggestions: [],
    isForeign: false,
    compared: new Set(),
  };
  const value = tree ? visit(tree, sent, walk) : sent;
  const { warnings, suggestions, isForeign } = walk;
  const isContentRespelled = tree !== undefined && contentKeysOf(tree).some((key) => wasRespelled(key, sent, value));
  return { value, warnings: [...warnings.values()], suggestions, isForeign, isContentRespelled };
}

/** Whether `matched` has its value for `key` from a key of `sent` in another case. */
function wasRespelled(key: string, sent: unknown, matched: unknown): boolean {
  return isRecord(sent) && isRecord(matched) && isAbsent(sent[key]) && !isAbsent(matched[key]);
}

function visit(tree: KeyTree, sent: unknown, walk: Walk): unknown {
  if (Array.isArray(sent)) return tree.items ? visitItems(tree.items, sent, walk) : sent;
  if (!isRecord(sent)) return sent;
  let fields = sent;
  let others: string[] | undefined;
  for (const key in sent) {
    const child = sent[key];
    if (tree.keys && !tree.keys.has(key)) {
      others ??= [];
      others.push(key);
    } else if (typeof child === 'object') {
      const read = visitChild(tree.keys?.get(key) ?? tree.values, child, key, walk);
      if (read === child) continue;
      if (fields === sent) fields = { ...sent };
      fields[key] = read;
    }
  }
  if (others) fields = matchOthers(tree, fields, others, walk);
  if (fields !== sent) originals.set(fields, originalOf(sent));
  return fields;
}

function visitItems(tree: KeyTree, sent: unknown[], walk: Walk): unknown[] {
  const items = sent.map((child, index) => visitChild(tree, child, index, walk));
  return items.some((child, index) => child !== sent[index]) ? items : sent;
}

function visitChild(tree: KeyTree | undefined, sent: unknown, key: PropertyKey, walk: Walk): unknown {
  if (!tree) return sent;
  walk.path.push(key);
  const value = visit(tree, sent, walk);
  walk.path.pop();
  return value;
}

/** `others` are the keys of `sent` that the schema does not have as they are written. */
function matchOthers(tree: KeyTree, sent: Fields, others: string[], walk: Walk): Fields {
  let fields = sent;
  const unused: string[] = [];
  for (const key of others) {
    if (walk.compared.size === MAX_COMPARED && !walk.compared.has(key)) {
      if (!tree.isOpen) warn(walk, key, TOO_MANY_KEYS);
      continue;
    }
    walk.compared.add(key);
    const known = tree.match?.(key).spells;
    if (known === undefined) {
      if (sent[key] != null) unused.push(key);
    } else if (isAbsent(fields[known]) && (fields[known] == null || !isAbsent(sent[key]))) {
      if (fields === sent) fields = { ...sent };
      fields[known] = visitChild(tree.keys?.get(known), sent[key], key, walk);
      if (!tree.isOpen) delete fields[key];
    } else if (!tree.isOpen && !isAbsent(sent[key]) && !isDeepStrictEqual(sent[key], fields[known])) {
      warn(walk, key, `${quote([key])} is not read, because "${known}" is sent too.`);
    }
  }
  if (unused.length > 0 && !tree.isOpen) warnOfUnused(tree, fields, unused, walk);
  return fields;
}

function warnOfUnused(tree: KeyTree, fields: Fields, unused: string[], walk: Walk): void {
  const known = [...(tree.keys?.keys() ?? [])];
  const missing = new Set(known.filter((key) => fields[key] == null));
  const left = new Set(unused);
  const suggest = (meant: string, fits: (key: string) => unknown): void => {
    const key = missing.has(meant) ? left.values().find(fits) : undefined;
    if (key === undefined) return;
    const warning = warn(walk, key, `${quote([key])} is not read. Did you mean "${meant}"?`);
    if (warning) walk.suggestions.push(warning);
    missing.delete(meant);
    left.delete(key);
  };
  for (const key of unused) for (const meant of tree.match?.(key).nearly ?? []) suggest(meant, (each) => each === key);

  const isRoot = walk.path.length === walk.rootDepth;
  const lists = known.filter((key) => tree.keys?.get(key)?.isList);
  const names = known.filter((key) => NAMING_KEYS.includes(key));
  // One name is enough: a form's field with a `name` needs no `label`.
  const isNamed = names.some((key) => !missing.has(key));
  const needed = (tree.needed ?? []).filter((key) => !(isNamed && names.includes(key)));
  const holdsList = (key: string): boolean => Array.isArray(fields[key]) && !isAbsent(fields[key]);

  for (const meant of lists) suggest(meant, (key) => holdsList(key) && isRelated(key, meant));
  for (const meant of [...needed, ...(tree.content ?? []), ...(isNamed && !isRoot ? [] : names.slice(0, 1))])
    suggest(meant, (key) => isRelated(key, meant));
  if (isRoot) for (const meant of lists) suggest(meant, holdsList);

  const lacking = needed.filter((key) => missing.has(key));
  const content = contentKeysOf(tree);
  if (isRoot) walk.isForeign = content.every((key) => fields[key] == null);
  if (isRoot && lacking.length === 0 && content.every((key) => missing.has(key))) lacking.push(...content);
  const filled = [...left].filter((key) => !isAbsent(fields[key]));
  if (lacking.length === 0 || filled.length === 0) return;
  const verb = filled.length === 1 ? 'is' : 'are';
  warn(walk, lacking[0] ?? '', `There is no ${quote(lacking, ' or ')}, and ${quote(filled)} ${verb} not read.`);
}

/** A card with none of these has nothing to show: those that it declares, else its lists, else all its keys. */
function contentKeysOf({ keys, content }: KeyTree): string[] {
  const known = [...(keys?.keys() ?? [])];
  const lists = known.filter((key) => keys?.get(key)?.isList);
  return content ?? (lists.length > 0 ? lists : known);
}

function warn({ path, warnings }: Walk, key: string, message: string): Issue | undefined {
  if (warnings.size === MAX_WARNINGS || warnings.has(message)) return undefined;
  warnings.set(message, { path: z.core.toDotPath([...path, key.slice(0, LONGEST_QUOTED)]), message });
  return warnings.get(message);
}

function quote(keys: string[], separator = ', '): string {
  const quoted = keys.slice(0, MAX_QUOTED).map((key) => JSON.stringify(key.slice(0, LONGEST_QUOTED)));
  return [...quoted, ...(keys.length > MAX_QUOTED ? ['…'] : [])].join(separator);
}
