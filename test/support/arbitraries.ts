import * as fc from 'fast-check';

export const seeded = { seed: 7, numRuns: 300 };
export const anything = fc.jsonValue({ maxDepth: 2 });
export const text = fc.string({ unit: 'grapheme', maxLength: 5 });
export const id = fc.constantFrom('a', 'b');
export const wire = (value) => JSON.parse(JSON.stringify(value));
