import { type Limits, pastLimit } from '../config/limits.ts';
import { parseLocated } from '../lib/json-syntax.ts';
import { Problem } from '../lib/problem.ts';

/** Parses JSON within the depth limit. An integer too long for a double, such as an id, keeps its digits as text. */
export function parseJson(text: string, limits: Limits): unknown {
  let value: unknown;
  try {
    value = parseLocated(text);
  } catch (error) {
    throw new Problem(400, `The JSON cannot be read: ${(error as SyntaxError).message}.`);
  }
  return inspect(value, 1, limits) ? JSON.parse(text, keepDigits) : value;
}

/** Checks the depth, and says whether a number may have lost digits. */
function inspect(value: unknown, depth: number, limits: Limits): boolean {
  if (typeof value !== 'object' || value === null) return isImprecise(value);
  if (depth > limits.maxJsonDepth) throw pastLimit(limits, 'maxJsonDepth', 'The JSON is nested too deep');
  let imprecise = false;
  for (const child of Array.isArray(value) ? value : Object.values(value)) {
    if (inspect(child, depth + 1, limits)) imprecise = true;
  }
  return imprecise;
}

function isImprecise(value: unknown): boolean {
  return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

function keepDigits(_key: string, value: unknown, context?: { source?: string }): unknown {
  return isImprecise(value) ? context?.source : value;
}
