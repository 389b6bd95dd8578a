import { readFileSync } from 'node:fs';
import { decodeText, isRecord } from '../lib/json.ts';
import { parseLocated } from '../lib/json-syntax.ts';

/** A config file, or a mapping's. */
export function readJsonFile(path: string, variables: NodeJS.ProcessEnv): unknown {
  return expandVariables(parseLocated(decodeText(readFileSync(path))), variables);
}

/** Fills in each `${VARIABLE}`. It runs after parsing, so that a variable's value cannot change the file's shape. */
export function expandVariables(value: unknown, variables: NodeJS.ProcessEnv): unknown {
  if (Array.isArray(value)) return value.map((child) => expandVariables(child, variables));
  if (isRecord(value))
    return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, expandVariables(child, variables)]));
  if (typeof value !== 'string') return value;
  return value.replace(/\$\{(\w+)\}/g, (_, variable: string) => {
    const found = variables[variable];
    if (found === undefined) throw new Error(`it uses the variable ${variable}, which is not set`);
    return found;
  });
}
