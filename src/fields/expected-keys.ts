import { z } from 'zod';
import { isRecord } from '../lib/json.ts';
import { isAbsent } from './reading.ts';

// Tools may use a layout's name for another shape. Failing it gets them the generic view, not an empty card.

interface ListShape {
  /** The key of the list that the card is about. */
  list: string;
  /** The keys of which one says what an item is. */
  naming: string[];
}

/** Fails an object that fills other keys and none of `keys`. One that has all of `enough` fits even if they are null. */
export function requireOneOf(keys: string[], enough = keys): z.ZodType<unknown, unknown> {
  const fits = (sent: unknown): boolean =>
    !isRecord(sent) || fillsOneOf(sent, keys) || !fillsOthers(sent, keys) || enough.every((key) => key in sent);
  return z.unknown().refine(fits, `must have one of ${quote(keys, ', ')}`);
}

/** Fails `object` where other keys are filled in place of its list, or no item of the list has a name. */
export function requireNamedList<Schema extends z.ZodObject>(object: Schema, { list, naming }: ListShape) {
  const keys = Object.keys(object.shape);
  const hasList = (sent: unknown): boolean => !isRecord(sent) || Array.isArray(sent[list]) || !fillsOthers(sent, keys);
  const isNamed = (item: unknown): boolean => (isRecord(item) ? fillsOneOf(item, naming) : typeof item === 'string');
  const hasNames = (sent: unknown): boolean => {
    const items: unknown = isRecord(sent) && sent[list];
    return !Array.isArray(items) || items.some(isNamed) || items.every(isAbsent);
  };
  return z
    .unknown()
    .refine(hasList, `must have a list "${list}"`)
    .refine(hasNames, { path: [list], error: `must have ${quote(naming, ' or ')} in its items` })
    .pipe(object);
}

function fillsOneOf(sent: Record<string, unknown>, keys: string[]): boolean {
  return keys.some((key) => !isAbsent(sent[key]));
}

function fillsOthers(sent: Record<string, unknown>, known: string[]): boolean {
  return Object.keys(sent).some((key) => !known.includes(key) && !isAbsent(sent[key]));
}

function quote(keys: string[], separator: string): string {
  return keys.map((key) => `"${key}"`).join(separator);
}
