import { defaultLimits } from '../../src/config/limits.ts';
import { readWith } from '../../src/fields/reading.ts';

export const LEFT_OUT = Symbol('left out with a warning');

export function readField(field, value, context = {}) {
  return readWith(field, value, ['field'], { limits: defaultLimits, ...context });
}

/** The value, `undefined` if it is silently absent, or `LEFT_OUT`. */
export function outcome(field, value, context = {}) {
  const { data, warnings } = readField(field, value, context);
  return data === undefined && warnings.length > 0 ? LEFT_OUT : data;
}
