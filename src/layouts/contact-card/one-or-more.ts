import { z } from 'zod';
import { declareKeys } from '../../fields/key-tree.ts';
import { list } from '../../fields/reading.ts';

/**
 * Reads one value or a list. A single value is not wrapped in a list, or its warning would name a path that the tool
 * never sent.
 */
export function oneOrMore<Field extends z.ZodType>(field: Field) {
  const several = list(field);
  const schema = z.unknown().transform((value, zod): z.output<Field> | z.output<typeof several> => {
    const parsed = (Array.isArray(value) ? several : field).safeParse(value);
    if (!parsed.success) zod.issues.push(...(parsed.error.issues as z.core.$ZodRawIssue[]));
    return parsed.data;
  });
  declareKeys(schema.out, { object: field });
  return schema.optional();
}
