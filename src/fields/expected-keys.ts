import { z } from 'zod';
import { isRecord } from '../lib/json.ts';
import { isAbsent } from './reading.ts';

/**
 * Tools may use a layout's name for another shape. Refusing it gets them the generic view, not an empty card.
 * An object that has all the keys of `enough` fits even if they are null.
 */
export function requireOneOf(keys: string[], enough = keys): z.ZodType<unknown, unknown> {
  const hasExpectedShape = (sent: unknown): boolean =>
    !isRecord(sent) ||
    keys.some((key) => !isAbsent(sent[key])) ||
    Object.values(sent).every(isAbsent) ||
    enough.every((key) => key in sent);
  return z.unknown().refine(hasExpectedShape, `must have one of ${keys.map((key) => `"${key}"`).join(', ')}`);
}
