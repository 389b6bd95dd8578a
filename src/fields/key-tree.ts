import type { z } from 'zod';
import { memoize } from '../lib/memoize.ts';
import { isNearMiss } from './likely-key.ts';
import { normalizeKey } from './normalize.ts';

type Schema = z.core.$ZodType;

/** The keys that a schema reads at one place, and what it reads under them. */
export interface KeyTree {
  /** For an object. A key whose value has no keys of its own maps to `undefined`. */
  keys?: Map<string, KeyTree | undefined>;
  /** For a list. */
  items?: KeyTree | undefined;
  /** For a record, whose own keys are data. */
  values?: KeyTree | undefined;
  isList?: boolean;
  /** It reads other keys too, so none is unused and none may be taken away. */
  isOpen?: boolean;
  /** The keys without which the object makes no sense. */
  needed?: string[];
  /** The keys of which one gives a card something to show, where they are not simply its lists. */
  content?: string[] | undefined;
  /** The known key that another key spells in a different case, or nearly spells. */
  match?(key: string): { spells?: string | undefined; nearly: string[] };
}

/** What a transform reads, which zod cannot tell: an object's schema, some keys, or a list of its own kind. */
type Declaration = { object: Schema; main?: string | undefined } | { names: readonly string[] } | { isList: true };

const declarations = new WeakMap<Schema, Declaration>();
const contents = new WeakMap<Schema, string[]>();
const checks = new WeakSet<Schema>();
// A lazy schema may make new ones without end.
const MAX_DEPTH = 100;
const MAX_SCHEMAS = 10_000;
const LONGEST_KEY = 64;

export function declareKeys(transform: Schema, declaration: Declaration): void {
  declarations.set(transform, declaration);
}

/** Names the keys of an object of which any one is enough for a card. */
export function declareContent(object: Schema, keys: string[]): void {
  contents.set(object, keys);
}

/**
 * Finds the keys in a schema. A transform that comes before an object may rename its keys, so that object counts
 * only with `pastTransforms`.
 */
export function keyTreeOf(root: Schema, pastTransforms: boolean): KeyTree | undefined {
  // A schema may contain itself, so an object's tree is noted before it is filled.
  const seen = new Map<Schema, KeyTree | undefined>();
  let depth = 0;

  function visit(schema: Schema | undefined): KeyTree | undefined {
    // A custom layout's schema need not be zod's.
    if (!schema?._zod) return undefined;
    if (!seen.has(schema) && depth < MAX_DEPTH && seen.size < MAX_SCHEMAS) {
      depth++;
      seen.set(schema, undefined).set(schema, build(schema));
      depth--;
    }
    return seen.get(schema);
  }

  function build(schema: Schema): KeyTree | undefined {
    const declared = declarations.get(schema);
    if (declared && 'isList' in declared) return declared;
    if (declared && 'names' in declared) {
      const tree = objectTree(new Map(), true);
      for (const name of declared.names) tree.keys?.set(name, tree);
      return Object.assign(tree, { items: tree });
    }
    if (declared) {
      const tree = visit(declared.object);
      if (declared.main) tree?.needed?.push(declared.main);
      return tree;
    }
    const { def } = (schema as z.core.$ZodTypes)._zod;
    switch (def.type) {
      case 'object': {
        const keys = new Map<string, KeyTree | undefined>();
        const tree = objectTree(keys, Boolean(def.catchall && def.catchall._zod.def.type !== 'never'));
        tree.content = contents.get(schema);
        seen.set(schema, tree);
        for (const [key, field] of Object.entries(def.shape)) {
          keys.set(key, visit(field));
          if (!field._zod.optin) tree.needed?.push(key);
        }
        return tree;
      }
      case 'array':
        return { isList: true, items: visit(def.element) };
      case 'record':
        return { values: visit(def.valueType) };
      case 'pipe':
        return visit(def.in) ?? afterPipe(def.in, def.out);
      case 'lazy':
        return visit(def.getter());
      case 'union':
        return merge(def.options.map(visit));
      case 'intersection':
        return merge([visit(def.left), visit(def.right)]);
      default:
        return 'innerType' in def ? visit(def.innerType) : undefined;
    }
  }

  function afterPipe(first: Schema, second: Schema): KeyTree | undefined {
    if (!transforms(first)) return visit(second);
    const tree = pastTransforms ? visit(second) : undefined;
    // The list may be made from something else, so the tool need not send one.
    return tree?.isList ? { items: tree.items } : tree;
  }

  return visit(root);
}

/** Says that a transform hands its value on with the same keys. */
export function declareCheck(transform: Schema): void {
  checks.add(transform);
}

function transforms(schema: Schema): boolean {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if (def.type === 'pipe') return transforms(def.in) || transforms(def.out);
  return def.type === 'transform' && !checks.has(schema);
}

/** Which of several shapes was meant is unknown, so their keys are respelled and never warned of. */
function merge(options: (KeyTree | undefined)[]): KeyTree | undefined {
  const trees = options.filter((tree) => tree !== undefined);
  if (trees.length < 2) return trees[0];
  const keys = new Map(
    trees.flatMap((tree) => [...(tree.keys ?? [])]).map(([key]) => [key, undefined as KeyTree | undefined]),
  );
  for (const key of keys.keys()) {
    const owners = trees.filter((tree) => tree.keys?.has(key));
    if (owners.length === 1) keys.set(key, owners[0]?.keys?.get(key));
  }
  return { ...objectTree(keys, true), items: trees.find((tree) => tree.items)?.items };
}

function objectTree(keys: Map<string, KeyTree | undefined>, isOpen: boolean): KeyTree {
  const match = memoize((key: string) => {
    const known = [...keys.keys()];
    const spelling = normalizeKey(key);
    return {
      spells: known.find((name) => normalizeKey(name) === spelling),
      nearly: known.filter((name) => isNearMiss(key, name)),
    };
  });
  // A mark in front, as in `_id`, makes another key and not another case.
  return {
    keys,
    isOpen,
    needed: [],
    match: (key) => (key.length > LONGEST_KEY || key[0] === '_' ? { nearly: [] } : match(key)),
  };
}
