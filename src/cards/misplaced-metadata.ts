import { z } from 'zod';
import type { KeyTree } from '../fields/key-tree.ts';
import type { MatchedKeys } from '../fields/keys.ts';
import { normalizeKey } from '../fields/normalize.ts';
import { isAbsent } from '../fields/reading.ts';
import { isRecord } from '../lib/json.ts';
import type { Issue } from '../lib/problem.ts';

/** Warns where one of the `metadata` keys in `unset` was sent at `path`, and nothing reads it there. */
export function misplacedMetadata(
  unset: string[],
  tree: KeyTree | undefined,
  { value, warnings }: MatchedKeys,
  path: PropertyKey[],
): Issue[] {
  const known = tree?.isOpen ? undefined : tree?.keys;
  if (!known || !isRecord(value)) return [];
  return Object.keys(value)
    .filter((key) => !known.has(key) && unset.includes(normalizeKey(key)) && !isAbsent(value[key]))
    .map((key) => ({
      path: z.core.toDotPath([...path, key]),
      message: `It is not read here. Did you mean "metadata.${normalizeKey(key)}"?`,
    }))
    .filter((misplaced) => !warnings.some((other) => other.path === misplaced.path));
}
