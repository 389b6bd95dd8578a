import { z } from 'zod';
import { isRecord } from '../lib/json.ts';
import { isAbsent } from './reading.ts';

interface ListShape {
  /** The key of the list that the card is about. */
  list: string;
  itemKeys: string[];
  /** The keys of which one says what an item is. */
  naming: string[];
}

/**
 * Tools may use a layout's name for another shape. This fails `object` where the list, or what names its items, is
 * missing and other keys are filled instead, so that the generic view shows those keys.
 */
export function inOwnShape<Schema extends z.ZodObject>(object: Schema, { list, itemKeys, naming }: ListShape) {
  const keys = Object.keys(object.shape);
  const hasList = (sent: unknown): boolean => !isRecord(sent) || Array.isArray(sent[list]) || !hasOtherKeys(sent, keys);
  const hasNames = (sent: unknown): boolean => {
    const items: unknown = isRecord(sent) && sent[list];
    if (!Array.isArray(items) || items.some((each) => naming.some((key) => !isAbsent(each?.[key])))) return true;
    return !items.some((each) => Array.isArray(each) || (isRecord(each) && hasOtherKeys(each, itemKeys)));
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
