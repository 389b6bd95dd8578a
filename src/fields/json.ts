import { type Limits, pastLimit } from '../config/limits.ts';
import { parseLocated } from '../lib/json-syntax.ts';
import { Problem } from '../lib/problem.ts';
import { runAtOnce, type Steps } from '../lib/steps.ts';

/** Parses JSON within the depth limit. An integer too long for a double, such as an id, keeps its digits as text. */
export function parseJson(text: string, limits: Limits): unknown {
  return runAtOnce(parseJsonInSteps(text, limits));
}

/** `parseJson` with a pause before the check, which costs as much as the parse where there are many keys. */
export function* parseJsonInSteps(text: string, limits: Limits): Steps<unknown> {
  let value: unknown;
  try {
    value = parseLocated(text);
  } catch (error) {
    throw new Problem(400, `The JSON cannot be read: ${(error as SyntaxError).message}.`);
  }
  yield;
  return inspect(value, 1, limits) ? JSON.parse(text, keepDigits) : value;
}

/** Checks the depth, and says whether a number may have lost digits. */
function inspect(value: unknown, depth: number, limits: Limits): boolean {
  if (typeof value !== 'object' || value === null) return isImprecise(value);
  if (depth > limits.maxJsonDepth) throw pastLimit(limits, 'maxJsonDepth', 'The JSON is nested too deep');
  let imprecise = false;
  if (Array.isArray(value)) {
    for (const child of value) if (inspect(child, depth + 1, limits)) imprecise = true;
  } else {
    // `Object.values` is several times slower on an object with very many keys.
    for (const key in value) if (inspect((value as Record<string, unknown>)[key], depth + 1, limits)) imprecise = true;
  }
  return imprecise;
}

function isImprecise(value: unknown): boolean {
  return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

function keepDigits(_key: string, value: unknown, context?: { source?: string }): unknown {
  return isImprecise(value) ? context?.source : value;
}
