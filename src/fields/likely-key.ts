import { distance } from 'fastest-levenshtein';
import { normalizeKey } from './normalize.ts';

/** Keys that say what a thing is called. */
export const NAMING_KEYS = ['name', 'title', 'label', 'heading'];

/** Words that APIs use for one another. They choose which key a warning suggests, and are never read. */
const SYNONYMS = [
  NAMING_KEYS,
  ['headers', 'columns', 'cols', 'fields'],
  ['rows', 'data', 'records', 'items', 'results', 'values'],
  ['options', 'choices'],
  ['tooltype', 'type', 'layout'],
];

/** Whether `sent` is one slip of the keyboard from `known` (two if it is long), its plural, or its `…Url`. */
export function isNearMiss(sent: string, known: string): boolean {
  const [a, b] = [normalizeKey(sent), normalizeKey(known)];
  const longest = Math.max(a.length, b.length);
  if (a === `${b}url`) return true;
  if (longest < 4 || Math.abs(a.length - b.length) > 2) return false;
  const edits = distance(a, b);
  // Two swapped letters count as two edits.
  return edits <= (longest < 9 ? 1 : 2) || (edits === 2 && [...a].sort().join() === [...b].sort().join());
}

/** Whether one key is a synonym or a part of the other, as `dates` is of `availableDates`. */
export function isRelated(sent: string, known: string): boolean {
  const [a, b] = [normalizeKey(sent), normalizeKey(known)];
  if (SYNONYMS.some((words) => words.includes(a) && words.includes(b))) return true;
  return a.length > 3 && (a.endsWith(b) || b.endsWith(a) || b.startsWith(a));
}
