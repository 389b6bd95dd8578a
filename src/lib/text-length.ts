/**
 * The options for zod's `min` and `max` on a string from outside. Without them, zod also measures an object that has
 * a `length` key, and throws where that is no number.
 */
export function ofText(error: string): { error: string; when(payload: { value: unknown }): boolean } {
  return { error, when: ({ value }) => typeof value === 'string' };
}
