import { readFileSync } from 'node:fs';
import { visit } from 'jsonc-parser';
import { z } from 'zod';
import { decodeText } from '../../lib/json.ts';
import type { Issue } from '../../lib/problem.ts';

/** The keys that a JSON file has twice in one object. Parsing keeps the last, and says nothing. */
export function repeatedKeysIn(file: string): Issue[] {
  const issues: Issue[] = [];
  const objects: Set<string>[] = [];
  visit(decodeText(readFileSync(file)), {
    onObjectBegin: () => void objects.push(new Set()),
    onObjectEnd: () => void objects.pop(),
    onObjectProperty(key, _offset, _length, line, _column, pathOf) {
      const message = `It is written twice, and only the one at line ${line + 1} counts.`;
      if (objects.at(-1)?.has(key)) issues.push({ path: z.core.toDotPath([...pathOf(), key]), message });
      objects.at(-1)?.add(key);
    },
  });
  return issues;
}
