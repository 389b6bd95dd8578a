import { z } from 'zod';
import { isRecord } from '../lib/json.ts';
import { isAbsent } from './reading.ts';

interface ListShape {
  /** The key of the list that the card is about. */
  list: string;
  /** The keys of which one says what an item is. */
  naming: string[];
}

/**
 * Tools may use a layout's name for another shape. This fails `object` where other keys are filled in place of the list,
 * or no item of it has a name, so that the generic view shows what was sent.
 */
export function inOwnShape<Schema extends z.ZodObject>(object: Schema, { list, naming }: ListShape) {
  const keys = Object.keys(object.shape);
  const hasList = (sent: unknown): boolean => !isRecord(sent) || Array.isArray(sent[list]) || !hasOtherKeys(sent, keys);
  const isNamed = (item: unknown): boolean =>
    isRecord(item) ? naming.some((key) => !isAbsent(item[key])) : typeof item === 'string';
  const hasNames = (sent: unknown): boolean => {
    const items: unknown = isRecord(sent) && sent[list];
    return !Array.isArray(items) || items.some(isNamed) || items.every(isAbsent);
  };
  return z
    .unknown()
    .refine(hasList, `must have a list "${list}"`)
    .refine(hasNames, { path: [list], error: `must have ${naming.map((key) => `"${key}"`).join(' or ')} in its items` })
    .pipe(object);
}

function hasOtherKeys(sent: Record<string, unknown>, known: string[]): boolean {
  return Object.keys(sent).some((key) => !known.includes(key) && !isAbsent(sent[key]));
}
